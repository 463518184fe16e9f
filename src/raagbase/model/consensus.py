"""The communities on which runs of GDS agree, when each run hears only a part of the corpus."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from raagbase.model import joining, neighbours
from raagbase.model.constants import (
    BY_COUNTS,
    BY_MELODY,
    CLEAR_TO_UNCLEAR,
    DOUBT,
    FEW,
    FEW_TO_MANY,
    FURTHER,
    SUBGROUP_AGREEMENT,
    SUBGROUP_CLOSENESS,
    Joining,
)
from raagbase.model.features import Matrix
from raagbase.model.graph import Graph
from raagbase.model.joining import Groups, indicator
from raagbase.model.partition import NONE, Partition, average_linkage, members, numbered
from raagbase.model.resampling import Resample
from raagbase.model.similarity import Floats, Indices

SMALLEST_SUBGROUP = 3
LEAST_SUBGROUP_SHARE = 0.12


def consensus(graph: Graph, runs: Sequence[Resample], rule: Joining | None = None) -> tuple[Partition, Floats]:
    """Also gives, for each edge, the share of runs that keep its ends apart."""
    space, size = graph.space, len(graph)
    rule = rule or (BY_MELODY if space.melodic else BY_COUNTS)
    coarse, fine = _communities_of_each(graph, runs, rule)
    together = _together(coarse)
    cores = average_linkage(1 - together, 1 - min(rule.agreement + FEW / len(together), 0.5))
    labels = joining.compact(_support(together, cores, with_itself=True).argmax(axis=1))
    support = np.zeros((size, labels.max() + 1), np.float32)
    support[space.sample] = _support(together, labels, with_itself=False)
    raw = np.full(size, NONE)
    raw[space.sample] = labels
    links = joining.adjacency(graph.edges, size)
    raw, support = _with_the_rest(links, raw, support)
    first_copies = np.maximum.accumulate(np.arange(size) * (np.diff(graph.ordinals, prepend=-2) != 1))  # see `in_order`
    raw, support = raw[first_copies], support[first_copies]
    reached = raw != NONE
    if not reached.all():  # a raag too rare for the sample, and unlike all of it
        raw[~reached] = -2 - connected_components(links[~reached][:, ~reached])[1]
    membership, raw = numbered(raw, graph.edges.degrees(size) > 0), raw.clip(0)
    confidence = np.where(reached, support[np.arange(size), raw], Partition.of(graph, membership).confidence)
    source, target = graph.edges.source, graph.edges.target
    with_other = (support[source, raw[target]] + support[target, raw[source]]) / 2
    parted = np.where(membership[source] == membership[target], 0, 1 - with_other * (reached[source] & reached[target]))
    subgroups = _subgroups(graph, membership, _together(fine))
    confidence = np.round(np.where(membership == NONE, 0, confidence).astype(float), 2)
    return Partition(membership, confidence, subgroups, np.arange(membership.max(initial=NONE) + 1)), parted


def _communities_of_each(graph: Graph, runs: Sequence[Resample], rule: Joining) -> tuple[list[Indices], list[Indices]]:
    """Each run gives communities at two levels around the rule's, and subgroups at a higher one."""
    space = graph.space
    directions = space.directions[space.sample]
    links = joining.adjacency(graph.edges.among(space.sample, len(graph)), len(space.sample))
    points = space.points[space.sample]
    rule = _for_this_corpus(rule, Groups.of(runs[-1].labels, None, points, directions, links))
    coarse, fine = [], []
    for run, above in zip(runs, np.linspace(0, DOUBT, len(runs)).tolist(), strict=True):
        votes = run.votes + np.float32(1e-3)  # a group of the unheard still needs a centre
        levels = (SUBGROUP_CLOSENESS, above, above - DOUBT)
        subgroups, *communities = joining.join(Groups.of(run.labels, votes, points, directions, links), levels, rule)
        fine.append(subgroups)
        coarse += [joining.settle(labels, directions, links, votes) for labels in communities]
    return coarse, fine


def _for_this_corpus(rule: Joining, groups: Groups) -> Joining:
    """A few raags that stand well apart are kept whole. Otherwise the coarse groups are only scales, and are split."""
    shares = (np.bincount(labels) / len(labels) for labels in joining.join(groups, (0, -FURTHER), rule))
    number, coarser = (np.exp(-(own * np.log(own)).sum()) for own in shares)
    need = max(np.interp(number, FEW_TO_MANY, (0, 1)), np.interp(number / coarser, CLEAR_TO_UNCLEAR, (0, 1)))
    return replace(rule, closeness=rule.closeness + float(need) * rule.finer)


def _together(labellings: Sequence[Indices]) -> Matrix:
    """For each two compositions, the share of labellings that put them in one group."""
    times = np.zeros((len(labellings[0]),) * 2, np.uint8)
    for labels in labellings:
        narrow = labels.astype(np.int16)
        times += narrow[:, None] == narrow
    return np.asarray(times / np.float32(len(labellings)))


def _support(together: Matrix, labels: Indices, with_itself: bool) -> Matrix:
    """For each composition and community: the share of runs in which it is with a given member of that community."""
    itself = np.eye(labels.max() + 1, dtype=np.float32)[labels] * (not with_itself)
    others = np.bincount(labels) - itself
    return np.where(others > 0, ((indicator(labels) @ together).T - itself) / others.clip(1), 1).astype(np.float32)


def _with_the_rest(links: csr_array, raw: Indices, support: Matrix) -> tuple[Indices, Matrix]:
    """Those beyond the sample follow their neighbours. So does one that the runs left alone."""
    for wanting in ("beyond", "beyond", "alone"):
        sizes = np.bincount(raw + 1)[raw + 1]
        waiting = raw == NONE if wanting == "beyond" else (raw != NONE) & (sizes == 1)
        settled, rows = (raw != NONE) & ~waiting, np.flatnonzero(waiting)
        heard: csr_array = links[rows][:, settled]
        rows, heard = rows[heard.sum(axis=1) > 0], heard[heard.sum(axis=1) > 0]
        if len(rows):
            mean = heard @ support[settled] / heard.sum(axis=1)[:, None]
            touched = (heard @ indicator(raw[settled]).T).toarray() > 0
            raw[rows] = np.where(touched, mean[:, : touched.shape[1]], -1).argmax(axis=1)
            if wanting == "beyond":
                support[rows] = mean
    return raw, support


def _subgroups(graph: Graph, membership: Indices, together: Matrix) -> Indices:
    """Where a community has two or more sizeable parts at the finer level, each member goes to the nearest of them."""
    space, result = graph.space, np.full(len(graph), NONE)
    for group in members(membership):
        sampled = np.flatnonzero(np.isin(space.sample, group))
        if len(sampled) < 2 * SMALLEST_SUBGROUP:
            continue
        parts = members(average_linkage(1 - together[np.ix_(sampled, sampled)], 1 - SUBGROUP_AGREEMENT))
        least = max(SMALLEST_SUBGROUP, LEAST_SUBGROUP_SHARE * len(sampled))
        centres = [space.points[space.sample[sampled[part]]].mean(axis=0) for part in parts if len(part) >= least]
        if len(centres) > 1:
            nearest = neighbours.nearest_of(space.points[group], np.array(centres), 1)[:, 0]
            result[group] = numbered(nearest, np.ones(len(group), bool)) if np.ptp(nearest) else NONE
    return result
