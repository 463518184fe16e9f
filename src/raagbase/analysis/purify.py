"""The paper's what-if: mend impure compositions, and cluster again. Nothing is stored."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from raagbase import progress
from raagbase.analysis import bridges, communities, scores, sweep
from raagbase.analysis.communities import Setting
from raagbase.analysis.compare import position
from raagbase.analysis.departures import Judge
from raagbase.analysis.gds import Workspace
from raagbase.errors import InputError, unknown
from raagbase.model import purity, similarity
from raagbase.model.findings import Scores
from raagbase.model.graph import PAPER_THRESHOLDS, Graph, GraphSettings, link
from raagbase.model.partition import Partition, numbered
from raagbase.model.similarity import Indices
from raagbase.music import notes
from raagbase.music.catalogue import Catalogue
from raagbase.music.composition import Counts, natural

COMFORTABLE_EDGES = 500_000
DETACHED_MOST = 50  # bridges for which the least edit is sought


@dataclass(frozen=True)
class Edit:
    id: str
    raag: str | None
    note: str
    before: int
    after: int


@dataclass(frozen=True)
class Detachment:
    id: str
    cross_edges_before: int
    cross_edges_after: int
    least_to_detach: dict[str, int] | None  # notes to add once the foreign ones are gone; None if nothing does


@dataclass(frozen=True)
class State:
    edges: int
    cross_edges: int
    bridges: list[str]
    algorithms: dict[str, Scores]


@dataclass(frozen=True)
class Purified:
    corpus: str
    graph: str
    edits: list[Edit]
    unchanged: list[str]
    detachments: list[Detachment]
    before: State
    after: State


@dataclass(frozen=True)
class WhatIf:
    found: Purified
    graphs: tuple[Graph, Graph]
    memberships: tuple[Indices, Indices]


def settings_for(graph: Graph, metric: str | None, threshold: float | None) -> GraphSettings:
    """Counts can be edited and melodies cannot, so the what-if always uses a graph of the paper's kind."""
    if metric not in (None, *similarity.METRICS):
        raise InputError(f"The metric is {metric!r}; the what-if needs cosine or euclidean.")
    stored = graph.settings
    own = stored.metric and stored.threshold is not None and not stored.neighbours
    chosen = (stored if own else GraphSettings("cosine", PAPER_THRESHOLDS["cosine"])).updated(metric, threshold, None)
    assert chosen.metric and chosen.threshold is not None
    edges = sweep.foreseen_edges(graph, chosen.metric, chosen.threshold, COMFORTABLE_EDGES)
    if edges > COMFORTABLE_EDGES and not own and metric is None and threshold is None:
        return GraphSettings("cosine", similarity.threshold_that_fits(graph.counts, "cosine", COMFORTABLE_EDGES))
    if edges > sweep.MAX_EDGES:
        raise InputError(
            f"That graph would have about {edges:,} edges; the limit is {sweep.MAX_EDGES:,}. Tighten --threshold."
        )
    return chosen


def purify(
    workspace: Workspace,
    corpus: str,
    stored: Graph,
    catalogue: Catalogue,
    settings: GraphSettings,
    resolution: float,
    ids: Sequence[str] = (),
    all_impure: bool = False,
    exact: Mapping[str, Mapping[str, int]] | None = None,
) -> WhatIf:
    exact = exact or {}
    before = link(stored.compositions, settings)
    named = [position(before, id) for id in dict.fromkeys([*ids, *exact])]
    fixed = {position(before, id): {_swara(name): n for name, n in own.items()} for id, own in exact.items()}
    with progress.step("Clustering before and after"):
        found = _cluster(workspace, before)
        louvain, setting = found["louvain"], Setting(before, catalogue)
        judge = Judge(setting, louvain, communities.describe(setting, Partition.of(before, louvain)))
        chosen = list(range(len(before))) if all_impure else named or bridges.positions(before, louvain)
        chosen.sort(key=lambda at: natural(before.compositions[at].id))
        edited = list(before.compositions)
        for at in chosen:
            counts = tuple(fixed.get(at, {}).get(swara, count) for swara, count in enumerate(judge.mended(at)))
            if at in fixed and (min(counts) < 0 or not any(counts)):
                raise InputError(f"The counts of {edited[at].id!r} cannot be negative, or all zero.")
            if any(counts) and counts != edited[at].counts:
                edited[at] = replace(edited[at], counts=counts, octave_counts=None, melody=None)
        changed = edited != before.compositions
        after = link(edited, settings) if changed else before
        found_after = _cluster(workspace, after) if changed else found

    edits = [
        Edit(id=c.id, raag=c.raag, note=notes.NAMES[swara], before=was, after=now)
        for at in chosen
        for c in [before.compositions[at]]
        for swara, (was, now) in enumerate(zip(c.counts, edited[at].counts, strict=True))
        if was != now
    ]
    cross = bridges.crossing(before.edges, louvain).degrees(len(before))
    cross_after = bridges.crossing(after.edges, found_after["louvain"]).degrees(len(after))
    others = after.counts[[after.positions[c.id] for c in before.compositions]]
    detachments = [
        Detachment(
            id=(id := before.compositions[at].id),
            cross_edges_before=int(cross[at]),
            cross_edges_after=int(cross_after[after.positions[id]]),
            least_to_detach=_least_to_detach(judge, at, others),
        )
        for at in sorted((at for at in chosen if cross[at]), key=lambda at: -cross[at])[:DETACHED_MOST]
    ]
    data = Purified(
        corpus=corpus,
        graph=before.description,
        edits=edits,
        unchanged=[] if all_impure else [edited[at].id for at in chosen if edited[at] is before.compositions[at]],
        detachments=detachments,
        before=_state(before, found, resolution),
        after=_state(after, found_after, resolution),
    )
    return WhatIf(data, (before, after), (louvain, found_after["louvain"]))


def _cluster(workspace: Workspace, graph: Graph) -> dict[str, Indices]:
    labels = workspace.cluster_unstored([graph], ("louvain", "lpa"))[0].result()
    connected = graph.edges.degrees(len(graph)) > 0
    return {algorithm: numbered(own, connected) for algorithm, own in labels.items()}


def _swara(name: str) -> int:
    if (swara := notes.named(name)) is None:
        raise unknown("note", name, notes.NAMES)
    return swara


def _state(graph: Graph, found: dict[str, Indices], resolution: float) -> State:
    raags = scores.raag_numbers(graph.compositions)
    cross = bridges.crossing(graph.edges, found["louvain"]).degrees(len(graph))
    return State(
        edges=len(graph.edges),
        cross_edges=len(bridges.crossing(graph.edges, found["louvain"])),
        bridges=[
            graph.compositions[at].id
            for at in sorted(
                bridges.positions(graph, found["louvain"]),
                key=lambda at: (-cross[at], natural(graph.compositions[at].id)),
            )
        ],
        algorithms={name: scores.score(raags, own, graph.edges, resolution) for name, own in found.items()},
    )


def _least_to_detach(judge: Judge, at: int, others: Counts) -> dict[str, int] | None:
    """Add ever more of the missing notes, until no cross edge is left and an edge at home still is."""
    graph, membership, raag = judge.setting.graph, judge.membership, judge.raag(at)
    metric, threshold = graph.settings.metric, graph.settings.threshold
    assert metric and threshold is not None
    if not raag:
        return None
    missing = purity.missing_notes(graph.compositions[at].counts, raag)
    clean = np.where(np.isin(notes.SWARAS, list(raag.foreign)), 0, graph.counts[at])
    mix = judge.typical(at, raag)[missing]
    amounts = np.unique(np.linspace(0, graph.counts[at].sum() if missing else 0, 500).round())
    trials = np.tile(clean, (len(amounts), 1))
    trials[:, missing] = np.round(np.outer(amounts, mix / (mix.sum() or 1)))
    trials = trials[trials.any(axis=1)]
    squared = similarity.squared_distances(similarity.points(trials, metric), similarity.points(others, metric))
    joined = squared < similarity.reach(metric, threshold)
    joined[:, at] = False
    home = membership == membership[at]
    detached = joined[:, home].any(axis=1) & ~joined[:, ~home & (membership >= 0)].any(axis=1)
    if not detached.any():
        return None
    least = trials[detached.argmax()]
    return {notes.NAMES[swara]: int(least[swara]) for swara in missing if least[swara]}
