"""Recognises a raag from the catalogue alone: by its notes, phrases, resting notes and register."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from raagbase.model import constants, cues, features, phrases, profiles, purity
from raagbase.model.similarity import Floats
from raagbase.music.composition import Composition, count_matrix, shares
from raagbase.music.raag import CARNATIC, HINDUSTANI, Raag, tradition_of

MOVES_WEIGHT = 0.6
PROMINENCE = 0.06  # among raags with the same notes, the better known is the likelier


def probabilities(compositions: Sequence[Composition], raags: Sequence[Raag]) -> Floats:
    """A row for each composition, and a column for each raag."""
    heard, before = _scores(compositions, tuple(raags))
    return features.softmax(heard + before)


def familiarity(compositions: Sequence[Composition], raags: Sequence[Raag], probabilities: Floats) -> Floats:
    """1 for a composition that keeps wholly to its likeliest raag, and under 0 for one that is of none of them."""
    misfit = purity.misfit(count_matrix(compositions), raags)
    return np.asarray(1 - misfit[np.arange(len(misfit)), probabilities.argmax(axis=1)] / (2 * purity.FITS))


def nearest(compositions: Sequence[Composition], raags: Sequence[Raag]) -> Raag | None:
    """The likeliest raag of a group among those that are near it, if any is.

    Near means that its usual member sounds little that the raag forbids, and that its proportions are like the
    raag's, and more so than like twelve even notes. The second test stops a raag that forbids nothing.
    """
    if not compositions or not raags:
        return None
    sample, candidates = compositions[: phrases.SAMPLE], tuple(raags)
    counts = count_matrix(sample)
    mean = shares(counts).mean(axis=0)
    glided = purity.is_glided(counts).mean() > 0.5
    overlap = cues.expected(candidates)["notes among glides" if glided else "notes"] @ np.sqrt(mean)
    even = np.full(12, 1 / 12)
    with_no_raag = np.sqrt(mean * (profiles.with_glides(even) if glided else even)).sum()
    misfit = np.median(purity.misfit(counts, candidates), axis=0)
    near = np.flatnonzero((misfit <= constants.NEAR_MISFIT) & (overlap > max(constants.NEAR_NOTES, with_no_raag)))
    if len(near) < 2:
        return candidates[near[0]] if len(near) else None
    heard, before = _scores(sample, candidates)
    weight = min(len(sample), constants.TELLING_MEMBERS) ** 0.5
    return candidates[int(near[(weight * heard + before).mean(axis=0)[near].argmax()])]


def _scores(compositions: Sequence[Composition], raags: tuple[Raag, ...]) -> tuple[Floats, Floats]:
    """As logs of odds: what the notes tell, and what is known beforehand."""
    heard, before = np.zeros((2, len(compositions), len(raags)))
    for melodic, weights in ((True, constants.CUE_WEIGHTS), (False, constants.CUE_WEIGHTS_BY_COUNTS)):
        if rows := [at for at, c in enumerate(compositions) if bool(c.melody) == melodic]:
            heard[rows] = _weighted(cues.heard([compositions[at] for at in rows], raags), weights)
            before[rows] = _weighted(cues.standing(raags), weights)
    return heard, before - constants.OTHER_TRADITION * _unlikely_tradition(compositions, raags)


def _unlikely_tradition(compositions: Sequence[Composition], raags: tuple[Raag, ...]) -> Floats:
    """By composition and raag. A tune is Hindustani unless it says otherwise, or only a Carnatic raga fits."""
    carnatic, hindustani = _traditions(raags)
    stated = np.array([tradition_of(c.tradition) for c in compositions])
    southern = stated == CARNATIC
    if carnatic.any():
        misfit = purity.misfit(count_matrix(compositions), raags)
        pure, fits = misfit < purity.FITS / 8, misfit < purity.FITS
        southern |= (pure & carnatic).any(axis=1) & ~(fits & ~carnatic).any(axis=1) & (stated != HINDUSTANI)
    return np.asarray(np.where(southern[:, None], hindustani, carnatic), float)


def _weighted(values: Mapping[str, Floats], weights: Mapping[str, float]) -> Floats:
    return np.asarray(sum(weights[name] * value for name, value in values.items()))


@lru_cache(maxsize=8)
def _traditions(raags: tuple[Raag, ...]) -> NDArray[np.bool_]:
    return np.array([[tradition_of(raag.tradition) == name for raag in raags] for name in (CARNATIC, HINDUSTANI)])


def evidence(compositions: Sequence[Composition]) -> Floats:
    """Shares of the twelve notes and, where there is a melody, of the 144 moves."""
    moves = np.zeros(144)
    for c in compositions[: phrases.SAMPLE]:
        if c.melody:
            moves += shares(np.bincount(phrases.codes(c.melody, 2), minlength=144).astype(float))
    notes = shares(count_matrix(compositions[: 10 * phrases.SAMPLE])).mean(axis=0)
    weight = MOVES_WEIGHT if moves.any() else 0
    return np.concatenate([(1 - weight) * notes, weight * shares(moves)])


def fit(evidence: Floats, raags: Sequence[Raag]) -> Floats:
    """The mean log probability of a note under each raag, with a little for being well known.

    Unlike `probabilities`, it can be compared between two readings of the same notation.
    """
    result: Floats = evidence @ _log_chances(tuple(raags)) + PROMINENCE * np.array([r.prominence for r in raags])
    return result


@lru_cache(maxsize=8)
def _log_chances(raags: tuple[Raag, ...]) -> Floats:
    return np.log([[*profiles.note_chances(raag), *profiles.move_chances(raag).ravel()] for raag in raags]).T
