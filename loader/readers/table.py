"""Tables with one composition a row: note counts, sargam, or the paper's note indices."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from raagbase.loader.readers import columns, headers, sargam, spelling
from raagbase.loader.readers.base import File, Hints, Reading, Spelling, checked
from raagbase.loader.readers.grid import Grid, Row, grids
from raagbase.music import notes
from raagbase.music.composition import Composition
from raagbase.music.melody import Melody

_INDICES = re.compile(r"[\d\s,;|\[\]()-]*\d[\d\s,;|\[\]()-]*")
_TOTAL = re.compile(r"(?i)(grand |sub)?(totals?|sum)\b.*")


def _sequence_columns(header: list[str]) -> list[int]:
    """One column of notes, or a run such as note1, note2."""
    wide = [at for at, cell in enumerate(header) if re.fullmatch(r"(?i)(note|swara|n)[ _]?\d+", cell)]
    named = [at for at, cell in enumerate(header) if headers.field_of(cell) == "notes" and ":" not in cell]
    named.sort(key=lambda at: header[at].casefold() == "notes")  # beside 'sargam', 'notes' holds remarks
    return wide if len(wide) > 1 else named[:1]


def _is_header(cells: list[str], following: list[str]) -> bool:
    beside_others = sum(map(bool, cells)) > 1 or (not columns.is_header(following) and len(following) <= 1)
    return columns.is_header(cells) or (bool(_sequence_columns(cells)) and beside_others)


def _is_header_in_text(cells: list[str], following: list[str]) -> bool:
    """A line of sargam, or of beat numbers, also looks like a count table's header."""
    if columns.is_header(cells):
        return sum(cell.isdecimal() for cell in following) >= 12 and not columns.is_header(following)
    details = {headers.field_of(cell) for cell in cells if ":" not in cell} & {"id", "title", "raag"}
    return bool(_sequence_columns(cells) and details)


def find(file: File, among_text: bool) -> list[Grid]:
    return grids(file, _is_header_in_text if among_text else _is_header)


def read(file: File, found: list[Grid], hints: Hints) -> Reading:
    if not found:
        raise file.error(
            "no header row names the notes; a table needs 12 or 36 note columns (S, r, R, ...) "
            "or a column called 'sargam'"
        )
    parts = [(_counts if columns.is_header(grid.header) else _sequences)(file, grid, hints) for grid in found]
    rows = [c for part in parts for c in part.compositions]
    if not rows:
        raise file.error("there is a header but no composition")
    numbered = [
        replace(c, id=str(n), source_id=str(n)) if c.id_from == "row" and c.id != str(n) else c
        for n, c in enumerate(rows)
    ]
    if len(parts) > 1 and (twice := [id for id, n in Counter(c.id for c in numbered).items() if n > 1]):
        raise file.error(f"the id {twice[0]!r} is on two sheets")
    return replace(
        parts[0],
        compositions=numbered,
        skipped=sum((part.skipped for part in parts), Counter()),
        skipped_lines=sum(part.skipped_lines for part in parts),
    )


class _Details:
    """Reads what a row says besides its notes."""

    def __init__(self, file: File, grid: Grid, note_columns: Sequence[int]) -> None:
        self.file, self.grid, self.source = file, grid, str(file.path)
        self.fields: dict[str, int] = {}
        self.extras: dict[str, int] = {}
        self.lines: dict[str, int | str] = {}
        others = [(at, name) for at, name in enumerate(grid.header) if at not in note_columns]
        for at, name in sorted(others, key=lambda item: item[1].casefold() not in ("id", "title", "raag")):
            field = headers.field_of(name)
            if field in ("id", "title", "raag", "spelling") and field not in self.fields:
                self.fields[field] = at
            elif name.casefold() in self.fields:
                raise file.error(f"two columns are called {name!r}", grid.header_line)
            else:
                self.extras[name if name and name not in self.extras else f"{name or 'column'}_{at + 1}"] = at
        self.width = max(at for at, name in enumerate(grid.header) if name) + 1

    def fit(self, row: Row) -> list[str]:
        line, cells = row
        if len(cells) < self.width or any(cells[len(self.grid.header) :]):
            raise self.file.error(f"{len(cells)} columns where the header has {self.width}", line)
        return cells + [""] * (len(self.grid.header) - len(cells))

    def composition(self, line: int | str, cells: list[str], sounded: Melody | list[int]) -> Composition:
        details: dict[str, Any] = {
            "title": cells[self.fields["title"]] if "title" in self.fields else "",
            "label": cells[self.fields["raag"]] if "raag" in self.fields else self.grid.above.get("raag", ""),
            "extras": {name: _typed(cells[at]) for name, at in self.extras.items() if cells[at]},
            "id_from": "column" if "id" in self.fields else "row",
            "source": self.source,
        }
        id = cells[self.fields["id"]] if "id" in self.fields else str(len(self.lines))
        if not id:
            raise self.file.error("the id is blank", line)
        if id in self.lines:
            raise self.file.error(f"the id {id!r} is also on line {self.lines[id]}", line)
        self.lines[id] = line
        return checked(Composition.of(id, sounded, **details), self.file, line)


def _typed(cell: str) -> str | int | float:
    """A number only where no digit is lost: '007' stays text."""
    if re.fullmatch(r"0|-?[1-9][0-9]{0,14}", cell):
        return int(cell)
    return float(cell) if re.fullmatch(r"-?[0-9]+\.[0-9]+", cell) and repr(float(cell)) == cell else cell


def _is_comment(cells: list[str]) -> bool:
    return cells[0].startswith("#") and sum(map(bool, cells)) < 3 and cells[0][1:2] in ("", " ", "#")


def _counts(file: File, grid: Grid, hints: Hints) -> Reading:
    found = columns.note_columns(file, grid, hints)
    details = _Details(file, grid, found.columns)
    compositions: list[Composition] = []
    skipped_lines = 0
    for row in grid.rows:
        if _is_comment(row[1]) or _is_total(row[1], found.columns, compositions):
            skipped_lines += 1
            continue
        line, cells = row[0], details.fit(row)
        counts = [
            int(cell)
            if (cell := cells[at]).isdecimal() and len(cell) < 19
            else _count(file, line, grid.header[at], cell)
            for at in found.columns
        ]
        compositions.append(details.composition(line, cells, counts))
    reading = Reading("count table", found.spelling, compositions, skipped_lines=skipped_lines)
    return spelling.confirm(reading, file, hints) if found.spelling.basis == "assumed" else reading


def _is_total(cells: list[str], note_columns: list[int], above: list[Composition]) -> bool:
    if not any(word in cell.lower() for cell in (cells[0], cells[-1]) for word in ("total", "sum")):
        return False
    sums = [str(sum(column)) for column in zip(*(c.octave_counts or c.counts for c in above), strict=True)]
    written = [cells[at] if at < len(cells) else "" for at in note_columns]
    agrees = all(cell in (total, "") or _TOTAL.fullmatch(cell) for cell, total in zip(written, sums, strict=False))
    return bool(above) and agrees and any(map(_TOTAL.fullmatch, cells))


def _count(file: File, line: int | str, column: str, cell: str) -> int:
    """A count that is not plain digits: '12.0' is one, and anything doubtful is refused."""
    if whole := re.fullmatch(r"\+?(\d{1,18})(?:[.,]0{1,2}|[.,]0{4,})?", cell):
        return int(whole[1])
    if re.fullmatch(r"\d(\.\d{1,9})?[eE]\+?0?\d", cell) and Decimal(cell) % 1 == 0:
        return int(Decimal(cell))
    if not cell:
        cause = "is blank; write 0 where a note does not occur"
    elif re.fullmatch(r"[-−]\d.*", cell):
        cause = f"is negative ({cell})"
    elif re.fullmatch(r"\d{1,3}[.,]\d{3}", cell):
        cause = f"is {cell!r}, which may be a fraction or thousands; write a whole number without separators"
    elif re.fullmatch(r"\d*[.,]\d+", cell):
        cause = f"is fractional ({cell}); counts are whole numbers"
    else:
        cause = f"is {cell[:40]!r}, not a whole number"
    raise file.error(f"the count in column {column!r} {cause}", line)


def _sequences(file: File, grid: Grid, hints: Hints) -> Reading:
    at = _sequence_columns(grid.header)
    details = _Details(file, grid, at)
    last = at[-1] == len(grid.header) - 1
    rows = []
    for line, cells in grid.rows:
        if _is_comment(cells):
            continue
        if last and len(cells) > at[0]:  # the notes may run on into further cells, or stop early
            glue = grid.separator if grid.separator == "," and len(at) == 1 else " "
            cells = [*cells[: at[0]], glue.join(cells[at[0] :]), *[""] * (len(at) - 1)]
        cells = details.fit((line, cells))
        rows.append((line, cells, " ".join(cells[i] for i in at)))

    stated = {cells[details.fields["spelling"]] for _, cells, _ in rows} if "spelling" in details.fields else set()
    if len(stated) > 1:
        raise file.error("the rows state different spellings; put each spelling in a file of its own")
    if rows and _INDICES.fullmatch(rows[0][2]):
        if not hints.index_order:
            raise file.error(columns.NEEDS_ORDER, rows[0][0])
        compositions = [
            details.composition(line, cells, _from_indices(file, line, text, hints.index_order))
            for line, cells, text in rows
        ]
        return Reading("sequence table", Spelling("numbers", hints.index_order), compositions)

    vocabulary: set[str] = set()
    for line, _, text in rows:
        fresh = set(sargam.words(text)) - vocabulary
        if bad := sorted(word for word in fresh if sargam.parse(word).kind in ("text", "typo")):
            raise file.error(f"{bad[0][:40]!r} is not a note", line)
        vocabulary |= fresh
    lexicon = sargam.Lexicon(vocabulary, spelling.stated(file, hints, next(iter(stated), grid.above.get("spelling"))))
    skipped: Counter[str] = Counter()
    compositions = []
    for line, cells, text in rows:
        try:
            melody = Melody.from_events(lexicon.events(sargam.words(text), skipped))
        except ValueError as error:
            raise file.error(str(error), line) from None
        compositions.append(details.composition(line, cells, melody))
    reading = Reading("sequence table", lexicon.spelling, compositions, skipped)
    return spelling.confirm(reading, file, hints, lexicon.lower_case_sa)


def _from_indices(file: File, line: int | str, text: str, order: str) -> Melody:
    if text.strip() and not _INDICES.fullmatch(text):
        raise file.error("the first row has note indices, but this one has other text", line)
    numbers = re.findall(r"(?:(?<![\d-])-)?\d+", text)
    if bad := [number for number in set(numbers) if len(number) > 3 or not 1 <= int(number) <= 36]:
        raise file.error(f"the note index {min(bad)[:20]} is outside 1-36", line)
    return Melody.of(notes.pitch_of_index(int(number), order) for number in numbers)
