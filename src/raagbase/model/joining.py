"""Joins the many small groups of one run of GDS into communities.

Label Propagation on a sparse graph splits every raag, but seldom mixes two. How far to join is then read from the
data: distances are relative to the corpus, so the same rule parts 28 close ragas and holds three distant ones whole.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array, csr_array

from raagbase.model.constants import LEAST_COUPLING, SIZE_PULL, Joining
from raagbase.model.features import Matrix
from raagbase.model.similarity import Edges, Indices


def indicator(labels: Indices, weights: Matrix | None = None) -> csc_array:
    """A row for each group and a column for each member, so that a product with it sums over groups."""
    values = np.ones(len(labels), np.float32) if weights is None else weights
    return csc_array((values, labels, np.arange(len(labels) + 1)), shape=(labels.max(initial=0) + 1, len(labels)))


def adjacency(edges: Edges, size: int) -> csr_array:
    own, other, weight = edges.both_ways()
    return csr_array((weight.astype(np.float32), (own, other)), shape=(size, size))


def compact(labels: Indices) -> Indices:
    return np.unique(labels, return_inverse=True)[1]


@dataclass(frozen=True)
class Groups:
    """Sums over each group's members, weighted by their votes."""

    labels: Indices
    sizes: Matrix
    directions: Matrix
    points: Matrix
    squares: Matrix
    links: Matrix

    @classmethod
    def of(
        cls, labels: Indices, votes: Matrix | None, points: Matrix, directions: Matrix, links: csr_array
    ) -> "Groups":
        over = indicator(labels := compact(labels), votes)
        sums = over @ directions, over @ points, over @ (points**2).sum(axis=1)
        return cls(labels, over.sum(axis=1), *sums, (over @ links @ over.T).toarray())

    def joined(self, into: Indices) -> "Groups":
        over = indicator(into)
        sums = (over @ own for own in (self.sizes, self.directions, self.points, self.squares, (over @ self.links).T))
        return Groups(into[self.labels], *sums)

    def scatter(self) -> Matrix:
        """The sum of squared distances from each group's centre."""
        return np.asarray(self.squares - (self.points**2).sum(axis=1) / self.sizes)


def join(groups: Groups, levels: Sequence[float], rule: Joining) -> Iterator[Indices]:
    """The labels at each of the falling levels, counted from the rule's. Groups that choose each other join."""
    usual_spread = float(groups.scatter().sum() / max(groups.sizes.sum() - len(groups.sizes), 1))
    closeness = _closeness(groups, usual_spread, rule)
    for level in levels:
        while True:
            own, best = np.arange(len(closeness)), closeness.argmax(axis=1)
            mutual = (best[best] == own) & (closeness[own, best] > level)
            if not mutual.any():
                break
            groups = groups.joined(compact(np.where(mutual, np.minimum(own, best), own)))
            closeness = _closeness(groups, usual_spread, rule)
        yield groups.labels


def _closeness(groups: Groups, usual_spread: float, rule: Joining) -> Matrix:
    """Above 0 where the rule would join two groups. Each is tried with those that it has edges to, and its nearest."""
    sizes, links = groups.sizes, groups.links
    means, volume = groups.directions / sizes[:, None], links.sum(axis=1).clip(1e-9)
    cosines = means @ means.T
    np.fill_diagonal(cosines, -1)
    tried, own, nearest = links > 0, np.arange(len(sizes)), cosines.argmax(axis=1)
    tried[own, nearest] = tried[nearest, own] = True  # near-copies are each other's only neighbours
    np.fill_diagonal(tried, False)
    one, other = np.divmod(np.flatnonzero(tried), len(sizes))
    distance = (1 - cosines[one, other]).clip(1e-3)  # the mean over their members
    coupling = links[one, other] * (1 / volume[one] + 1 / volume[other]) + LEAST_COUPLING

    centres = groups.points / sizes[:, None]
    products = centres @ centres.T
    spread = (groups.scatter() + 2 * usual_spread) / (sizes + 1)
    reach = products.diagonal() - spread / sizes  # less what chance adds in a small group
    gap = (reach[one] + reach[other] - 2 * products[one, other]) / ((spread[one] + spread[other]) / 2).clip(1e-9)
    gap = gap.clip(0.02)

    near = rule.coupling * np.log(coupling) - np.log(distance) - rule.separation * np.log(gap) - rule.closeness
    # The members of a raag that fills most of a corpus lie around its centre and point every way, but leave no gap.
    result = np.full(products.shape, -np.inf, np.float32)
    result[one, other] = np.maximum(near, np.log(rule.no_gap / gap))
    return result


def settle(labels: Indices, directions: Matrix, links: csr_array, votes: Matrix) -> Indices:
    """Each moves to the nearest centre among the communities of its neighbours, judged without itself."""
    degrees = np.diff(links.indptr)
    rows = np.repeat(np.arange(len(labels)), degrees)
    for _ in range(2):
        labels = compact(labels)
        over = indicator(labels, votes)
        sums = over @ directions
        choice = labels[links.indices]
        dots, itself = (directions @ sums.T)[rows, choice], votes[rows] * (choice == labels[rows])
        lengths = np.sqrt(((sums**2).sum(axis=1)[choice] - itself * (2 * dots - itself)).clip(1e-6))
        score = (dots - itself) / lengths + SIZE_PULL * np.log(over.sum(axis=1))[choice]
        top = np.full(len(labels), -np.inf, score.dtype)
        np.maximum.at(top, rows, score)
        best = score == top[rows]
        labels[rows[best]] = choice[best]
    return compact(labels)
