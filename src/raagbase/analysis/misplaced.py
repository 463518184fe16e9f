"""Finds the compositions that have left their raag for another's community."""

from collections.abc import Iterator

import numpy as np

from raagbase.analysis.departures import Baseline, Judge
from raagbase.model import purity
from raagbase.model.findings import Misplaced
from raagbase.model.partition import NONE

FEW = 0.1  # of a raag; more in one place are a part of it that the method has split off


def find(judge: Judge) -> list[Misplaced]:
    found = [row for name, group in judge.setting.by_raag.items() for row in _of_raag(judge, name, np.array(group))]
    return sorted(found, key=Misplaced.order)


def _of_raag(judge: Judge, name: str, group: np.typing.NDArray[np.int64]) -> Iterator[Misplaced]:
    """Most of the raag must be together, and the stray must be among few of its kind, in another raag's community."""
    setting, placed = judge.setting, judge.membership[group]
    sizes = np.bincount(placed[placed != NONE], minlength=1)
    if 2 * sizes.max() <= len(group):
        return
    at_home = Baseline.of(setting.shares[group[placed == sizes.argmax()]])
    strays = (placed != NONE) & (placed != sizes.argmax()) & (sizes[placed] <= max(FEW * len(group), 1))
    for at, number in zip(group[strays].tolist(), placed[strays].tolist(), strict=True):
        host = judge.communities[number]
        if host.raag in (None, name):
            continue
        counts, hosts = setting.graph.counts, str(host.raag)
        own, other = purity.misfit(counts[at], [setting.raags[name], setting.raags[hosts]])
        fits_host = own >= purity.FITS > other and len(setting.by_raag[hosts]) > 2
        if fits_host:  # by the rule of `check`, so that their advice agrees
            fits_host = purity.clearly_nearer(counts[at], setting.centres[name], setting.centres[hosts]) is not None
        yield Misplaced(**vars(judge.departure(at, at_home, host.shares)), fits_host=bool(fits_host))
