"""Names a group of compositions, claiming no more than its labels and notes show."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from raagbase.music import labels
from raagbase.music.composition import Composition, Counts
from raagbase.music.raag import Raag

SECOND_NAME = 0.2  # the least share of a group that a second raag or style needs to be in its name


@dataclass(frozen=True)
class Holding:
    """What the labels of some compositions say. Each list is commonest first."""

    size: int
    raags: list[tuple[str, int]]  # of those that have one
    styles: list[tuple[str, int]]  # that their labels name first
    styles_alone: list[tuple[str, int]]  # of those that have no raag
    unlabelled: int

    @classmethod
    def of(cls, compositions: Sequence[Composition]) -> "Holding":
        raags, styles, alone, unlabelled = Counter[str](), Counter[str](), Counter[str](), 0
        for (names, label), number in Counter([(c.raags, c.label) for c in compositions]).items():
            if len(names) == 1:
                raags[names[0]] += number
            if style := _style(label):
                styles[style] += number
                alone[style] += 0 if names else number
            elif not names:
                unlabelled += number
        return cls(len(compositions), _ranked(raags), _ranked(styles), _ranked(+alone), unlabelled)


def _ranked(numbers: Counter[str]) -> list[tuple[str, int]]:
    return sorted(numbers.items(), key=lambda item: (-item[1], item[0]))


def fits(profile: Counts, raag: Raag) -> bool:
    """Whether no foreign note is as common as the raag's ordinary ones. Ranks hold where glides touch every note."""
    return not raag.required or bool(
        profile[list(raag.foreign)].max(initial=0) < median(profile[list(raag.required)].tolist())
    )


def by_labels(holding: Holding, profile: Counts, raags: Mapping[str, Raag]) -> tuple[str, str | None] | None:
    """The name, if the labels give one, and the raag if it is that of one raag. `profile` has mean note shares."""
    fitting = [(raag, number) for raag, number in holding.raags[:2] if fits(profile, raags[raag])]
    if names := _most_of(fitting, holding.size):
        return "/".join(names), names[0] if len(names) == 1 else None
    if names := _two_of(holding.styles[:2], holding.size) or _most_of(holding.styles[:1], holding.size):
        return "/".join(names), None
    return None


def by_notes(holding: Holding, nearest: Raag | None) -> str:
    """For a group that its labels do not name."""
    if nearest:
        return f"like {nearest.name}"
    return "mixed" if len(holding.raags) + len(holding.styles_alone) > 1 else "unnamed"


def _style(label: str) -> str | None:
    return next((word for word in labels.qualifiers(label) if word not in ("mishra", "chhaya")), None)


def _most_of(commonest: list[tuple[str, int]], size: int) -> list[str]:
    """The one, or else the two, that make up more than half of the group."""
    if commonest and 2 * commonest[0][1] > size:
        return [commonest[0][0]]
    return _two_of(commonest, size)


def _two_of(commonest: list[tuple[str, int]], size: int) -> list[str]:
    two = len(commonest) == 2 and commonest[1][1] >= SECOND_NAME * size
    return [name for name, _ in commonest] if two and 2 * sum(number for _, number in commonest) > size else []


def told_apart(names: Sequence[str]) -> list[str]:
    """A repeated name gets a number: "Yaman", "Yaman (2)"."""
    seen: Counter[str] = Counter()
    result = []
    for own in names:
        seen[own] += 1
        result.append(own if seen[own] == 1 else f"{own} ({seen[own]})")
    return result
