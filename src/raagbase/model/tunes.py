"""Finds the pairs of melodies that are one tune, without comparing all pairs, and aligns them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from math import log

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from raagbase.model.constants import (
    HOPELESS_TUNES,
    RUN_PARTNERS,
    RUN_RARER,
    SHORT_TUNES,
    TUNE_CANDIDATES,
    TUNES_ALIKE,
    WEAKEST_RUN,
)
from raagbase.model.similarity import Floats, Indices
from raagbase.model.steps import Steps, distinct
from raagbase.music.melody import GRACE, Melody

SHORTEST = 16  # steps; anything shorter is a phrase, which many tunes share
_COMMON = 1 << 16  # holders; a run with more is worth as little as one with this many
_MIX = 0x5851F42D4C957F2D  # a large odd multiplier, which scatters the bits


@dataclass(frozen=True)
class Link:
    first: int
    second: int
    shift: int  # semitones by which the second is written higher, from 0 to 11
    similarity: float


def links(melodies: Sequence[Melody | None]) -> list[Link]:
    steps = Steps.of(melodies, octaves=False)
    plain = [own.tobytes() for own in np.split(steps.pitch.astype(np.uint8), np.cumsum(steps.lengths)[:-1])]
    sung = [bytes(m.rows[m.rows[:, 1] & GRACE == 0, 0] % 12) if m else b"" for m in melodies]
    candidates = _candidates(steps)
    by_steps = _likeness(plain, candidates)
    hopeful = by_steps >= HOPELESS_TUNES
    candidates, by_steps = candidates[hopeful], by_steps[hopeful]
    # Repeated notes carry the words: another text changes them, and a slip of the pen does not.
    similarity = (by_steps + _likeness(sung, candidates)) / 2
    alike = similarity >= TUNES_ALIKE + SHORT_TUNES / steps.lengths[candidates[:, :2]].min(axis=1)
    found = map(Link, *candidates[alike].T.tolist(), similarity[alike].tolist())
    best = {(link.first, link.second): link for link in sorted(found, key=lambda link: link.similarity)}
    return list(best.values())


_DOWN = [bytes((swara - shift) % 12 for swara in range(256)) for shift in range(12)]


def _likeness(tunes: Sequence[bytes], candidates: Indices) -> Floats:
    """One minus the share of edits. A note that only makes up the length, as a dropped line's does, costs half."""
    first, second, shifts = candidates.T.tolist()
    moved = [tunes[at].translate(_DOWN[by]) if by else tunes[at] for at, by in zip(second, shifts, strict=True)]
    edits = cpdist([tunes[at] for at in first], moved, scorer=Levenshtein.distance, workers=-1)
    lengths = np.array(list(map(len, tunes)), np.int64)[candidates[:, :2]]
    forgiven = np.ptp(lengths, axis=1) / 2
    return np.asarray(1 - (edits - forgiven) / (lengths.max(axis=1) - forgiven))


def _candidates(steps: Steps) -> Indices:
    """For each melody, those with which it shares most rare runs of intervals: rows of first, second and shift."""
    pairs, evidence = _meetings(steps)
    enough = evidence >= WEAKEST_RUN
    pairs = pairs[enough][np.argsort(-evidence[enough], kind="stable")]
    rows = np.column_stack([*np.divmod(pairs // 12, steps.size), pairs % 12])
    return np.asarray(rows[(_turns(rows[:, :2].ravel()) < TUNE_CANDIDATES).reshape(-1, 2).any(axis=1)])


def _meetings(steps: Steps) -> tuple[Indices, Floats]:
    """Each first, second and shift that share a run, as one number; and how rare their shared runs are in all."""
    # Just long enough to point at one tune in this corpus, since a longer run survives fewer changes.
    run = max(round(log(len(steps.pitch) + 1, RUN_RARER)), 4)
    starts = steps.runs(run + 1)[0]
    starts = starts[steps.lengths[steps.owner[starts]] >= SHORTEST]
    intervals = np.diff(steps.pitch) % 12
    codes = np.zeros(len(starts), np.int64)
    for offset in range(run):
        codes = codes * 12 + intervals[starts + offset]
    held = distinct((codes * steps.size + steps.owner[starts]) * 12 + steps.pitch[starts])
    # Each run's holders stand in an order of its own, so that any two of them have a chance to meet.
    held = held[np.argsort(held // 12 // steps.size << 24 | (held * _MIX >> 39) % (1 << 24))]
    code, holder = np.divmod(held, 12 * steps.size)  # a holder is a melody, and the swara on which its run begins
    owner, holders = holder // 12, np.diff(np.flatnonzero(np.diff(code, prepend=-1)), append=len(code))
    holders = np.repeat(holders.clip(max=_COMMON - 1), holders)
    meetings = []
    for apart in range(1, RUN_PARTNERS + 1):
        at = np.flatnonzero((code[:-apart] == code[apart:]) & (owner[:-apart] != owner[apart:]))
        one, other = np.minimum(holder[at], holder[at + apart]), np.maximum(holder[at], holder[at + apart])
        meetings.append(((one // 12 * steps.size + other // 12) * 12 + (other - one) % 12) * _COMMON + holders[at])
    # With its holders packed into each meeting, a plain sort groups them, in a fraction of an argsort's time.
    ordered = np.concatenate(meetings)
    del meetings
    ordered.sort()
    pairs = ordered // _COMMON
    firsts = np.flatnonzero(np.diff(pairs, prepend=-1))
    return pairs[firsts], np.add.reduceat(1 / (ordered % _COMMON), firsts)


def _turns(values: Indices) -> Indices:
    """How often each value has come before."""
    order = np.argsort(values, kind="stable")
    result = np.empty_like(order)
    result[order] = np.arange(len(values)) - np.searchsorted(values[order], values[order])
    return result


def aligned(one: Melody, other: Melody, shift: int) -> list[tuple[int | None, int | None]]:
    """The pitches of their steps side by side. None is a gap."""
    first, second = (melody.rows[Steps.of([melody], octaves=False).row, 0].tolist() for melody in (one, other))
    blocks = Levenshtein.opcodes([pitch % 12 for pitch in first], [(pitch - shift) % 12 for pitch in second])
    return [
        pair
        for block in blocks
        for pair in zip_longest(first[block.src_start : block.src_end], second[block.dest_start : block.dest_end])
    ]
