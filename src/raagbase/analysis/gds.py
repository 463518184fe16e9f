"""Community detection in GDS, on projections that never outlive their command."""

import importlib
import re
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from raagbase import progress
from raagbase.errors import ServerError
from raagbase.model import resampling
from raagbase.model.constants import RESAMPLE_SHARPNESS
from raagbase.model.graph import Graph
from raagbase.model.resampling import Resample
from raagbase.model.similarity import Edges, Indices
from raagbase.store.connection import Database, Transaction

if TYPE_CHECKING:
    from graphdatascience import Graph as Projection
    from graphdatascience import GraphDataScience

JOBS = 4  # single-threaded algorithms side by side; Louvain often waits, so more than the cores still helps
PREFIX = "raagbase-"
OURS = re.compile(PREFIX + r"([0-9a-f]{32})-[0-9a-f]{8}")
# gds.graph.filter compares only to within 1e-5, which would keep or lose edges near a threshold. Votes are scaled
# beyond that, by a power of two so that no result changes.
VOTE_SCALE = 2.0**800

T = TypeVar("T")
Labels = dict[str, Indices]  # by algorithm: what GDS calls each composition's community
Algorithm = Callable[["GraphDataScience", "Projection", str], object]

# With more threads Louvain is 20 times slower on a dense graph, and every algorithm's result varies.
_ALONE: dict[str, Any] = {"concurrency": 1, "log_progress": False}


def _louvain(levels: int = 10) -> Algorithm:
    return lambda gds, graph, name: gds.louvain.mutate(
        graph, name, relationship_weight_property="weight", max_levels=levels, **_ALONE
    )


def _label_propagation(voices: str | None = None) -> Algorithm:
    # Unseeded, its labels are the nodes' 52-bit numbers, and GDS's statistics make an array as long as the largest.
    return lambda gds, graph, name: gds.label_propagation.mutate(
        graph,
        name,
        relationship_weight_property="vote",
        node_weight_property=voices,
        seed_property="position",
        max_iterations=100,
        **_ALONE,
    )


def _leiden(gds: "GraphDataScience", graph: "Projection", name: str) -> object:
    return gds.leiden.mutate(graph, name, relationship_weight_property="weight", random_seed=1, **_ALONE)


_ALGORITHMS: dict[str, Algorithm] = {"louvain": _louvain(), "lpa": _label_propagation(), "leiden": _leiden}


@dataclass(frozen=True)
class Detection:
    """Work that GDS is doing in the background."""

    labels: Future[Labels]
    resamples: Future[list[Resample]] | None  # for the default graph


@dataclass(frozen=True)
class Workspace:
    database: Database
    token: str
    pool: ThreadPoolExecutor

    def meanwhile(self, work: Callable[[], T]) -> Future[T]:
        return self.pool.submit(work)

    def cluster_stored(self, tx: Transaction, corpus: str, graph: Graph) -> Detection:
        """Projects the corpus as `tx` sees it, so that GDS can work while `tx` commits."""
        name, resamples = "", None
        if graph.edges:
            resamples = None if graph.settings.metric else self.pool.submit(self._resample, graph)
            with progress.step("Projecting the graph into GDS"):
                name = self._new_name()
                tx.run("project_stored", graph=name, corpus=corpus, sharpness=graph.settings.sharpness)
        return Detection(self.pool.submit(self._detect, name, graph.ordinals, _ALGORITHMS), resamples)

    def cluster_unstored(self, nested: Sequence[Graph], algorithms: Sequence[str]) -> list[Future[Labels]]:
        """The same results as if each graph had been stored. Each is the one before, less its weakest edges."""
        widest, wanted = nested[0], {algorithm: _ALGORITHMS[algorithm] for algorithm in algorithms}
        with progress.step("Projecting the graph into GDS"):
            name = self._project(widest.edges, [{}] * len(widest), widest.settings.sharpness, VOTE_SCALE)
        jobs = []
        for graph, narrower in zip(nested, [*nested[1:], None], strict=True):
            # Filtering comes first, since the algorithms change the projection that it reads.
            following = self._filter(name, graph, narrower) if narrower and narrower.edges else ""
            jobs.append(self.pool.submit(self._detect, name, range(len(graph)), wanted))
            name = following
        return jobs

    def _project(self, edges: Edges, nodes: Sequence[dict[str, float]], sharpness: float, scale: float = 1) -> str:
        """`nodes` has the properties of each."""
        if not edges:
            return ""
        name, lists = self._new_name(), edges.as_lists(len(nodes))
        numbered = [own | {"position": at} for at, own in enumerate(nodes)]
        with self.database.transaction() as tx:
            tx.run("project_lists", graph=name, nodes=numbered, sharpness=sharpness, scale=scale, **lists)
        return name

    def _filter(self, name: str, graph: Graph, narrower: Graph) -> str:
        """Cuts midway between the weakest edge that stays and the strongest that goes."""
        weakest, weights = narrower.edges.weight.min(), graph.edges.weight
        cut = float(weakest + weights.max(where=weights < weakest, initial=0)) / 2
        kept, gds = f"r.vote > {cut**graph.settings.sharpness * VOTE_SCALE:.17E}".replace("E+", "E"), self.database.gds
        with self.database.advice():
            gds.graph.filter(gds.graph.get(name), following := self._new_name(), "*", kept, **_ALONE)
        return following

    def _new_name(self) -> str:
        return f"{PREFIX}{self.token}-{uuid.uuid4().hex[:8]}"

    def _detect(self, name: str, nodes: Sequence[int], algorithms: dict[str, Algorithm]) -> Labels:
        """Runs the algorithms, and drops the projection. A graph with no edge has none."""
        labels = {algorithm: np.arange(len(nodes)) for algorithm in algorithms}
        if name:
            gds = self.database.gds
            with self.database.advice(), gds.graph.get(name) as projection:
                for algorithm, run in algorithms.items():
                    run(gds, projection, algorithm)
                for algorithm, ids, found in self.database.run("detected", graph=name, properties=list(algorithms)):
                    labels[algorithm][np.searchsorted(nodes, ids)] = found
        return labels

    def _resample(self, graph: Graph) -> list[Resample]:
        """On the graph's sample: Label Propagation with each set of voices, and the first level of Louvain with all."""
        sample = graph.space.sample
        votes = resampling.votes([graph.ordinals[at] for at in sample.tolist()])
        voices = [f"voice{run}" for run in range(len(votes))]
        nodes = [dict(zip(voices, own, strict=True)) for own in votes.T.tolist()]
        name = self._project(graph.edges.among(sample, len(graph)), nodes, RESAMPLE_SHARPNESS)
        runs = {f"run_{voice}": _label_propagation(voice) for voice in voices}
        labels = self._detect(name, range(len(sample)), runs | {"louvain": _louvain(levels=1)})
        return list(map(Resample, [*votes, np.ones_like(votes[0])], labels.values()))


def import_ahead(*modules: str) -> None:
    """The GDS client and scikit-learn take over a second to import, which can pass while the server is busy."""
    pool = ThreadPoolExecutor(1)  # its futures keep a failure quiet, which the real import then reports
    for module in modules:
        pool.submit(importlib.import_module, module)
    pool.shutdown(wait=False)


@contextmanager
def workspace(database: Database) -> Iterator[Workspace]:
    """The lease marks our projections as in use. Once it ends, they go, with any that a killed command left."""
    database.gds_version  # noqa: B018  (fails early, with advice, where there is no GDS)
    import_ahead("graphdatascience", "scipy.cluster.hierarchy", "sklearn.metrics")
    token = uuid.uuid4().hex
    pool = ThreadPoolExecutor(JOBS)
    try:
        with database.lease(token) as lease:
            lease.run("ping")
            try:
                yield Workspace(database, token, pool)
            finally:
                pool.shutdown(cancel_futures=True)
    finally:
        with suppress(ServerError):  # a server that died took its projections along
            names = [record["graphName"] for record in database.run("projections", prefix=PREFIX)]
            live = database.live_tokens() - {token}
            for name in names:
                if (ours := OURS.fullmatch(name)) and ours[1] not in live:
                    database.run("drop_projection", graph=name)
