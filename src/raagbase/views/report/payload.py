"""The data that the page's scripts read. A composition is known there by its position in the graph."""

import base64
import gzip
import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from raagbase.analysis import layout
from raagbase.analysis.study import Study
from raagbase.model.partition import NONE
from raagbase.model.similarity import Edges
from raagbase.music import notes
from raagbase.music.composition import Composition, natural
from raagbase.music.melody import Melody
from raagbase.views import clustering, notation
from raagbase.views.report import colours, raags, tables
from raagbase.views.results import document

DRAWN_EDGES = 20_000  # at most, all at once; a chosen composition's own are drawn besides
LISTED_EDGES = 200_000  # in a larger graph, each composition lists only its strongest
BATCH = 200  # compositions whose notation is unpacked together


def payload(study: Study) -> dict[str, Any]:
    found, compositions = study.found, study.graph.compositions
    said, edges = tables.explanations(found), _kept(study.graph.edges, len(compositions))
    remarks = {"bridges": said.bridges, "misplaced": said.misplaced, "likely": found.likely_raags}
    return {
        "notes": notes.NAMES,
        "letters": notes.LETTERS,
        "scripts": notation.SCRIPTS,
        "songs": {
            "id": [c.id for c in compositions],
            "title": [c.title for c in compositions],
            "label": [entry.label_in_words for entry in found.entries],
            "written": [c.label for c in compositions],
            "counts": [c.counts for c in compositions],
            "community": found.grouping.partition.membership.tolist(),
            "confidence": found.grouping.partition.confidence.round(2).tolist(),
            "degree": study.graph.edges.degrees(len(compositions)).tolist(),
            "place": study.layout.places.round(2).tolist(),
        },
        "order": sorted(range(len(compositions)), key=lambda at: natural(compositions[at].id)),
        **{kind: {found.positions[id]: text for id, text in own.items()} for kind, own in remarks.items()},
        "edges": {
            "total": found.edges,
            "drawn": min(len(edges), DRAWN_EDGES),
            "source": edges.source.tolist(),
            "target": edges.target.tolist(),
            "weight": edges.weight.round(3).tolist(),
        },
        "discs": discs(study),
        "gap": study.layout.gap,
        "communities": _communities(study),
        "raags": raags.described(study),
        "colourings": [vars(own) | {"keys": document(own.keys)} for own in colours.colourings(study)],
        "details": [_details(compositions[start : start + BATCH]) for start in range(0, len(compositions), BATCH)],
        "batch": BATCH,
    }


def _kept(edges: Edges, size: int) -> Edges:
    """The strongest first."""
    order = np.argsort(-edges.weight, kind="stable")
    if len(edges) > LISTED_EDGES:
        wanted = layout.strongest(edges, max(LISTED_EDGES // size, 5))
        wanted[order[:DRAWN_EDGES]] = True
        order = order[wanted[order]]
    return Edges(edges.source[order], edges.target[order], edges.weight[order])


def discs(study: Study) -> list[dict[str, Any]]:
    """The communities as the map draws them, and then the isolated."""
    grouping, own = study.found.grouping, study.layout
    grouped = len(set(grouping.partition.families.tolist())) < len(grouping.communities)
    apart = {"family": "", "ground": "#00000000"}
    named = [
        {"name": c.name, "colour": colours.colour(c.number)}
        | ({"family": f"Family {clustering.family(c)}", "ground": colours.ground(c.family)} if grouped else apart)
        for c in grouping.communities
    ] + [{"name": "isolated", "colour": colours.colour(NONE)} | apart]
    return [
        disc | {"x": x, "y": y, "radius": radius}
        for disc, (x, y), radius in zip(named, own.centres.round(2).tolist(), own.radii.round(2).tolist(), strict=False)
    ]


def _communities(study: Study) -> list[dict[str, Any]]:
    return [
        {
            "holds": clustering.holds(c),
            "nearest": c.nearest_raag,
            "shares": c.shares,
            "phrases": c.phrases,
            "subgroups": list(zip(c.subgroups, c.subgroup_sizes, strict=True)),
        }
        for c in study.found.grouping.communities
    ]


def _details(compositions: Sequence[Composition]) -> str:
    """Notation is most of the file, so it is compressed."""
    details = [
        {"columns": dict(c.extras)}
        | ({"melody": base64.b64encode(c.melody.packed).decode(), "shape": _shape(c.melody)} if c.melody else {})
        for c in compositions
    ]
    return base64.b64encode(gzip.compress(json.dumps(details).encode(), 5, mtime=0)).decode()


def _shape(melody: Melody) -> str:
    """The page fills in the letters of the reader's script."""
    return "\n".join(map(" ".join, notation.shape(melody)))
