"""The cues by which a listener who knows only the catalogue tells a raag.

Most are the product of something heard in a composition and something that the catalogue says of a raag.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from raagbase.model import phrases, profiles, purity
from raagbase.model.constants import LONGEST_NOTE, OPENING_NOTES, TELLING_NOTES
from raagbase.model.similarity import Floats
from raagbase.music.composition import Composition, count_matrix, shares
from raagbase.music.melody import GRACE, Melody
from raagbase.music.notes import MIDDLE, SWARAS
from raagbase.music.raag import REGISTERS, Raag

Cues = dict[str, Floats]

_USUAL_PITCH = MIDDLE + 5


def heard(compositions: Sequence[Composition], raags: tuple[Raag, ...]) -> Cues:
    """Each cue, by composition and raag. A short composition tells less.

    If all have melodies, the cues of note order take the place of the notes' shares.
    """
    counts = count_matrix(compositions)
    roots, total = np.sqrt(shares(counts)), counts.sum(axis=1, keepdims=True)
    glided = purity.is_glided(counts)
    own = {"nyas": roots, "breadth": 1.0 * ~glided}
    if len(melodies := [c.melody for c in compositions if c.melody]) == len(compositions):
        own |= _heard_in_order(melodies)
    else:
        own |= {"notes": roots * ~glided, "notes among glides": roots * glided}
    theirs = expected(raags)
    cues = {name: value @ theirs[name].T for name, value in own.items()}
    cues["purity"] = np.exp(-2 * purity.misfit(counts, raags) / purity.FITS) * ~glided
    return {name: cue * total / (total + TELLING_NOTES) for name, cue in cues.items()}


def _heard_in_order(melodies: Sequence[Melody]) -> Cues:
    rows = np.concatenate([melody.rows for melody in melodies]).astype(np.int64)
    owner = np.repeat(np.arange(len(melodies)), [len(melody) for melody in melodies])
    main = rows[:, 1] & GRACE == 0
    rows, owner = rows[main], owner[main]
    changes = np.diff(12 * owner + rows[:, 0] % 12, prepend=-1) != 0  # a repeated note is one long note
    length = np.bincount(np.cumsum(changes) - 1, np.maximum(rows[:, 2], 1)).astype(float)
    pitch, owner = rows[changes, 0], owner[changes]
    place = np.arange(len(owner)) - np.searchsorted(owner, owner)
    opening = np.exp(-place / OPENING_NOTES)

    def runs(size: int, weight: Floats) -> Floats:
        codes = phrases.runs(pitch % 12, size)
        whole = np.flatnonzero(place[size - 1 :] >= size - 1)
        totals = np.bincount(owner[whole] * 12**size + codes[whole], weight[whole], len(melodies) * 12**size)
        return shares(totals.reshape(len(melodies), -1).astype(float))

    def mean(values: Floats, weight: Floats) -> Floats:
        sums, weights = (np.bincount(owner, w, len(melodies)) for w in (values * weight, weight))
        return np.asarray(sums / np.maximum(weights, 1e-12))

    even = np.ones(len(owner))
    return {
        "opening moves": np.sqrt(runs(2, opening)),
        "phrases": np.sqrt(runs(3, even)),
        "rests": runs(1, np.minimum(length / mean(length, even)[owner], LONGEST_NOTE) ** 2),
        "register": mean((pitch - _USUAL_PITCH) / 6, opening)[:, None],
    }


@lru_cache(maxsize=8)
def expected(raags: tuple[Raag, ...]) -> Cues:
    share = np.array([profiles.expected_shares(raag) for raag in raags])
    moves = share[:, :, None] * np.array([profiles.move_chances(raag) for raag in raags])
    sung = np.zeros((len(raags), 12**3))
    for row, raag in zip(sung, raags, strict=True):
        for phrase in raag.phrases:
            np.add.at(row, phrases.codes(Melody.of(phrase), 3), 1)
    nyas = np.sqrt(shares(np.array([[swara in _resting_notes(raag) for swara in SWARAS] for raag in raags], float)))
    return {
        "notes": np.sqrt(share),
        "notes among glides": np.sqrt(profiles.with_glides(share)),
        "nyas": nyas,
        "breadth": np.sqrt(share).sum(axis=1, keepdims=True),  # a raag of few notes fits less often by chance
        "opening moves": np.sqrt(moves.reshape(-1, 144)),
        "phrases": np.sqrt(shares(sung)),
        "rests": nyas,
        "register": np.array([[REGISTERS.index(raag.register or "middle") - 1.0] for raag in raags]),
    }


def _resting_notes(raag: Raag) -> set[int]:
    """Without Sa, on which every raag rests. A raag that names none may rest on any of its notes."""
    return set(raag.nyas) - {0} or {s for s in (raag.vadi, raag.samvadi) if s} or set(raag.required) - {0}


def standing(raags: Sequence[Raag]) -> Cues:
    """What is known before a note is heard. A raag that the user has described is known to them."""
    prominence = np.array([max(raag.prominence, raag.origin == "user") for raag in raags])
    return {"widely taught": (prominence > 0).astype(float), "central": (prominence > 1).astype(float)}
