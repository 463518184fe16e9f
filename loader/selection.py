"""--labels and --only: the user's corrections to what the files say."""

from collections.abc import Sequence
from dataclasses import replace

from raagbase import progress
from raagbase.errors import some, unknown
from raagbase.loader.readers import grid, headers
from raagbase.loader.readers.base import File
from raagbase.music.catalogue import Catalogue, name_key
from raagbase.music.composition import Composition


def relabelled(compositions: Sequence[Composition], file: File) -> list[Composition]:
    found = grid.grids(file, lambda cells, _: {"id", "raag"} <= set(map(headers.field_of, cells)))
    if not found:
        raise file.error("a labels file needs a header row with the columns id and raag")
    fields = [headers.field_of(cell) for cell in found[0].header]
    id_at, raag_at = fields.index("id"), fields.index("raag")
    # A spreadsheet drops the leading zeros of an id.
    ids = {c.id.lstrip("0"): c.id for c in compositions if c.id.isdecimal()} | {c.id: c.id for c in compositions}
    labels: dict[str, str] = {}
    for line, cells in found[0].rows:
        if len(cells) <= max(id_at, raag_at):
            raise file.error(f"{len(cells)} columns where the header has {len(fields)}", line)
        id, label = ids.get(cells[id_at], cells[id_at]), cells[raag_at]
        if label and name_key(labels.setdefault(id, label)) != name_key(label):
            raise file.error(f"a second raag for {id!r}; write two as 'Kafi + Kanada'", line)
    if strangers := [id for id in labels if id not in ids]:
        if len(strangers) == len(labels):
            raise file.error(f"none of its ids ({some(strangers, 3)}) is a composition's ({some(list(ids), 3)})")
        progress.say(f"{file.path}: no composition has the id {some(strangers)}.")
    return [replace(c, label=labels[c.id]) if c.id in labels else c for c in compositions]


def only(compositions: Sequence[Composition], wanted: Sequence[str], catalogue: Catalogue, strict: bool) -> set[str]:
    """The ids to keep. A composition in two raags needs both to be wanted."""
    labelled = catalogue.label(compositions)
    ids = {c.id for c in labelled}
    raags = {name_key(name): name for c in labelled for name in c.raags}
    chosen = set()
    for item in wanted:
        keys = set() if item in ids else {name_key(name) for name in catalogue.resolve(item)} & raags.keys()
        if strict and not keys and item not in ids:
            raise unknown("raag or id", item, [*raags.values(), *sorted(ids)[:5000]])
        chosen |= {raags[key] for key in keys}
    return (ids & set(wanted)) | {c.id for c in labelled if c.raags and chosen.issuperset(c.raags)}
