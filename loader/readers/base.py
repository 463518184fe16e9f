"""What every reader takes and gives."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from raagbase.errors import InputError, unknown
from raagbase.music.catalogue import Catalogue
from raagbase.music.composition import Composition
from raagbase.music.notes import INDEX_ORDERS, SPELLINGS

MAX_BYTES = 512 << 20
MAX_NOTES = 100_000


@dataclass(frozen=True)
class File:
    path: Path
    data: bytes
    companion: "File | None" = None  # holds this file's title and raag

    @classmethod
    def open(cls, path: Path, companion: "File | None" = None) -> "File":
        try:
            if not path.is_file():
                raise InputError(f"{path}: no such file.")
            if path.stat().st_size > MAX_BYTES:
                raise InputError(f"{path}: larger than the limit of {MAX_BYTES >> 20} MB; split it.")
            return cls(path, path.read_bytes(), companion)
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}.") from error

    @cached_property
    def checksum(self) -> str:
        return sha256(self.data).hexdigest()

    def text(self) -> str:
        from bs4.dammit import UnicodeDammit  # not needed when no file has changed

        decoded = UnicodeDammit(self.data, user_encodings=["utf-8", "windows-1252"])  # a byte-order mark comes first
        text = decoded.unicode_markup
        if text is None or "\0" in text or not re.match("utf|windows-1252", decoded.original_encoding or ""):
            raise self.error("this is not text, or it is cut short; save it as UTF-8")
        return text

    def error(self, cause: str, line: int | str | None = None) -> InputError:
        place = f", line {line}" if line else ""
        return InputError(f"{self.path}{place}: {cause}.")


@dataclass(frozen=True)
class Hints:
    """What the user has said about the files, and the raags to check them against."""

    catalogue: Catalogue
    spelling: str | None = None
    index_order: str | None = None

    def __post_init__(self) -> None:
        if self.spelling not in (None, *SPELLINGS):
            raise unknown("spelling", str(self.spelling), SPELLINGS)
        if self.index_order not in (None, *INDEX_ORDERS):
            raise unknown("index order", str(self.index_order), INDEX_ORDERS)


@dataclass(frozen=True)
class Spelling:
    name: str
    basis: str

    def __str__(self) -> str:
        return f"{self.name} ({self.basis})"


ASSUMED = Spelling("common", "assumed")
BY_NAME = Spelling("note names", "shuddha unless marked")


@dataclass(frozen=True)
class Reading:
    format: str
    spelling: Spelling
    compositions: list[Composition]
    skipped: Counter[str] = field(default_factory=Counter)  # characters that were not notes
    skipped_lines: int = 0  # lyrics, titles and totals


def checked(composition: Composition, file: File, line: int | str | None = None) -> Composition:
    total = sum(composition.counts)
    if not total:
        raise file.error("there are no notes; fill them in, or remove it", line)
    if composition.melody and not any(composition.melody.packed[2::3]):
        raise file.error("there are only grace notes; take the brackets off the main notes", line)
    if total > MAX_NOTES:
        raise file.error(f"{total:,} notes are more than the limit of {MAX_NOTES:,} to a composition", line)
    return composition
