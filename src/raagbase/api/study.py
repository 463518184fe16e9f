"""The rest of the paper, on a stored corpus: sweep and purify."""

from collections.abc import Mapping, Sequence

from raagbase.analysis import gds
from raagbase.analysis import purify as purifying
from raagbase.analysis import sweep as sweeping
from raagbase.api.stored import catalogue_of, resolution_of
from raagbase.errors import as_input_error
from raagbase.model.graph import GraphSettings
from raagbase.store import corpora
from raagbase.store.connection import Database, using
from raagbase.views.purify import Purification
from raagbase.views.sweep import Sweep


def sweep(
    corpus: str | None = None,
    *,
    metric: str | None = None,
    thresholds: Sequence[float] | None = None,
    leiden: bool = False,
    resolution: float | None = None,
    database: Database | None = None,
) -> Sweep:
    """Scores over a range of thresholds: of both metrics, or of cosine if only thresholds are given."""
    metrics = [metric or "cosine"] if metric or thresholds else list(sweeping.THRESHOLDS)
    with as_input_error():
        GraphSettings(metrics[0])
        for threshold in thresholds or ():
            GraphSettings(metrics[0], threshold)
    wanted = {name: [float(t) for t in thresholds or sweeping.THRESHOLDS[name]] for name in metrics}
    with using(database) as db:
        stored, graph = corpora.snapshot(db, corpus, with_edges=False)
        algorithms, resolution = ["louvain", "lpa", *["leiden"] * leiden], resolution_of(stored, resolution)
        with gds.workspace(db) as workspace:
            return Sweep(sweeping.sweep(workspace, stored.name, graph, wanted, algorithms, resolution))


def purify(
    *ids: str | int,
    corpus: str | None = None,
    all_impure: bool = False,
    counts: Mapping[str, Mapping[str, int]] | None = None,
    metric: str | None = None,
    threshold: float | None = None,
    resolution: float | None = None,
    database: Database | None = None,
) -> Purification:
    """What if the given compositions, or else all bridges, were pure? `counts` sets notes exactly, by id."""
    with using(database) as db:
        stored, graph = corpora.snapshot(db, corpus, with_edges=False)
        with as_input_error():
            settings = purifying.settings_for(graph, metric, threshold)
        catalogue, resolution = catalogue_of(stored), resolution_of(stored, resolution)
        named, exact = [str(id) for id in ids], {str(id): own for id, own in (counts or {}).items()}
        with gds.workspace(db) as workspace:
            what_if = purifying.purify(
                workspace, stored.name, graph, catalogue, settings, resolution, named, all_impure, exact
            )
        return Purification(what_if.found)
