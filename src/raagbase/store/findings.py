"""Reads findings back. The communities and their links are the only record of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, TypeVar

import numpy as np

from raagbase.edition import edition
from raagbase.model.findings import Bridge, Community, Entry, Findings, Grouping, Misplaced, Scores
from raagbase.model.partition import NONE, Partition
from raagbase.store.connection import Database, Transaction
from raagbase.store.corpora import Corpus

Record = TypeVar("Record", Bridge, Community, Misplaced, Scores)


@dataclass(frozen=True)
class StoredCommunity:
    element: str
    properties: dict[str, Any]
    current: bool
    ids: list[str]
    confidences: list[float]
    subgroups: list[int]
    links: list[str]  # the element of each membership, if they were asked for
    misplaced: list[dict[str, Any]]
    bridges: list[dict[str, Any]]  # that lead to it

    @property
    def is_chosen(self) -> bool:
        return bool(self.properties.get("partition", self.properties["algorithm"] == "louvain"))  # as format 1 had it


def communities(tx: Transaction, corpus: str, with_links: bool = False) -> list[StoredCommunity]:
    return [StoredCommunity(*record) for record in tx.run("memberships", corpus=corpus, links=with_links)]


def read(database: Database, corpus: Corpus) -> Findings | None:
    """None unless this code found them in the graph as it is now, and they are all still there."""
    with database.transaction() as tx:
        if not (found := tx.run("clustering", corpus=corpus.name, revision=corpus.revision, edition=edition())):
            return None
        summary = found[0][0]
        stored = [own for own in communities(tx, corpus.name) if own.current]
        ids, titles, raags, labels = tx.run("entries", corpus=corpus.name)[0]
    bridges = [_record(Bridge, row) for own in stored for row in own.bridges if "cause" in row]
    whole = all(len(own.ids) == own.properties.get("size") for own in stored) and len(ids) == corpus.compositions
    if not (whole and len(stored) == summary["communities"] and len(bridges) == summary["bridges"]):
        return None
    positions = {id: at for at, id in enumerate(ids)}
    groupings = {
        name: _grouping(
            [own for own in stored if own.properties["algorithm"] == name],
            positions,
            _record(Scores, summary, f"{name}_"),
        )
        for name in summary["algorithms"]
    }
    misplaced = [_record(Misplaced, row) for own in stored for row in own.misplaced if "fits_host" in row]
    return Findings(
        corpus=corpus.name,
        graph=corpus.description,
        edges=corpus.edges,
        resolution=summary["resolution"],
        entries=list(map(Entry, ids, titles, map(tuple, raags), labels)),
        groupings=groupings,
        bridges=sorted(bridges, key=Bridge.order),
        misplaced=sorted(misplaced, key=Misplaced.order),
        likely_raags=dict(zip(summary["unlabelled"], summary["likely_raags"], strict=True)),
        shifted=summary["shifted"],
        inferred_raags=summary["inferred_raags"],
    )


def _record(kind: type[Record], properties: Mapping[str, Any], prefix: str = "") -> Record:
    """Neo4j stores no null, so a missing property is None."""
    values: dict[str, Any] = {field.name: properties.get(prefix + field.name) for field in fields(kind)}
    return kind(**values)


def _grouping(stored: Sequence[StoredCommunity], positions: dict[str, int], scores: Scores) -> Grouping:
    size = len(positions)
    membership, confidence, subgroups = np.full(size, NONE), np.zeros(size), np.full(size, NONE)
    for own in stored:
        rows = [positions[id] for id in own.ids]
        membership[rows], confidence[rows], subgroups[rows] = own.properties["number"], own.confidences, own.subgroups
    described = sorted((_record(Community, own.properties) for own in stored), key=lambda community: community.number)
    families = np.array([community.family for community in described], np.int64)
    return Grouping(Partition(membership, confidence, subgroups, families), described, scores)
