"""The same sweep with no database: networkx|igraph FILE THRESHOLD..."""

import json
import random
import sys

import numpy as np
from common import edges, read, score


def with_networkx(size, source, target, weight):
    import networkx

    graph = networkx.empty_graph(size)
    graph.add_weighted_edges_from(zip(source.tolist(), target.tolist(), weight.tolist(), strict=True))
    for found in (
        networkx.community.louvain_communities(graph, seed=0),
        networkx.community.fast_label_propagation_communities(graph, weight="weight", seed=0),
    ):
        membership = np.zeros(size, int)
        for number, members in enumerate(found):
            membership[list(members)] = number
        yield membership


def with_igraph(size, source, target, weight):
    import igraph

    graph = igraph.Graph(size, np.c_[source, target])
    yield graph.community_multilevel(weights=weight).membership
    yield graph.community_label_propagation(weights=weight).membership


random.seed(0)
detect = {"networkx": with_networkx, "igraph": with_igraph}[sys.argv[1]]
counts, raags = read(sys.argv[2])
thresholds = sorted(map(float, sys.argv[3:]))
everything = edges(counts, thresholds[0])
results = []
for threshold in thresholds:
    kept = [column[everything[2] > threshold] for column in everything]
    results += [score(raags, membership, *kept) for membership in detect(len(counts), *kept)]
print(json.dumps(results))
