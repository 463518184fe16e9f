"""Traces each community to the one that it continues, since their numbers mean nothing from run to run."""

import numpy as np

from raagbase.model.partition import NONE
from raagbase.model.similarity import Indices


def heirs(before: Indices, after: Indices) -> dict[int, int]:
    """For each community now, the former one that it continues. Both give each composition's community, or NONE.

    It continues a former one if it holds most of that one's remaining members, or mostly comes from it.
    """
    both = (before != NONE) & (after != NONE)
    left, came = np.bincount(before[both]).tolist(), np.bincount(after[both]).tolist()
    pairs, shared = np.unique(before[both] * len(came) + after[both], return_counts=True)
    order = np.argsort(-shared, kind="stable")
    result: dict[int, int] = {}
    continued = set()
    for pair, number in zip(pairs[order].tolist(), shared[order].tolist(), strict=True):
        was, now = divmod(pair, len(came))
        if now not in result and was not in continued and 2 * number > min(left[was], came[now]):
            result[now] = was
            continued.add(was)
    return result


def moved(before: Indices, after: Indices) -> Indices:
    """The positions of those that are in a community both times, but not in the same one."""
    continues, found = np.full(after.max(initial=0) + 1, NONE), heirs(before, after)
    continues[list(found)] = list(found.values())
    return np.flatnonzero((before != NONE) & (after != NONE) & (continues[after] != before))
