"""Fits the weights by which the catalogue alone names a raag, and scores them.

python -m benchmarks.fit_cues
"""

from dataclasses import replace

import numpy as np
from scipy.optimize import brentq, minimize
from scipy.special import log_softmax, softmax

from benchmarks.inputs import DATA, PAPER, SANGEET, gitabitan, read
from raagbase.loader.catalogue import read_catalogue
from raagbase.model import cues, synthetic

RIDGE = 2e-5


def corpora():
    """Each with its weight in the fit. The synthetic one speaks for the raags that no real corpus has."""
    made = synthetic.corpus(read_catalogue().of_traditions([]), 300)
    melodic = {
        "main": (gitabitan("main"), 1),
        "rare": (gitabitan("rare"), 0.3),
        "Sangeet": (read(SANGEET), 0.5),
        "small": (read(DATA / "small"), 0.05),
        "carnatic-typed": (read(DATA / "carnatic-typed"), 0.05),
        "synthetic": (made, 0.15),
    }
    counted = {name: ([replace(c, melody=None) for c in songs], w) for name, (songs, w) in melodic.items()}
    counted["the paper's CSV"] = (read(PAPER), counted.pop("Sangeet")[1])
    counted["carnatic-counts"] = (read(DATA / "carnatic-counts.csv"), 0.5)
    return {"CUE_WEIGHTS": melodic, "CUE_WEIGHTS_BY_COUNTS": counted}


def table(songs):
    """The cues' names, their values by composition and raag, and the right raags."""
    raags = tuple(read_catalogue().of_traditions(songs))
    column = {raag.name: at for at, raag in enumerate(raags)}
    songs = [c for c in songs if c.raag in column]
    values = cues.heard(songs, raags) | cues.standing(raags)
    return list(values), np.stack(np.broadcast_arrays(*values.values()), -1), [column[c.raag] for c in songs]


def fitted(tables):
    def loss(weights):
        total, slope = RIDGE * weights @ weights / 2, RIDGE * weights
        for (_, values, right), share in tables:
            logs, rows = log_softmax(values @ weights, axis=1), np.arange(len(right))
            total -= share * logs[rows, right].mean()
            slope = slope + share * (np.einsum("cr,crk->ck", np.exp(logs), values) - values[rows, right]).mean(axis=0)
        return total, slope

    def overclaim(sharpness):
        chances = [
            (softmax(values @ weights * sharpness, axis=1), right, share) for (_, values, right), share in tables
        ]
        return sum(share * (own.max(axis=1) - (own.argmax(axis=1) == right)).mean() for own, right, share in chances)

    # A few wild labels make the likeliest weights timid. Scaled, they claim as often as they are right.
    weights = minimize(loss, np.zeros(len(tables[0][0][0])), jac=True).x
    return weights * brentq(overclaim, 0.5, 3)


def right_first(own, weights):
    _, values, right = own
    return np.mean((values @ weights).argmax(axis=1) == right)


if __name__ == "__main__":
    for constant, sets in corpora().items():
        tables = {name: (table(songs), share) for name, (songs, share) in sets.items()}
        weights = fitted(list(tables.values()))
        print(constant, "=", dict(zip(tables["main"][0][0], weights.round(1).tolist(), strict=True)))
        for name, (own, _) in tables.items():
            without = fitted([other for key, other in tables.items() if key != name])
            print(f"  {name}: {right_first(own, without):.0%} right first when fitted without it")
