"""What the peers share: reading the counts, similarities, and scores. They use nothing of RaagBase."""

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score
from sklearn.metrics.pairwise import cosine_similarity


def read(path):
    table = pd.read_csv(path)
    return table.select_dtypes("number").to_numpy(), table.iloc[:, -1].to_numpy()


def edges(counts, threshold):
    similarity = cosine_similarity(counts)
    source, target = np.nonzero(np.triu(similarity > threshold, 1))
    return source, target, similarity[source, target]


def score(raags, membership, source, target, weight):
    membership = np.unique(membership, return_inverse=True)[1]
    joined = np.unique(np.r_[source, target])
    inside = membership[source] == membership[target]
    strength = np.bincount(np.r_[membership[source], membership[target]], np.r_[weight, weight]) / (2 * weight.sum())
    cross = np.bincount(np.r_[source[~inside], target[~inside]], minlength=len(raags))
    return {
        "edges": len(weight),
        "nmi": normalized_mutual_info_score(raags[joined], membership[joined]),
        "ari": adjusted_rand_score(raags[joined], membership[joined]),
        "modularity": weight[inside].sum() / weight.sum() - 0.2 * (strength**2).sum(),
        "modularity_standard": weight[inside].sum() / weight.sum() - (strength**2).sum(),
        "bridges": np.argsort(-cross)[:10].tolist(),
    }
