"""Parses the files that were found, and only those that have changed since the last load."""

import hashlib
import pickle
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypedDict

from raagbase import files, progress, settings
from raagbase.edition import edition
from raagbase.errors import InputError
from raagbase.loader import corrections, parallel, readers
from raagbase.loader.readers.contract import Ambiguous, File, Hints, Prose, Reading
from raagbase.loader.sources import Found
from raagbase.music.composition import Composition

CUSTOMARY = 0.2  # the share of a folder's files that makes their convention evidence for the others


class Format(TypedDict):
    """How some files were read."""

    format: str
    spelling: str
    files: int
    compositions: int
    skipped_lines: int
    skipped_characters: dict[str, int]


@dataclass
class Readings:
    """By path. A file that two conventions read equally well is `ambiguous`, and also among the bad files."""

    settled: dict[str, Reading] = field(default_factory=dict)
    ambiguous: dict[str, list[Reading]] = field(default_factory=dict)

    @property
    def compositions(self) -> list[Composition]:
        """Each under its id within its file."""
        return [c for reading in self.settled.values() for c in reading.compositions]

    @property
    def formats(self) -> list[Format]:
        return _formats(self.settled.values())


class Memo:
    """What a corpus's files gave at its last load, kept in the home. Losing it costs only time."""

    def __init__(self, corpus: str) -> None:
        self.path = settings.home() / "readings" / hashlib.sha256(ascii(corpus).encode()).hexdigest()[:32]

    def recall(self) -> dict[str, tuple[str, Reading]]:
        """By path: what the reading depended on, and the reading."""
        with suppress(OSError, pickle.UnpicklingError, EOFError), self.path.open("rb") as file:
            if file.readline().strip() == edition().encode():
                return dict(pickle.load(file))
        return {}

    def keep(self, readings: dict[str, tuple[str, Reading]]) -> None:
        with suppress(OSError, InputError):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with files.replacing(self.path) as draft:
                draft.write_bytes(edition().encode() + b"\n" + pickle.dumps(readings))

    def forget(self) -> None:
        with suppress(OSError):
            self.path.unlink()


def read(found: Found, hints_for: Callable[[File], Hints], memo: Memo | None = None, context: str = "") -> Readings:
    """Files that fail join `found.bad`. `context` stands for whatever else shapes a reading, such as the catalogue."""
    remembered = memo.recall() if memo else {}
    hints = [hints_for(file) for file in found.files]
    paths, bases = (
        [str(file.path) for file in found.files],
        [_basis(f, h) + context if memo else "" for f, h in zip(found.files, hints, strict=True)],
    )
    changed = [at for at, path in enumerate(paths) if path not in remembered or remembered[path][0] != bases[at]]
    outcomes = dict(zip(changed, _parse([(found.files[at], hints[at]) for at in changed]), strict=True))
    result, unsettled = Readings(), []
    for at, (path, file) in enumerate(zip(paths, found.files, strict=True)):
        outcome = outcomes[at] if at in outcomes else remembered[path][1]
        if isinstance(outcome, Reading):
            result.settled[path], remembered[path] = outcome, (bases[at], outcome)
        elif isinstance(outcome, Ambiguous):
            unsettled.append(file)
        elif path not in found.expected and (isinstance(outcome, Prose) or _is_labels(file)):
            found.ignored.append(path)
        else:
            found.bad[path] = str(outcome)
    if memo and changed and len(remembered) > 1:  # a file alone is read only when it has changed
        memo.keep({path: own for path, own in remembered.items() if path in result.settled or Path(path).exists()})
    _settle_by_neighbours(unsettled, hints_for, found, result)
    return result


def _parse(work: list[tuple[File, Hints]]) -> list[Reading | InputError]:
    result = []
    with progress.step("Reading the files", len(work)) as advance:
        for outcome in parallel.starmap(_outcome, work):
            result.append(outcome)
            advance()
    return result


def _outcome(file: File, hints: Hints) -> Reading | InputError:
    try:
        return readers.read(file, hints)
    except InputError as error:
        return error.with_traceback(None)  # which would keep the file's bytes


def _is_labels(file: File) -> bool:
    return file.path.suffix.lower() == ".csv" and corrections.is_labels(file)


def _basis(file: File, hints: Hints) -> str:
    stated = [value for name, value in vars(hints).items() if name != "catalogue"]
    return f"{file.checksum} {file.companion and file.companion.checksum} {stated}"


def _settle_by_neighbours(
    unsettled: list[File], hints_for: Callable[[File], Hints], found: Found, result: Readings
) -> None:
    """Read again, knowing the conventions that the other files of the same folder are plainly in."""
    firm: dict[Path, Counter[str]] = {}
    for path, reading in result.settled.items() if unsettled else ():
        if reading.spelling.firm:
            firm.setdefault(Path(path).parent, Counter())[reading.spelling.name] += 1
    everywhere = sum(firm.values(), Counter[str]())
    for file in unsettled:
        around = firm.get(file.path.parent, everywhere)
        nearby = [name for name, files in around.items() if files >= CUSTOMARY * around.total()]
        try:
            result.settled[str(file.path)] = readers.read(file, replace(hints_for(file), nearby=frozenset(nearby)))
        except InputError as error:
            found.bad[str(file.path)] = str(error)
            if isinstance(error, Ambiguous):
                result.ambiguous[str(file.path)] = error.readings


def _formats(readings: Iterable[Reading]) -> list[Format]:
    groups: dict[tuple[str, str], list[Reading]] = {}
    for reading in readings:
        groups.setdefault((reading.format, str(reading.spelling)), []).append(reading)
    result = []
    for (format, spelling), group in groups.items():
        skipped: Counter[str] = Counter()
        for reading in group:
            skipped.update(reading.skipped)
        result.append(
            Format(
                format=format,
                spelling=spelling,
                files=len(group),
                compositions=sum(len(reading.compositions) for reading in group),
                skipped_lines=sum(reading.skipped_lines for reading in group),
                skipped_characters=dict(skipped.most_common()),
            )
        )
    return result
