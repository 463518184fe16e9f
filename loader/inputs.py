"""What a corpus remembers of its loads: sources, their options, and each file's checksum."""

import json
import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from raagbase import settings
from raagbase.loader.readers.base import File
from raagbase.loader.sources import covers


@dataclass(frozen=True)
class Source:
    """A path as the user named it, with the options that belong to it alone."""

    path: str
    spelling: str | None = None
    index_order: str | None = None
    labels: str | None = None
    only: list[str] | None = None
    labels_checksum: str | None = None

    def updated(self, given: "Source") -> "Source":
        return replace(self, **{name: value for name, value in asdict(given).items() if value is not None})


class Stamp(NamedTuple):
    checksum: str
    size: int
    ends_its_line: bool
    companion: str

    @classmethod
    def of(cls, file: File) -> "Stamp":
        ends = file.data.endswith((b"\n", b"\r", b"\n\0"))
        return cls(file.checksum, len(file.data), ends, file.companion.checksum if file.companion else "")


@dataclass(frozen=True)
class Inputs:
    sources: list[Source] = field(default_factory=list)
    files: dict[str, Stamp] = field(default_factory=dict)
    catalogue: str | None = None
    catalogue_checksum: str = ""
    version: str = settings.VERSION

    @classmethod
    def loads(cls, text: str) -> "Inputs":
        saved = json.loads(text)
        sources = [Source(**source) for source in saved["sources"]]
        return cls(**saved | {"sources": sources, "files": {p: Stamp(*s) for p, s in saved["files"].items()}})

    def dumps(self) -> str:
        return json.dumps(vars(self) | {"sources": [asdict(source) for source in self.sources]})

    @property
    def roots(self) -> list[str]:
        """The sources that lie inside no other."""
        paths = {source.path for source in self.sources}
        return [s.path for s in self.sources if paths.isdisjoint(map(str, Path(s.path).parents))]

    def moved(self, files: Sequence[File]) -> list[str]:
        """Sources that are gone from their place, and whose files have turned up among `files`."""
        arrivals = {file.checksum for file in files if str(file.path) not in self.files}
        gone = [root for root in self.roots if not os.path.lexists(root)]
        stamps = {root: [s for path, s in self.files.items() if covers(root, path)] for root in gone}
        return [root for root in gone if 2 * sum(s.checksum in arrivals for s in stamps[root]) > len(stamps[root])]


def source_of(sources: dict[str, Source], path: str) -> Source | None:
    """The innermost source that holds `path`."""
    while path not in sources:
        if (parent := os.path.dirname(path)) == path:  # noqa: PTH120  (pathlib is slow for 190,000 files)
            return None
        path = parent
    return sources[path]
