"""Decides which stored composition each newly read one is, so that analysts' work stays with it."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from raagbase.music.composition import Composition

Key = Callable[[Composition], Hashable | None]
SMALL_EDIT = 0.15  # of the notes; two compositions in one raag differ by far more


@dataclass
class Matching:
    pairs: dict[int, int] = field(default_factory=dict)  # position among the new: position among the old
    guesses: dict[int, int] = field(default_factory=dict)  # in the same place, but much altered
    twins: set[int] = field(default_factory=set)  # old ones that cannot be told from an identical one that went


def match(old: Sequence[Composition], new: Sequence[Composition]) -> Matching:
    """The surest evidence first: a stated id, then the content, then the place."""
    result = Matching()
    free_old = sorted(range(len(old)), key=lambda at: _place(old[at]))
    free_new = sorted(range(len(new)), key=lambda at: _place(new[at]))
    vanished = {c.source for c in old} - {c.source for c in new}
    arrived = {c.source for c in new} - {c.source for c in old}

    def pair(old_key: Key, new_key: Key | None = None, edited: bool = False) -> None:
        nonlocal free_old, free_new
        groups: dict[Hashable, tuple[list[int], list[int]]] = {}
        if free_old and free_new:
            for at in free_old:
                groups.setdefault(old_key(old[at]), ([], []))[0].append(at)
            for at in free_new:
                groups.setdefault((new_key or old_key)(new[at]), ([], []))[1].append(at)
        groups.pop(None, None)
        for olds, news in groups.values():
            if edited and len(olds) != len(news):
                near = [(n, o) for n in news[:50] for o in olds[:50] if _small_edit(old[o], new[n])]
                if len({n for n, _ in near}) == len({o for _, o in near}) == len(near):
                    result.pairs.update(near)
                continue
            if len(olds) > len(news) > 0:
                result.twins.update(olds)
            for n, o in zip(news, olds, strict=False):
                (result.guesses if edited and not _small_edit(old[o], new[n]) else result.pairs)[n] = o
        taken = {*result.pairs.values(), *result.guesses.values()}
        free_old = [at for at in free_old if at not in taken]
        free_new = [at for at in free_new if at not in result.pairs and at not in result.guesses]

    def content(c: Composition) -> Hashable:
        return c.melody or c.octave_counts or c.counts

    pair(lambda c: (c.source, c.source_id) if c.id_from == "column" else None)
    pair(lambda c: (c.source, c.source_id, content(c)) if c.id_from == "file" else None)
    pair(lambda c: (c.source, content(c), c.title, c.label, *c.extras.values()))
    pair(lambda c: (c.source, content(c), c.title, c.label))
    pair(lambda c: (c.source, content(c)))
    pair(lambda c: (c.source_id, content(c), c.title, c.label))  # from here on, across files
    pair(lambda c: (content(c), c.title, c.label))
    pair(content)
    pair(lambda c: c.source if c.id_from == "file" else None)
    pair(lambda c: (c.source, c.title) if c.title and c.id_from == "row" else None, edited=True)

    # An edited row with no id lies between the same two neighbours as before.
    old_gap = _gaps(old, {o: o for o in result.pairs.values()})
    new_gap = _gaps(new, result.pairs)
    pair(lambda c: old_gap.get(c.id), lambda c: new_gap.get(c.id), edited=True)
    pair(lambda c: c.source if c.id_from == "row" else None, edited=True)
    # A file that was both renamed and edited.
    pair(
        lambda c: c.id_from if c.source in vanished else None,
        lambda c: c.id_from if c.source in arrived else None,
        edited=True,
    )
    return result


def _place(c: Composition) -> tuple[str, int]:
    return c.source, int(c.source_id) if c.id_from == "row" else 0


def _gaps(compositions: Sequence[Composition], anchors: dict[int, int]) -> dict[str, Hashable]:
    """For each unmatched numbered row: its file, and the matched row that last came before it."""
    gaps: dict[str, Hashable] = {}
    last: dict[str, int] = {}
    if len(anchors) < len(compositions):
        for at in sorted(range(len(compositions)), key=lambda at: _place(compositions[at])):
            c = compositions[at]
            if at in anchors:
                last[c.source] = anchors[at]
            elif c.id_from == "row":
                gaps[c.id] = c.source, last.get(c.source)
    return gaps


def _small_edit(old: Composition, new: Composition) -> bool:
    if old.title and new.title == old.title and new.source == old.source:
        return True
    moved = sum(abs(a - b) for a, b in zip(old.counts, new.counts, strict=True))
    return old.raags == new.raags and old.title == new.title and moved <= SMALL_EDIT * sum(old.counts)
