"""Exports, for other programs."""

from collections.abc import Sequence
from pathlib import Path

from raagbase.api.pipeline import findings_of
from raagbase.errors import unknown
from raagbase.files import PathLike
from raagbase.garbage import seldom_collected
from raagbase.store import corpora, elements
from raagbase.store.connection import Database, using
from raagbase.views import export as exporting
from raagbase.views.results import Done
from raagbase.words import listing


@seldom_collected()
def export(
    output: PathLike = "export",
    *,
    corpus: str | None = None,
    formats: Sequence[str] | None = None,
    database: Database | None = None,
) -> Done:
    """Write a corpus into a folder as `csv`, `graphml` and `gexf`, or as those of `formats`."""
    wanted = [name.lower() for name in ([formats] if isinstance(formats, str) else formats or exporting.FORMATS)]
    for name in set(wanted) - set(exporting.FORMATS):
        raise unknown("format", name, exporting.FORMATS)
    with using(database) as db:
        rows, graph, clusters = corpora.at_one_revision(
            db,
            corpus,
            lambda found: (
                elements.composition_properties(db, found.name),
                corpora.graph(db, found),
                findings_of(db, found),
            ),
        )
    return wrote(exporting.export(rows, graph, clusters, Path(output), wanted))


def wrote(paths: list[Path]) -> Done:
    names = list(map(str, paths))
    return Done({"message": f"Wrote {listing(names, 6)}.", "files": names})
