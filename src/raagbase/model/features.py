"""A composition as a unit vector: its runs of notes, or failing a melody, its twelve counts."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from raagbase.model.constants import LONGEST_NOTE, POWER, Recipe
from raagbase.model.steps import Steps
from raagbase.music.composition import Composition, count_matrix

Matrix = NDArray[np.float32]


def unit(rows: NDArray[np.floating]) -> Matrix:
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    return np.asarray(rows / np.maximum(lengths, 1e-12)[:, None], np.float32)


def softmax(logits: NDArray[np.floating]) -> NDArray[np.float64]:
    raised = np.exp(logits.astype(np.float64) - logits.max(axis=-1, keepdims=True))
    result: NDArray[np.float64] = raised / raised.sum(axis=-1, keepdims=True)
    return result


def vectors(compositions: Sequence[Composition], recipe: Recipe) -> Matrix:
    """The result is dense, so pass a few thousand at a time."""
    if not recipe:
        return unit(count_matrix(compositions) ** POWER)
    size = len(compositions)
    steps = Steps.of([c.melody for c in compositions])
    row, pitch, lengths = steps.owner, steps.pitch, steps.lengths
    swara = pitch % 12
    place = np.arange(len(row)) - (np.cumsum(lengths) - lengths)[row]
    duration = np.minimum(steps.ticks * lengths[row] / np.bincount(row, steps.ticks, size)[row], LONGEST_NOTE)

    widths = [(36 if runs.octaves else 12) ** runs.length for runs in recipe]
    result = np.zeros((size, sum(widths)), np.float32)
    for runs, width, end in zip(recipe, widths, np.cumsum(widths), strict=True):
        base = 36 if runs.octaves else 12
        at = np.flatnonzero((place >= runs.length - 1) & ((place < 12 * runs.opening) | (not runs.opening)))
        heard = pitch if runs.octaves else swara
        code = row[at] * width + sum(heard[at - back] * base**back for back in range(runs.length))
        amount = duration[at] ** runs.held * (np.exp(-place[at] / runs.opening) if runs.opening else 1)
        totals = np.bincount(code, amount, size * width)
        used = np.flatnonzero(totals > 0)
        owner, value = used // width, totals[used] ** POWER
        result[owner, end - width + used % width] = value * np.sqrt(runs.weight / np.bincount(owner, value**2)[owner])
    return unit(result)
