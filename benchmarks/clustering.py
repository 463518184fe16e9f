"""The default graph's communities for any compositions, from real GDS, without committing anything."""

import random
import uuid
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from raagbase.analysis import bridges, gds, scores
from raagbase.loader.catalogue import read_catalogue
from raagbase.model import partition, succession, synthetic
from raagbase.model.consensus import consensus
from raagbase.model.graph import Graph, GraphSettings, link
from raagbase.model.partition import Partition
from raagbase.music.composition import Composition, by_raag
from raagbase.music.melody import Melody
from raagbase.music.raag import HINDUSTANI
from raagbase.store import schema

PAPER = GraphSettings("cosine", 0.9)


@dataclass(frozen=True)
class Trial:
    """A graph, and what GDS found in it."""

    graph: Graph
    labels: dict
    resamples: list | None

    def clusters(self, rule=None):
        """The partition, and for each edge the share of runs that part its ends."""
        if self.resamples:
            return consensus(self.graph, self.resamples, rule)
        return Partition.of(self.graph, self.labels["louvain"]), None

    @cached_property
    def default(self):
        return self.clusters()

    def score(self, rule=None):
        found = (self.clusters(rule) if rule else self.default)[0]
        return scores.score(scores.raag_numbers(self.graph.compositions), found.membership, self.graph.edges, 1)

    @property
    def ids(self):
        return [c.id for c in self.graph.compositions]

    @property
    def membership(self):
        return {id: n for id, n in zip(self.ids, self.default[0].membership.tolist(), strict=True) if n >= 0}

    def moved_in(self, later):
        """How many compositions are in another community there."""
        before = self.membership
        return len(succession.moved(np.array([before.get(id, -1) for id in later.ids]), later.default[0].membership))

    @property
    def bridges(self):
        return {self.ids[at] for at in bridges.positions(self.graph, self.default[0].membership, self.default[1])}

    @property
    def edges(self):
        return {frozenset((one, other)): weight for one, other, weight in self.graph.edges.named(self.ids)}

    @property
    def families(self):
        """Each composition's family, or -1."""
        membership = self.default[0].membership
        return np.append(partition.families(self.graph, membership), -1)[membership]


def trial(database, compositions, settings=None):
    graph, corpus = link(compositions, settings or GraphSettings()), uuid.uuid4().hex
    rows = [
        schema.properties(corpus, c, ordinal) for c, ordinal in zip(graph.compositions, graph.ordinals, strict=True)
    ]
    schema.ensure(database)
    with gds.workspace(database) as workspace:
        with database.lease(corpus) as tx:
            tx.run("create_compositions", rows=rows)
            tx.run("create_edges", corpus=corpus, ids=[row["id"] for row in rows], **graph.edges.as_lists(len(graph)))
            found = workspace.cluster_stored(tx, corpus, graph)
        return Trial(graph, found.labels.result(), found.resamples and found.resamples.result())


def subsets(songs, raags, each=None, number=10):
    """Seeded draws of some raags, with all their songs or `each` of them."""
    groups, result = by_raag(songs), []
    for seed in range(number):
        draw = random.Random(seed)
        names = draw.sample([name for name, group in groups.items() if len(group) >= (each or 1)], raags)
        result.append(
            [songs[at] for name in names for at in (draw.sample(groups[name], each) if each else groups[name])]
        )
    return result


def counts_only(songs):
    return [replace(c, melody=None, octave_counts=None) for c in songs]


def fifty_raags():
    """The best known, among them Bhupali and Deshkar, Marwa and Puriya, and others with the same notes."""
    raags = [raag for raag in read_catalogue().raags.values() if raag.tradition == HINDUSTANI]
    return synthetic.corpus(sorted(raags, key=lambda raag: -raag.prominence)[:50], 1900)


def with_one_note_changed(songs, seed):
    draw = random.Random(seed)
    at = draw.randrange(len(songs))
    rows = songs[at].melody.rows.copy()
    rows[draw.randrange(len(rows)), 0] = rows[draw.randrange(len(rows)), 0] ^ 1
    return [*songs[:at], Composition.of(songs[at].id, Melody(rows.tobytes()), raags=songs[at].raags), *songs[at + 1 :]]


def one_in_a_hundred_fewer(songs, seed):
    return random.Random(seed).sample(songs, len(songs) - len(songs) // 100)
