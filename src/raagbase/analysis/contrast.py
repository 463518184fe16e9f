"""The notes, moves and phrases in which groups of compositions differ."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from raagbase.model import inference
from raagbase.model.habits import Habits
from raagbase.model.similarity import Floats
from raagbase.model.steps import Steps, distinct, spelt
from raagbase.model.telling import FEWEST_HOLDERS
from raagbase.music import notes
from raagbase.music.composition import Composition, shares
from raagbase.music.raag import REGISTERS

CHANCE = 0.025  # of reporting any difference where there is none
PHRASES, PHRASE_LENGTH = 600, 4  # the most widely held are compared
MOSTLY = 0.8  # if so many of each group have note order, the others are left out
FEWEST = 4  # in each of two groups: three and three can be shuffled in only twenty ways
KINDS = ("note", "register", "passage", "move", "phrase")
_FAMILY = {"note": 0, "register": 0, "passage": 1, "move": 1, "phrase": 2}  # that share one allowance for luck


@dataclass(frozen=True)
class Group:
    name: str
    compositions: Sequence[Composition]
    strata: Sequence[Hashable] | None = None  # what to hold constant, for each composition


@dataclass(frozen=True)
class Difference:
    feature: str
    kind: str  # one of KINDS
    group: str  # that `a` is of; `b` is of all the others
    a: float  # the mean share: of the notes for a note or register, and otherwise of the steps
    b: float
    low: float  # the 95% interval of a - b
    high: float
    effect: float  # Cohen's d
    p: float  # corrected for all the comparisons


@dataclass(frozen=True)
class Contrast:
    sizes: dict[str, int]  # how many of each group were compared
    left_out: dict[str, int]  # by the reason
    melodic: bool
    features: int
    differences: list[Difference]  # beyond chance, the largest first

    @property
    def too_few(self) -> bool:
        return not self.features


def contrast(groups: Sequence[Group], tested: int | None = None) -> Contrast:
    """The first against the second or, with more, each of the first `tested` against all the others."""
    given = [
        (c, number, group.strata[at] if group.strata else None)
        for number, group in enumerate(groups)
        for at, c in enumerate(group.compositions)
    ]
    # The order comes from the notes, so that the shuffles, and the result, do not depend on the files' order.
    unique = [row for _, row in sorted({(row[0].fingerprint, row[1]): row for row in reversed(given)}.items())]
    melodic = all(sum(bool(c.melody) for c in g.compositions) >= MOSTLY * len(g.compositions) for g in groups)
    ordered = [row for row in unique if row[0].melody or not melodic]
    sides: dict[Hashable, set[int]] = {}
    for _, number, stratum in ordered:
        sides.setdefault(stratum, set()).add(number)
    shared = {stratum: at for at, stratum in enumerate(s for s, found in sides.items() if len(found) > 1)}
    rows = [row for row in ordered if row[2] in shared]
    reasons = {
        "copies": len(given) - len(unique),
        "counts_only": len(unique) - len(ordered),
        "unmatched": len(ordered) - len(rows),
    }
    labels, strata = np.array([row[1] for row in rows], np.int64), np.array([shared[row[2]] for row in rows], np.int64)
    sizes = dict(zip((g.name for g in groups), np.bincount(labels, minlength=len(groups)).tolist(), strict=True))
    left_out = {reason: number for reason, number in reasons.items() if number}
    tested = 1 if len(groups) == 2 else tested or len(groups)
    able = [number for number in range(tested) if FEWEST <= (labels == number).sum() <= len(rows) - FEWEST]
    if not able:
        return Contrast(sizes, left_out, melodic, 0, [])

    names, values = _features([row[0] for row in rows], melodic)
    places = np.full(len(groups), len(able))
    places[able] = np.arange(len(able))
    families = np.array([_FAMILY[kind] for kind, _ in names])
    chances = inference.adjusted_p(np.sqrt(values), families, places[labels], len(able), strata)
    differences = []
    for number, p in zip(able, chances, strict=True):
        found = inference.estimates(values, labels == number, strata)
        for at in np.flatnonzero((p <= CHANCE) & (found.low * found.high > 0)):
            figures = {name: float(column[at]) for name, column in vars(found).items()}
            differences.append(Difference(names[at][1], names[at][0], groups[number].name, p=float(p[at]), **figures))
    return Contrast(sizes, left_out, melodic, len(names), sorted(differences, key=lambda d: -abs(d.a - d.b)))


def _features(compositions: Sequence[Composition], melodic: bool) -> tuple[list[tuple[str, str]], Floats]:
    """Each is a share, so that a long composition counts no more than a short one."""
    steps = Steps.of([c.melody if melodic else None for c in compositions])
    habits = Habits.of(compositions, steps)
    names, columns = [("note", name) for name in notes.NAMES], [shares(habits.counts)]
    if habits.octaves.any(axis=1).all():
        names += [("register", f"the {register} octave") for register in REGISTERS]
        columns.append(shares(habits.octaves))
    if melodic:
        phrases, held = _phrases(steps)
        names += [("passage", f"{name} in {way}") for way in ("ascent", "descent") for name in notes.NAMES]
        names += [("move", f"{a} {way} to {b}") for way in ("up", "down") for a in notes.NAMES for b in notes.NAMES]
        names += [("phrase", phrase) for phrase in phrases]
        tallies = np.hstack([habits.through.reshape(-1, 24), habits.moves.reshape(-1, 288), held])
        columns.append(tallies / steps.lengths[:, None])
    values = np.hstack(columns)
    used = np.flatnonzero((values > 0).sum(axis=0) >= FEWEST_HOLDERS) if melodic else np.arange(len(names))
    used = np.union1d(used, np.arange(12))
    return [names[at] for at in used], values[:, used]


def _phrases(steps: Steps) -> tuple[list[str], Floats]:
    starts, runs = steps.runs(PHRASE_LENGTH)
    codes, runs = np.unique(runs, return_inverse=True)
    holders = np.bincount(distinct(runs * steps.size + steps.owner[starts]) // steps.size)
    commonest = np.argsort(-holders, kind="stable")[:PHRASES]
    column = np.full(len(codes), -1)
    column[commonest] = np.arange(len(commonest))
    kept = column[runs] >= 0
    spellings = [spelt(code, PHRASE_LENGTH) for code in codes[commonest].tolist()]
    return spellings, steps.tally(starts[kept], column[runs[kept]], len(commonest))
