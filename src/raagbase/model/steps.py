"""Melodies as the steps that a singer takes: no grace notes, and a repeated note as one long note."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from raagbase.model.similarity import Floats, Indices
from raagbase.music.melody import GRACE, Melody
from raagbase.music.notes import PITCHES


@dataclass(frozen=True)
class Steps:
    """Many melodies end to end. Each array has an item for each step."""

    size: int  # how many melodies
    owner: Indices
    pitch: Indices
    ticks: Floats
    row: Indices  # of its first note, in its own melody

    @classmethod
    def of(cls, melodies: Sequence[Melody | None], octaves: bool = True) -> "Steps":
        """Without `octaves` there is a step for each letter of `Melody.swaras`, and `pitch` is the swara."""
        packed = [melody.packed if melody else b"" for melody in melodies]
        lengths = np.array([len(own) // 3 for own in packed], np.int64)
        notes = np.frombuffer(b"".join(packed), np.uint8).reshape(-1, 3)
        sung = np.flatnonzero(notes[:, 1] & GRACE == 0)
        owner = np.repeat(np.arange(len(packed)), lengths)[sung]
        pitch = notes[sung, 0] % (36 if octaves else 12)
        fresh = np.ones(len(sung), bool)
        fresh[1:] = (pitch[1:] != pitch[:-1]) | (owner[1:] != owner[:-1])
        ticks = np.bincount(np.cumsum(fresh) - 1, notes[sung, 2]).astype(np.float64)
        owner = owner[fresh]
        row = sung[fresh] - (np.cumsum(lengths) - lengths)[owner]
        return cls(len(packed), owner, pitch[fresh].astype(np.int64), ticks, row)

    @cached_property
    def lengths(self) -> Indices:
        return np.bincount(self.owner, minlength=self.size)

    def runs(self, length: int) -> tuple[Indices, Indices]:
        """Where each run of `length` steps begins, and its pitches as a number in base 36."""
        last = max(len(self.owner) - length + 1, 0)
        codes = np.zeros(last, np.int64)
        for offset in range(length):
            codes = codes * 36 + self.pitch[offset : offset + last]
        starts = np.flatnonzero(self.owner[:last] == self.owner[length - 1 :])
        return starts, codes[starts]

    def tally(self, at: Indices, kind: Indices, kinds: int, weights: Floats | None = None) -> Floats:
        """For each melody, how many of the steps `at` are of each kind."""
        totals = np.bincount(self.owner[at] * kinds + kind, weights, self.size * kinds)
        return totals.reshape(self.size, kinds).astype(np.float64)


def pitches_of(code: int, length: int) -> tuple[int, ...]:
    return tuple(code // 36**place % 36 for place in reversed(range(length)))


def spelt(code: int, length: int) -> str:
    """A run in the common spelling. A comparison spells hundreds, for which `Melody.sargam` is too slow."""
    return " ".join(PITCHES[pitch] for pitch in pitches_of(code, length))


def distinct(values: Indices) -> Indices:
    """Sorted. On millions of values this is several times quicker than `np.unique`, which hashes them."""
    ordered = np.sort(values)
    return np.compress(np.diff(ordered, prepend=-1) != 0, ordered)
