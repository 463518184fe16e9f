"""MusicXML, Humdrum kern and ABC, through music21."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import redirect_stderr
from typing import TYPE_CHECKING

from raagbase.loader.readers.contract import File, Hints, Reading
from raagbase.loader.readers.sound import pieces
from raagbase.model import voices
from raagbase.model.tones import Tone
from raagbase.music.melody import GRACE

if TYPE_CHECKING:
    from music21.stream.base import Stream

MAX_BYTES = 32 << 20
_ABC_TUNE = re.compile(r"^(?=X:)", re.MULTILINE)
# Without a version, music21 does not carry an accidental to the end of its bar.
_ABC_VERSION = "%abc-2.1\n"
_REMARK = re.compile(r"^(?:!{2,}|%+|[NRTW]:)(.*)|<(?:words|credit-words)\b[^>]{0,500}>([^<]*)", re.MULTILINE)
# music21 makes an object for each beat of a metre.
_HUGE_METRE = re.compile(r"(?:\*M|<beats>\s*|^M: *|\[M: *(?=[\d+(]*/))[\d+(/]{0,40}\d{4}", re.MULTILINE)
# It leaves out a kern note that it cannot read, and says so only on standard error.
_LEFT_OUT = re.compile(r"Error in parsing event \((['\"][^*=!].*?)\) at line")


def is_musicxml(file: File) -> bool:
    return file.path.suffix.lower() != ".xml" or b"<score-" in file.data[:4000].replace(b"\0", b"")


def read_musicxml(file: File, hints: Hints) -> Reading:
    return _read(file, hints, "MusicXML", "musicxml", [_text(_unzipped(file))])


def read_kern(file: File, hints: Hints) -> Reading:
    text = _text(file)
    if "**kern" not in text:
        raise file.error("this is not Humdrum kern: no column is headed **kern")
    if "\n*-" not in text:
        raise file.error("this kern file is cut short: no line of *- ends it")
    # music21 moves a grace note to the very start unless a numbered bar line has come before it.
    barred = re.sub(r"(?m)^\*\*.*", lambda head: head[0] + "\n" + re.sub(r"[^\t]+", "=1", head[0]), text, count=1)
    return _read(file, hints, "Humdrum kern", "humdrum", [barred])


def read_abc(file: File, hints: Hints) -> Reading:
    tunes = [tune for tune in _ABC_TUNE.split(_text(file)) if re.search("(?m)^K:", tune)]
    if not tunes:
        raise file.error("this is not ABC: no tune has the line K: that gives its key")
    # The standard's default note length, which music21 takes only from a metre.
    tunes = [tune if re.search(r"(?m)^(L:|M: *[\dC])", tune) else "L:1/8\n" + tune for tune in tunes]
    return _read(file, hints, "ABC", "abc", [_ABC_VERSION + tune for tune in tunes])


def _text(file: File) -> str:
    if len(file.data) > MAX_BYTES:
        raise file.error(f"larger than the limit of {MAX_BYTES >> 20} MB for a score; split it")
    text = file.text().replace("\r\n", "\n")
    if metre := _HUGE_METRE.search(text):
        raise file.error("a number in this metre is over the limit of 999", text.count("\n", 0, metre.end()) + 1)
    return text


def _unzipped(file: File) -> File:
    if not file.data.startswith(b"PK"):
        return file
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            names = (name for name in archive.namelist() if not name.startswith(("META-INF", "__MACOSX")))
            with archive.open(next(name for name in names if name.endswith("xml"))) as score:
                return File(file.path, score.read(MAX_BYTES + 1))
    except Exception as error:  # zipfile passes on whatever a damaged archive provokes
        raise file.error("this archive holds no MusicXML, or is cut short; export it again") from error


def _read(file: File, hints: Hints, name: str, format: str, texts: list[str]) -> Reading:
    with pieces.extra("scores", file, name):
        from music21 import converter

    compositions = []
    for number, text in enumerate(texts, 1):
        try:
            with warnings.catch_warnings(action="ignore"), redirect_stderr(io.StringIO()) as complaints:
                score = converter.parseData(text, format=format)
                parts = list(_parts(score))
        except Exception as error:  # music21 passes on whatever a damaged score provokes
            place = f"tune {number} is" if len(texts) > 1 else "this is"
            raise file.error(f"{place} not well-formed {name} ({str(error)[:200]}); mend or export it again") from error
        if left_out := _LEFT_OUT.search(complaints.getvalue()):
            raise file.error(f"{left_out[1][:40]} cannot be read as one note, chord or rest; mend it")
        title = (score.metadata and score.metadata.bestTitle) or ""
        details = pieces.Details.among([title, *map("".join, _REMARK.findall(text))], title)
        line = voices.melody_among(parts)
        compositions.append(pieces.from_tones(file, hints, line, details, number if len(texts) > 1 else None))
    return pieces.reading(name, compositions)


def _parts(score: "Stream") -> Iterator[voices.Part]:  # type: ignore[type-arg]
    """As they sound, tied notes joined. Repeats are read once, as in sargam."""
    for part in score.recurse().getElementsByClass("Part"):
        part.toSoundingPitch(inPlace=True)
        tones: list[Tone] = []
        tied: dict[float, int] = {}  # where each pitch's last tone is
        for note in part.flatten().notes.getElementsNotOfClass("Harmony"):
            start, end = float(note.offset), float(note.offset + note.quarterLength)
            for pitch in (pitch.ps for pitch in note.pitches):
                if note.tie and note.tie.type != "start" and pitch in tied:
                    tones[tied[pitch]] = Tone(tones[tied[pitch]].start, end, pitch)
                else:
                    tied[pitch] = len(tones)
                    tones.append(Tone(start, end, pitch, GRACE * note.duration.isGrace))
        yield voices.Part(part.partName or "", tones, graces_marked=True)
