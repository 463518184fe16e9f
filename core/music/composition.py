"""A composition, and the order that compositions take from their notes alone."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from operator import add
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from raagbase.music.melody import Melody

Counts = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Composition:
    id: str
    counts: tuple[int, ...]
    octave_counts: tuple[int, ...] | None = None
    melody: Melody | None = None
    title: str = ""
    label: str = ""  # the raag as the source wrote it
    raags: tuple[str, ...] = ()
    source: str = ""  # the file
    source_id: str = ""  # its id within that file
    id_from: Literal["column", "file", "row"] = "column"
    extras: Mapping[str, str | int | float] = field(default_factory=dict)

    @classmethod
    def of(cls, id: str, notes: Melody | Sequence[int], **details: Any) -> "Composition":
        """From a melody, 36 counts or 12 counts."""
        melody = notes if isinstance(notes, Melody) else None
        counts = notes.octave_counts() if isinstance(notes, Melody) else tuple(notes)
        if len(counts) == 12:
            return cls(id, counts, source_id=id, **details)
        folded = tuple(map(add, map(add, counts[:12], counts[12:24]), counts[24:]))
        return cls(id, folded, counts, melody, source_id=id, **details)

    @property
    def raag(self) -> str | None:
        return self.raags[0] if len(self.raags) == 1 else None

    @property
    def fingerprint(self) -> int:
        """A hash of the notes alone, small enough for JavaScript to hold exactly."""
        notes = self.melody.packed if self.melody else repr(self.octave_counts or self.counts).encode()
        return int.from_bytes(hashlib.sha256(notes).digest()[:7]) >> 4


def in_order(compositions: Sequence[Composition]) -> tuple[list[Composition], list[int]]:
    """The compositions sorted by their notes, and a distinct rising number for each.

    Community detection depends on node order, and file order would leak the labels.
    """
    keyed = sorted((c.fingerprint, c.id, at) for at, c in enumerate(compositions))
    ordinals: list[int] = []
    for fingerprint, _, _ in keyed:
        ordinals.append(max(fingerprint, ordinals[-1] + 1) if ordinals else fingerprint)
    return [compositions[at] for _, _, at in keyed], ordinals


def count_matrix(compositions: Sequence[Composition]) -> Counts:
    return np.array([c.counts for c in compositions], dtype=np.float64).reshape(-1, 12)


def shares(counts: Counts) -> Counts:
    result: Counts = counts / np.maximum(counts.sum(axis=-1, keepdims=True), 1e-12)
    return result


def by_raag(compositions: Sequence[Composition]) -> dict[str, list[int]]:
    """The positions of each raag's compositions. Those with no raag or two are left out."""
    groups: dict[str, list[int]] = {}
    for at, composition in enumerate(compositions):
        if raag := composition.raag:
            groups.setdefault(raag, []).append(at)
    return dict(sorted(groups.items()))


def natural(id: str) -> tuple[str, int, str]:
    """Sorts '2' before '10'."""
    return id.rstrip("0123456789"), len(id), id
