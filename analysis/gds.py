"""Community detection in GDS, on projections that never outlive their command."""

import re
import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import numpy as np

from raagbase import progress
from raagbase.database.connection import Database, Transaction
from raagbase.errors import ServerError
from raagbase.music.graph import Graph
from raagbase.music.similarity import Indices

ALGORITHMS = {"louvain": "Louvain", "lpa": "Label Propagation", "leiden": "Leiden"}
ISOLATED = -1
JOBS = 2  # single-threaded algorithms side by side
PREFIX = "raagbase-"
OURS = re.compile(PREFIX + r"([0-9a-f]{32})-[0-9a-f]{8}")

Memberships = dict[str, Indices]  # by algorithm: each composition's community, largest first, or ISOLATED


@dataclass(frozen=True)
class Workspace:
    """Projects graphs and clusters them in the background."""

    database: Database
    token: str
    pool: ThreadPoolExecutor

    def cluster_stored(self, tx: Transaction, corpus: str, graph: Graph) -> "Pending":
        """Project the corpus as `tx` sees it, so that GDS can work while `tx` commits."""
        name = self._name()
        if graph.edges:
            with progress.step("Projecting the graph into GDS"):
                tx.run("project_stored", graph=name, corpus=corpus, sharpness=graph.settings.sharpness)
        return {a: self.pool.submit(self._detect, name, a, graph, graph.ordinals) for a in ALGORITHMS}

    def cluster_unstored(self, nested: Sequence[Graph], algorithms: Sequence[str]) -> list[Future[Memberships]]:
        """The same results as if each graph had been stored. Each is the one before, less its weakest edges."""
        whole, edges = self._name(), nested[0].edges
        weakest = [graph.edges.weight.min(initial=np.inf) for graph in nested]
        if edges:
            with progress.step("Projecting the graph into GDS"):
                self.database.run(
                    "project_lists",
                    graph=whole,
                    size=len(nested[0]),
                    sources=edges.source.tolist(),
                    targets=edges.target.tolist(),
                    weights=edges.weight.tolist(),
                    levels=np.searchsorted(weakest, edges.weight, "right").tolist(),
                    sharpness=nested[0].settings.sharpness,
                )

        def job(level: int, graph: Graph) -> Memberships:
            name = self._name() if level and graph.edges else whole
            if name != whole:
                self.database.run("filter_projection", graph=name, whole=whole, level=level + 0.5)
            found = {algorithm: self._detect(name, algorithm, graph, range(len(graph))) for algorithm in algorithms}
            if name != whole:
                self.database.run("drop_projection", graph=name)
            return found

        return [self.pool.submit(job, level, graph) for level, graph in enumerate(nested)]

    def _name(self) -> str:
        return f"{PREFIX}{self.token}-{uuid.uuid4().hex[:8]}"

    def _detect(self, name: str, algorithm: str, graph: Graph, node_ids: Sequence[int]) -> Indices:
        raw = np.arange(len(graph))
        if graph.edges:
            nodes, communities = self.database.run(algorithm, graph=name)[0]
            raw[np.searchsorted(node_ids, nodes)] = communities
        return numbered(raw, graph.edges.degrees(len(graph)) > 0)


Pending = dict[str, Future[Indices]]


def finished(pending: Pending) -> Memberships:
    with progress.step("Finding communities"):
        return {algorithm: future.result() for algorithm, future in pending.items()}


def numbered(raw: Indices, connected: np.typing.NDArray[np.bool_]) -> Indices:
    """Communities by falling size, whatever GDS called them."""
    _, first, which, sizes = np.unique(raw[connected], return_index=True, return_inverse=True, return_counts=True)
    result = np.full(len(raw), ISOLATED)
    result[connected] = np.argsort(np.lexsort((first, -sizes)))[which]
    return result


@contextmanager
def workspace(database: Database) -> Iterator[Workspace]:
    """The lease marks our projections as in use. Once it ends, they go, with any that a killed command left."""
    database.gds_version  # noqa: B018  (fails early, with advice, where there is no GDS)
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
