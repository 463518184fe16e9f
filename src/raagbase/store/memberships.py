"""Writes who is in which community as the difference from before, so that a community that goes on keeps its node."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, compress, repeat

import numpy as np

from raagbase.model import findings, succession
from raagbase.model.partition import NONE, Partition, members
from raagbase.model.similarity import Indices
from raagbase.store import corpora
from raagbase.store.connection import NODES_A_STATEMENT, Transaction, batches
from raagbase.store.findings import StoredCommunity


@dataclass(frozen=True)
class Lineage:
    """One algorithm's communities, and the stored ones that they could continue."""

    elements: list[str]  # by number
    formers: list[StoredCommunity]
    heirs: dict[int, int]  # by number, the place among `formers` of the one that it continues
    joining: Indices  # for each composition, the community that it is new in, or NONE
    moved: Indices  # the compositions that were in another community
    same: bool  # whether each community has just the members that it had


def write(
    tx: Transaction,
    corpus: str,
    positions: Mapping[str, int],
    partitions: Mapping[str, Partition],
    before: Sequence[StoredCommunity],
) -> dict[str, Lineage]:
    """By algorithm. The chosen communities continue those that were chosen, whichever algorithm gave them."""
    chosen, formers = findings.chosen(partitions), dict[str, list[StoredCommunity]]()
    for own in before:
        algorithm = own.properties["algorithm"]
        formers.setdefault(chosen if own.is_chosen else "" if algorithm == chosen else algorithm, []).append(own)
    result = {name: _continue(tx, corpus, positions, own, formers.pop(name, [])) for name, own in partitions.items()}
    corpora.end_relationships(tx, corpus, [link for own in chain(*formers.values()) for link in own.links])
    _join(tx, corpus, list(positions), partitions, result)
    return result


def _continue(
    tx: Transaction, corpus: str, positions: Mapping[str, int], partition: Partition, formers: list[StoredCommunity]
) -> Lineage:
    """Ends and updates the stored links, and creates the communities that are new."""

    def stored(name: str) -> list[str]:
        return list(chain.from_iterable(getattr(own, name) for own in formers))

    # For each stored link: its composition, which is NONE if that is not ours, and its community.
    rows = np.fromiter(map(positions.get, stored("ids"), repeat(NONE)), np.int64)
    owners = np.repeat(np.arange(len(formers)), [len(own.ids) for own in formers])
    was, now = np.full(len(positions), NONE), partition.membership
    was[rows[rows != NONE]] = owners[rows != NONE]
    heirs, successors = succession.heirs(was, now), np.full(len(formers), NONE)
    successors[list(heirs.values())] = list(heirs)
    stays = (rows != NONE) & (now[rows] != NONE) & (now[rows] == successors[owners])

    links = stored("links")
    corpora.end_relationships(tx, corpus, list(compress(links, ~stays)))
    differs = (partition.confidence[rows] != stored("confidences")) | (partition.subgroups[rows] != stored("subgroups"))
    changed = np.flatnonzero(stays & differs).tolist()
    for some in batches(changed, 10 * NODES_A_STATEMENT):
        tx.run("update_memberships", links=[links[at] for at in some], **_details(partition, rows[some]))

    number = int(now.max(initial=NONE)) + 1
    fresh = iter(tx.run("create_communities", number=number - len(heirs))[0][0])
    elements = [formers[heirs[at]].element if at in heirs else next(fresh) for at in range(number)]
    joining = now.copy()
    joining[rows[stays]] = NONE
    same = bool(stays.all() and (joining == NONE).all())
    return Lineage(elements, formers, heirs, joining, succession.moved(was, now), same)


def _details(partition: Partition, rows: Indices) -> dict[str, list[float | None]]:
    subgroups = [None if own == NONE else own for own in partition.subgroups[rows].tolist()]
    return {"confidences": partition.confidence[rows].tolist(), "subgroups": subgroups}


def _join(
    tx: Transaction, corpus: str, ids: list[str], partitions: Mapping[str, Partition], lineages: Mapping[str, Lineage]
) -> None:
    needed = np.any([own.joining != NONE for own in lineages.values()], axis=0)
    place = np.cumsum(needed) - 1
    rows = [
        {"element": element, "members": place[group].tolist(), **_details(partitions[name], group)}
        for name, own in lineages.items()
        for element, group in zip(own.elements, members(own.joining), strict=False)
        if len(group)
    ]
    tx.run("join_communities", corpus=corpus, ids=list(compress(ids, needed)), rows=rows)
