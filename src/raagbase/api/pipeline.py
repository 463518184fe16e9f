"""The main job, whole and in steps: read, link, store, cluster, score, explain."""

from concurrent.futures import Future
from typing import Unpack

from raagbase.analysis import clustering, gds
from raagbase.api.job import Job
from raagbase.api.stored import catalogue_of, resolution_of
from raagbase.files import PathLike
from raagbase.garbage import seldom_collected
from raagbase.loader import sample, sync, write
from raagbase.loader.options import Options
from raagbase.loader.plan import Plan
from raagbase.loader.request import Request
from raagbase.model.findings import Findings
from raagbase.model.graph import Graph
from raagbase.music.catalogue import Catalogue
from raagbase.store import corpora, findings, journal, partitions
from raagbase.store.connection import Database, Transaction, using
from raagbase.store.journal import WAIT_SECONDS, Run
from raagbase.views import sentences
from raagbase.views.clustering import Bridges, Clustering, RunResult
from raagbase.views.loading import Loaded


@seldom_collected()
def run(
    *paths: PathLike,
    corpus: str | None = None,
    resolution: float | None = None,
    wait: float = WAIT_SECONDS,
    database: Database | None = None,
    **options: Unpack[Options],
) -> RunResult:
    """Load, cluster, score and explain. With no path: the corpus's own sources, or the synthetic sample."""
    job = Job(paths or ([] if corpus else [sample.write()]), corpus, options, database)
    with using(database) as db, job.holding(db, "run", wait) as (record, request):
        resolution = resolution_of(record.stored, resolution)
        if sync.is_needless(db, request):
            return RunResult(current_findings(record, resolution), _noted(record, sync.unchanged(request)))

        old, compositions = sync.read(db, request)  # 1. read
        plan = sync.link(db, request, old, compositions)  # 2. link
        load = _accepted(record, request, plan)
        with gds.workspace(db) as workspace:

            def store(tx: Transaction) -> Future[Findings]:
                write.apply(tx, record, request, plan, clustering_follows=True)  # 3. store
                return _analysis(workspace, tx, record.corpus, plan.new, request.catalogue, resolution)

            return RunResult(_kept(record, record.retrying(store).result()), load)


def _analysis(
    workspace: gds.Workspace, tx: Transaction, corpus: str, graph: Graph, catalogue: Catalogue, resolution: float
) -> Future[Findings]:
    """Of the graph as `tx` has it. The work goes on while `tx` commits, which takes about as long."""
    detection = workspace.cluster_stored(tx, corpus, graph)

    def analyse() -> Findings:
        clusters = clustering.partitions(graph, detection)  # 4. cluster
        scored = clustering.score(clusters, resolution)  # 5. score
        return clustering.explain(scored, corpus, catalogue)  # 6. explain

    return workspace.meanwhile(analyse)


@seldom_collected()
def load(
    *paths: PathLike,
    corpus: str | None = None,
    dry_run: bool = False,
    wait: float = WAIT_SECONDS,
    database: Database | None = None,
    **options: Unpack[Options],
) -> Loaded:
    """Make the corpus match the files, in one transaction. With no path: the corpus's own sources."""
    job = Job(paths, corpus, options, database)
    with using(database) as db:
        if dry_run:
            request = job.request(job.find(db))
            plan = sync.link(db, request, *sync.read(db, request))
            return Loaded(sync.summary(db, job.corpus, request, plan), dry_run=True)
        with job.holding(db, "load", wait) as (record, request):
            if sync.is_needless(db, request):
                return Loaded(_noted(record, sync.unchanged(request)))
            plan = sync.link(db, request, *sync.read(db, request))
            loaded = _accepted(record, request, plan)
            record.retrying(lambda tx: write.apply(tx, record, request, plan, clustering_follows=False))
            return Loaded(loaded)


@seldom_collected()
def cluster(
    corpus: str | None = None,
    *,
    resolution: float | None = None,
    wait: float = WAIT_SECONDS,
    database: Database | None = None,
) -> Clustering:
    """Have GDS cluster the stored graph, write the communities back, and score them."""
    with using(database) as db, journal.recorded(db, corpora.choose(db, corpus).name, "cluster", wait) as record:
        return Clustering(_cluster_stored(record, resolution))


def bridges(corpus: str | None = None, *, database: Database | None = None) -> Bridges:
    """List and explain the bridges, and the misplaced. Clusters first if the graph has no communities."""
    with using(database) as db:
        return Bridges(corpora.at_one_revision(db, corpus, lambda stored: findings_of(db, stored)))


def findings_of(database: Database, corpus: corpora.Corpus) -> Findings:
    """The stored findings. Clusters first if there are none for this graph."""
    return findings.read(database, corpus) or cluster(corpus.name, database=database).found


def current_findings(record: Run, resolution: float | None = None) -> Findings:
    """The same, for a command that holds the corpus."""
    found = findings.read(record.database, corpora.choose(record.database, record.corpus))
    if not found or resolution not in (None, found.resolution):
        return _cluster_stored(record, resolution)
    partitions.note_scores(record, found)
    return found


def _cluster_stored(record: Run, resolution: float | None) -> Findings:
    stored = corpora.choose(record.database, record.corpus)
    catalogue, resolution = catalogue_of(stored), resolution_of(stored, resolution)
    with gds.workspace(record.database) as workspace:
        graph = corpora.graph(record.database, stored)
        analysis = record.retrying(lambda tx: _analysis(workspace, tx, stored.name, graph, catalogue, resolution))
        return _kept(record, analysis.result())


def _kept(record: Run, found: Findings) -> Findings:
    return partitions.write(record, found, sentences.explanations(found))


def _accepted(record: Run, request: Request, plan: Plan) -> sync.Load:
    """Refuses what needs --force, and otherwise readies the load."""
    sync.refuse_losses(request, plan)
    write.stage(record, plan)
    return _noted(record, sync.summary(record.database, record.corpus, request, plan))


def _noted(record: Run, load: sync.Load) -> sync.Load:
    record.facts |= vars(load.changes) | {"bad_files": load.bad_files[: journal.LISTED]}
    return load
