"""Reads a stored corpus back."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeVar

import numpy as np

from raagbase import progress
from raagbase.errors import BusyError, InputError, unknown
from raagbase.model import identifier
from raagbase.model.graph import Graph, GraphSettings
from raagbase.model.similarity import NO_EDGES, Edges
from raagbase.music.composition import Composition
from raagbase.store import schema
from raagbase.store.connection import Database, Transaction, batches
from raagbase.words import listing

T = TypeVar("T")
DEFAULT_RESOLUTION = 0.2


@dataclass(frozen=True)
class Corpus:
    """The (:Corpus) node."""

    name: str
    revision: str  # changes whenever the graph does
    compositions: int
    edges: int
    settings: GraphSettings
    description: str
    resolution: float
    sources: list[str]
    inputs: str  # the loader's memory, as JSON
    catalogue_name: str | None
    catalogue: bytes | None
    format: int
    notes: int  # the Swara nodes, and the USES links to them

    @classmethod
    def of(cls, node: dict[str, Any]) -> "Corpus":
        schema.refuse_newer(node["format"], f"The corpus {node['corpus']!r}")
        return cls(
            node["corpus"],
            node["revision"],
            node["compositions"],
            node["edges"],
            GraphSettings(node.get("metric"), node.get("threshold"), node.get("neighbours")),
            node["graph"],
            node.get("resolution", DEFAULT_RESOLUTION),
            node["sources"],
            node["inputs"],
            node.get("catalogue_name"),
            bytes(node["catalogue"]) if "catalogue" in node else None,
            node["format"],
            node.get("notes", 0),
        )


def valid_name(name: str) -> str:
    if not name.strip() or len(name) > 200 or any(c < " " for c in name):
        raise InputError(f"{name[:200]!r} cannot name a corpus; give --corpus 1 to 200 characters on one line.")
    return name


def names(database: Database) -> list[str]:
    return [record["corpus"] for record in database.run("corpora")]


def find(database: Database, name: str) -> Corpus | None:
    found = database.run("corpus", corpus=name)
    return Corpus.of(found[0][0]) if found else None


def choose(database: Database, name: str | None) -> Corpus:
    """The named corpus, or the only one."""
    if name is not None and (corpus := find(database, name)):
        return corpus
    stored = names(database)
    if not stored:
        raise InputError("No corpus is loaded yet; begin with `raagbase run PATH`.")
    if name is not None:
        raise unknown("corpus", name, stored)
    if len(stored) > 1:
        raise InputError(f"There are several corpora; choose one with --corpus: {listing(stored, 20)}.")
    return choose(database, stored[0])


def at_one_revision(database: Database, name: str | None, read: Callable[[Corpus], T]) -> T:
    """Read again if a load commits meanwhile: a Neo4j transaction sees others' commits."""
    for _ in range(5):
        corpus = choose(database, name)
        try:
            result = read(corpus)
        except Exception:
            if choose(database, corpus.name).revision == corpus.revision:
                raise
            continue
        if choose(database, corpus.name).revision == corpus.revision:
            return result
    raise BusyError("The corpus keeps changing; try again when its loads have finished.")


def compositions(tx: Transaction, corpus: str, ids: list[str] | None = None) -> tuple[list[Composition], list[int]]:
    """All, or those of `ids`, in order of their ordinals."""
    with progress.step("Reading the stored compositions"):
        found = tx.rows("compositions", corpus=corpus, ids=ids)
        rows = [(row["ordinal"], schema.composition(row)) for row in found]
    rows.sort(key=lambda row: row[0])
    return [composition for _, composition in rows], [ordinal for ordinal, _ in rows]


def edges(tx: Transaction, corpus: str, ordinals: list[int]) -> Edges:
    with progress.step("Reading the stored edges"):
        rows = list(tx.rows("edges", corpus=corpus))
    source, target = (np.fromiter(chain.from_iterable(batch[end] for batch in rows), np.int64) for end in (0, 1))
    weight = np.fromiter(chain.from_iterable(batch[2] for batch in rows), np.float64)
    known = np.array(ordinals, np.int64)
    return Edges.of(np.searchsorted(known, source), np.searchsorted(known, target), weight)


def graph(database: Database, corpus: Corpus, with_edges: bool = True) -> Graph:
    with database.transaction() as tx:
        stored, ordinals = compositions(tx, corpus.name)
        links = edges(tx, corpus.name, ordinals) if with_edges else NO_EDGES
        return Graph(stored, ordinals, links, corpus.settings, corpus.description)


def snapshot(database: Database, name: str | None, with_edges: bool = True) -> tuple[Corpus, Graph]:
    return at_one_revision(database, name, lambda corpus: (corpus, graph(database, corpus, with_edges)))


def is_whole(database: Database, corpus: Corpus) -> bool:
    """Whether our own nodes and links are all there, as the last load left them."""
    return tuple(database.run("size", corpus=corpus.name)[0]) == (corpus.compositions, corpus.edges, 0, corpus.notes)


def annotations(database: Database, corpus: str, ids: list[str]) -> dict[str, list[str]]:
    """Those of `ids` that analysts have added to, with the names of the added properties."""
    owned = {"properties": list(schema.COMPOSITION_PROPERTIES), "labels": list(schema.COMPOSITION_LABELS)}
    rows = (
        database.run("annotated", corpus=corpus, ids=ids, links=schema.RELATIONSHIP_PROPERTIES, **owned) if ids else []
    )
    return {row["id"]: row["properties"] for row in rows}


def annotated_among(database: Database, corpus: str, edges: list[tuple[str, str]]) -> int:
    """How many of these edges, given by the ids at their ends, have a property of an analyst's."""
    sources = list({source for source, _ in edges})
    found = database.run("annotated_edges", corpus=corpus, ids=sources) if edges else []
    return len({(source, target) for source, target in found}.intersection(edges))


def end_relationships(tx: Transaction, corpus: str, elements: list[str]) -> None:
    """Deletes them. What analysts wrote on one is kept, as a (:FormerEdge)."""
    for batch in batches(elements, 100_000):
        tx.run("end_relationships", corpus=corpus, elements=batch, owned=schema.RELATIONSHIP_PROPERTIES)


def examples(database: Database, corpus: str) -> tuple[list[Composition], dict[str, int]]:
    """A fair sample of each raag to learn from, and how many each has in all."""
    with database.transaction() as tx:
        raags = tx.run("raag_members", corpus=corpus, most=identifier.EXAMPLES)
        most = identifier.quota([raag["size"] for raag in raags]) if raags else 0
        labelled, _ = compositions(tx, corpus, [id for raag in raags for id in raag["ids"][:most]])
    return labelled, {raag["raag"]: raag["size"] for raag in raags}
