"""A corpus as CSV for spreadsheets, and as GraphML and GEXF for Gephi and NetworkX."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from raagbase import files, progress
from raagbase.analysis.clustering import ClusterData, scores_of
from raagbase.analysis.query import plain
from raagbase.database.connection import Database
from raagbase.music import notes
from raagbase.music.composition import natural
from raagbase.music.graph import Graph
from raagbase.results import Rows, spreadsheet_safe

FORMATS = ("csv", "graphml", "gexf")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_SWARAS = [name.replace(" ", "_") for name in notes.NAMES]  # spreadsheets take 'r' and 'R' for one heading
_PITCHES = [f"count_{octave}_{swara}" for octave in ("lower", "middle", "upper") for swara in _SWARAS]
_INTERNAL = ("corpus", "melody", "source_columns", "id_from", "counts", "octave_counts")


def write_csv(path: Path, columns: Sequence[str], rows: Iterable[Iterable[object]]) -> Path:
    """The byte-order mark tells Excel that the file is UTF-8."""
    with files.replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as out:
        writer = csv.writer(out)
        writer.writerow(map(spreadsheet_safe, columns))
        writer.writerows(rows)
    return path


def write_table(path: Path, rows: Rows, columns: Sequence[str] = ()) -> Path:
    columns = columns or list(dict.fromkeys(chain.from_iterable(rows)))
    return write_csv(path, columns, ([spreadsheet_safe(row.get(c)) for c in columns] for row in rows))


def composition_rows(database: Database, corpus: str) -> list[dict[str, Any]]:
    """Every property, analysts' included, with the counts spread into columns."""
    rows = []
    for (node,) in database.run("export_nodes", corpus=corpus):
        row = {name: node.get(name) for name in ("id", "title", "raag", "raags")}
        row |= zip(_SWARAS, node.get("counts", ()), strict=False)
        row |= zip(_PITCHES, node.get("octave_counts", ()), strict=False)
        rest = (name for name in sorted(node) if name not in _INTERNAL and name not in ("id", "title", "raag", "raags"))
        rows.append(row | {f"column_{name}" if name in row else name: plain(node[name]) for name in rest})
    return sorted(rows, key=lambda row: natural(row["id"]))


def _memberships(data: ClusterData) -> Iterator[dict[str, Any]]:
    bridges = {bridge["id"]: bridge for bridge in data["bridges"]}
    for id, confidence in data["confidence"].items():
        row: dict[str, Any] = {"id": id}
        for algorithm, found in data["algorithms"].items():
            number = found["membership"][id]
            row |= {
                algorithm: number,
                f"{algorithm}_name": None if number is None else found["details"][number]["name"],
            }
        explanation = bridges[id]["explanation"] if id in bridges else None
        yield row | {
            "louvain_confidence": confidence,
            "bridge": id in bridges,
            "bridge_explanation": explanation,
        }


def export(compositions: Rows, graph: Graph, data: ClusterData, folder: Path, formats: Sequence[str]) -> list[Path]:
    ids, edges = [c.id for c in graph.compositions], graph.edges
    memberships = list(_memberships(data))

    def links(names: Sequence[Any]) -> Iterator[tuple[Any, Any, float]]:
        ends = (map(names.__getitem__, end.tolist()) for end in (edges.source, edges.target))
        return zip(next(ends), next(ends), edges.weight.tolist(), strict=True)

    written = []
    with progress.step("Exporting"):
        if "csv" in formats:
            scores = [{"algorithm": name, **own} for name, own in scores_of(data).items()]
            written += [
                write_table(folder / "compositions.csv", compositions),
                write_csv(
                    folder / "edges.csv",
                    ("source", "target", "weight"),
                    links(list(map(spreadsheet_safe, ids))),
                ),
                write_table(folder / "memberships.csv", memberships),
                write_table(folder / "scores.csv", scores),
            ]
        if wanted := [format for format in formats if format != "csv"]:
            import networkx

            network: networkx.Graph[str] = networkx.Graph()
            by_id = {row["id"]: row for row in memberships}
            network.add_nodes_from(_nodes([{**row, **by_id.get(row["id"], {})} for row in compositions]))
            network.add_weighted_edges_from(links(list(map(_text, ids))))
            for format in wanted:
                with files.replacing(folder / f"graph.{format}") as draft:
                    (networkx.write_gexf if format == "gexf" else networkx.write_graphml)(
                        network, draft, prettyprint=False
                    )
                written.append(folder / f"graph.{format}")
    return written


def _text(value: object) -> str:
    return _NOT_XML.sub(" ", "; ".join(map(str, value)) if isinstance(value, list) else str(value))


def _nodes(rows: Rows) -> Iterator[tuple[str, dict[str, Any]]]:
    """Both formats give an attribute one simple type, and GEXF reserves a few names."""
    kinds: dict[str, set[type]] = {}
    for row in rows:
        for name, value in row.items():
            kinds.setdefault(name, set()).update([type(value)] if value is not None else [])
    reserved = ("label", "pid", "start", "end", "parents", "spells", "slices", "viz")
    names = {name: _text(f"column_{name}" if name in reserved else name) for name in kinds if name != "id"}
    convert = {
        name: float if kind == {int, float} else _text if kind not in ({int}, {float}, {bool}) else kind.pop()
        for name, kind in kinds.items()
    }
    for row in rows:
        attributes = {names[name]: convert[name](row[name]) for name in names if row.get(name) is not None}
        yield _text(row["id"]), attributes | {"label": _text(row.get("caption", row["id"]))}
