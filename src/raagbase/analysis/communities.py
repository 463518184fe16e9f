"""Describes each community by its raags, notes, phrases, family and subgroups."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from raagbase.analysis import naming
from raagbase.analysis.naming import Holding
from raagbase.model import grammar, phrases, purity
from raagbase.model.findings import Community
from raagbase.model.graph import Graph
from raagbase.model.partition import Partition, members
from raagbase.model.similarity import Floats, Indices
from raagbase.music import notes
from raagbase.music.catalogue import Catalogue
from raagbase.music.composition import Composition, Counts, by_raag, shares
from raagbase.music.raag import THAATS, Raag, melakarta

IN_DETAIL = 200  # the largest communities get phrases and a nearest raag
NOTABLE_SHARE = 0.02


@dataclass(frozen=True)
class Setting:
    """A graph with the raags that it is read against."""

    graph: Graph
    catalogue: Catalogue

    @cached_property
    def labelled_raags(self) -> dict[str, Raag]:
        return self.catalogue.raags_of(self.graph.compositions)

    @cached_property
    def raags(self) -> dict[str, Raag]:
        return self.catalogue.raags | self.labelled_raags

    @cached_property
    def candidates(self) -> list[Raag]:
        return self.catalogue.of_traditions(self.graph.compositions)

    @cached_property
    def by_raag(self) -> dict[str, list[int]]:
        return by_raag(self.graph.compositions)

    @cached_property
    def shares(self) -> Counts:
        return shares(self.graph.counts)

    @cached_property
    def centres(self) -> dict[str, Counts]:
        return {name: purity.centre(self.graph.counts[group]) for name, group in self.by_raag.items()}

    def of(self, positions: Indices) -> list[Composition]:
        return [self.graph.compositions[at] for at in positions.tolist()]

    def usage(self, positions: Indices) -> Floats:
        """For every phrase, the share of these compositions that use it."""
        return phrases.usage(self.of(positions[: phrases.SAMPLE]))

    def nearest(self, positions: Indices) -> Raag | None:
        return grammar.nearest(self.of(positions[: phrases.SAMPLE]), self.candidates)


def describe(setting: Setting, partition: Partition, in_detail: int = IN_DETAIL) -> list[Community]:
    groups = members(partition.membership)
    melodic = any(c.melody for c in setting.graph.compositions)
    usages = [setting.usage(group) for group in groups[:in_detail] if melodic]
    overall = np.sum(usages, axis=0)
    result = []
    for number, group in enumerate(groups):
        holding, profile = Holding.of(setting.of(group)), setting.shares[group].mean(axis=0)
        nearest = setting.nearest(group) if number < in_detail else None
        name, raag = naming.by_labels(holding, profile, setting.raags) or (naming.by_notes(holding, nearest), None)
        parts, telling = [group[part] for part in members(partition.subgroups[group])], []
        if number < len(usages) and len(group) > 2:
            telling = phrases.telling(usages[number], (overall - usages[number]) / max(len(usages) - 1, 1))
        result.append(
            Community(
                number=number,
                key=f"{setting.graph.ordinals[group[0]]:013x}"[::-1][:8],
                name=name,
                size=len(group),
                raag=raag,
                raags=[raag for raag, _ in holding.raags],
                raag_sizes=[size for _, size in holding.raags],
                styles=[style for style, _ in holding.styles_alone],
                style_sizes=[size for _, size in holding.styles_alone],
                unlabelled=holding.unlabelled,
                nearest_raag=nearest.name if nearest else None,
                notes=[notes.NAMES[s] for s in np.argsort(-profile, kind="stable") if profile[s] >= NOTABLE_SHARE],
                shares=np.round(profile, 4).tolist(),
                phrases=telling,
                family=int(partition.families[number]),
                thaat=None,
                subgroups=naming.told_apart([_name_of(setting, part) for part in parts]),
                subgroup_sizes=list(map(len, parts)),
            )
        )
    names, thaats = naming.told_apart([c.name for c in result]), _thaats(result, setting)
    return [replace(c, name=name, thaat=thaats[c.family]) for c, name in zip(result, names, strict=True)]


def _name_of(setting: Setting, group: Indices) -> str:
    holding, profile = Holding.of(setting.of(group)), setting.shares[group].mean(axis=0)
    named = naming.by_labels(holding, profile, setting.raags)
    return named[0] if named else naming.by_notes(holding, setting.nearest(group))


def _thaats(communities: Sequence[Community], setting: Setting) -> dict[int, str | None]:
    """For each family, the thaat or melakarta whose notes are its seven commonest, if there is one."""
    parents = {raag.thaat: mela for raag in setting.candidates if (mela := raag.mela or THAATS.get(raag.thaat))}
    by_notes = {frozenset(melakarta(mela)): thaat for thaat, mela in parents.items()}
    profiles: dict[int, Floats] = {}
    for c in communities:
        profiles[c.family] = profiles.get(c.family, np.zeros(12)) + c.size * np.array(c.shares)
    # Sa and Pa are in every such scale, however little a raag uses them.
    movable = [swara for swara in notes.SWARAS if swara not in (0, 7)]
    commonest = {
        family: sorted((s for s in movable if own[s]), key=lambda s: -own[s])[:5] for family, own in profiles.items()
    }
    return {family: by_notes.get(frozenset([0, 7, *own])) for family, own in commonest.items()}
