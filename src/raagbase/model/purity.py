"""How well note counts keep to a raag."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from raagbase.model import sa
from raagbase.model.constants import CLEAR_MISFIT, GLIDE_TIME, GLIDED_FROM, LEAST_SHIFT_ODDS
from raagbase.model.profiles import expected_shares
from raagbase.music.composition import Composition, Counts, by_raag, count_matrix, shares
from raagbase.music.notes import SWARAS
from raagbase.music.raag import Raag

FITS = 0.04  # a misfit up to this is ordinary freedom
OCCASIONAL_SHARE = 0.03
MISSING_COST = 0.04


def is_glided(counts: Counts) -> NDArray[np.bool_]:
    """Whether each row has time on all twelve notes, as counts taken from sound have and notation has not."""
    return np.asarray(counts.min(axis=-1, keepdims=True) > GLIDED_FROM * counts.sum(axis=-1, keepdims=True))


def without_glides(counts: Counts) -> Counts:
    """The rarest note shows how much of each count may be glides passing through. Even counts are not all glides."""
    least, mean = counts.min(axis=-1, keepdims=True), counts.mean(axis=-1, keepdims=True)
    return np.asarray(np.maximum(counts - is_glided(counts) * np.minimum(GLIDE_TIME * least, 0.9 * mean), 0))


def foreign_notes(counts: Sequence[int], raag: Raag) -> list[int]:
    steady = without_glides(np.array(counts, float)) if all(counts) else counts
    return [swara for swara in sorted(raag.foreign) if steady[swara]]


def missing_notes(counts: Sequence[int], raag: Raag) -> list[int]:
    return [swara for swara in sorted(raag.required) if not counts[swara]]


def overused_notes(counts: Sequence[int], raag: Raag) -> list[int]:
    """Occasional notes, each of which is too common to be ordinary freedom."""
    steady = without_glides(np.array(counts, float))
    return [swara for swara in sorted(raag.occasional) if steady[swara] > (OCCASIONAL_SHARE + FITS) * sum(counts)]


@lru_cache(maxsize=64)
def _grades(raags: tuple[Raag, ...]) -> dict[str, Counts]:
    """For each grade, whether each swara has it in each raag."""
    named = np.array([[raag.grade(swara) for raag in raags] for swara in SWARAS])
    return {grade: 1.0 * (named == grade) for grade in ("required", "occasional", "foreign")}


def misfit(counts: Counts, raags: Sequence[Raag]) -> NDArray[np.float64]:
    """For each row and raag: the share of foreign notes, of overused occasional ones, and a cost for each gap.

    A gap counts for less in a short passage, which has had little chance to sound every note.
    """
    graded, total = _grades(tuple(raags)), counts.sum(axis=-1, keepdims=True)
    share = without_glides(counts) / np.maximum(total, 1e-12)
    result: NDArray[np.float64] = (
        share @ graded["foreign"]
        + np.maximum(share - OCCASIONAL_SHARE, 0) @ graded["occasional"]
        + MISSING_COST * np.minimum(total / 60, 1) * (counts == 0) @ graded["required"]
    )
    return result


def centre(counts: Counts) -> Counts:
    """The middle of a raag's compositions, in square roots of shares, which a few strays do not move."""
    return np.asarray(np.median(np.sqrt(shares(counts)), axis=0))


def clearly_nearer(counts: Counts, own: Counts, others: Counts) -> int | None:
    """Which of the `others` is the centre that a composition lies far nearer to than to its `own`, if any is."""
    apart = ((np.sqrt(shares(counts)) - np.vstack([own, others])) ** 2).sum(axis=1)
    return int(apart.argmin()) - 1 if apart.min() < apart[0] / 3 else None


def typical_shares(counts: Counts, raag: Raag) -> Counts:
    """Each note's mean share, or what the catalogue suggests for a note that no composition sounds."""
    return np.where(counts.any(axis=0), shares(counts).mean(axis=0), expected_shares(raag))


def mended(counts: Sequence[int], raag: Raag, typical: Counts) -> tuple[int, ...]:
    """Without the foreign notes, and with each missing note at its typical share."""
    kept = [0 if swara in raag.foreign else count for swara, count in enumerate(counts)]
    missing = missing_notes(counts, raag)
    return tuple(max(round(typical[s] * sum(kept)), 1) if s in missing else kept[s] for s in SWARAS)


def shifted_sa(compositions: Sequence[Composition], raags: Mapping[str, Raag]) -> dict[int, int]:
    """By position, for those that fit their raag only from another Sa: the written swara that is Sa.

    Many scales are modes of each other, so a wrong label can look the same. A tune that plainly rests on its
    written Sa is not called shifted.
    """
    counts, turns = count_matrix(compositions), np.add.outer(SWARAS, SWARAS) % 12
    by_sa = np.zeros((len(compositions), 12))
    for name, group in by_raag(compositions).items():
        unfit = np.array(group)[misfit(counts[group], [raags[name]])[:, 0] >= CLEAR_MISFIT]
        by_sa[unfit] = misfit(counts[unfit][:, turns], [raags[name]])[:, :, 0]
    written = by_sa[:, :1]
    fits = (written >= CLEAR_MISFIT) & (by_sa < np.minimum(CLEAR_MISFIT, written / 4))
    suspects = np.flatnonzero(fits.any(axis=1))
    chances = sa.chances([compositions[at] for at in suspects.tolist()])
    best = np.where(fits[suspects], np.log(chances + 1e-9) - by_sa[suspects] / FITS, -np.inf).argmax(axis=1)
    believed = chances[np.arange(len(best)), best] > LEAST_SHIFT_ODDS * chances[:, 0]
    return dict(zip(suspects[believed].tolist(), best[believed].tolist(), strict=True))
