"""A melody laid out as lines of beats, in Latin, Devanagari or Bengali letters."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from raagbase.errors import unknown
from raagbase.music.melody import BEAT, GRACE, LINE_START, Melody
from raagbase.music.notes import LETTERS, PITCHES

NOTE, HOLD = "n", "-"
UNLINED = 16  # beats to a line, where the source has no lines
_LEFT_OVER = 4  # ticks that a beat can lose when it is divided by five or seven
_LONGEST = 255  # a longer note is stored as this

# Bhatkhande's signs: a line below for komal, a stroke above for tivra, a dot below or above for the octave.
_DEVANAGARI = dict(zip("SRGMPDN", (("स", "ा"), ("र", "े"), *((c, "") for c in "गमपध"), ("न", "ि")), strict=True))
_ALTERED = {**dict.fromkeys("rgdn", "\u0952"), "M": "\u0951"}
# Akarmatrik, as in Swarabitan: a letter for each swara, a hasanta for the lower octave and a ref for the upper.
_BENGALI = ("স", "ঋ", "র", "জ্ঞ", "গ", "ম", "হ্ম", "প", "দ", "ধ", "ণ", "ন")

SCRIPTS: Mapping[str, Sequence[str]] = {
    "latin": PITCHES,
    "devanagari": [
        f"{consonant}{below}{vowel}{above}{_ALTERED.get(letter, '')}"
        for below, above in (("\u093c", ""), ("", ""), ("", "\u0902"))
        for letter in LETTERS
        for consonant, vowel in [_DEVANAGARI[letter.upper()]]
    ],
    "bengali": [form.format(letter) for form in ("{}\u09cd", "{}", "র\u09cd{}") for letter in _BENGALI],
}


@dataclass(frozen=True, slots=True)
class Sign:
    """A note, or with no pitch, the hold of the note before."""

    text: str  # a grace note is in brackets
    pitch: int | None = None
    row: int | None = None  # its place in `Melody.rows`
    grace: bool = False
    foreign: bool = False


Beat = list[Sign]
Line = list[Beat]


def letters(script: str) -> Sequence[str]:
    """How the script writes each of the 36 pitches."""
    if script.casefold() not in SCRIPTS:
        raise unknown("script", script, SCRIPTS)
    return SCRIPTS[script.casefold()]


def lines(melody: Melody, script: str = "latin", foreign: Container[int] = ()) -> list[Line]:
    """`foreign` has the swaras to mark."""
    written, rows = letters(script), enumerate(melody.rows.tolist())

    def next_note() -> Sign:
        row, (pitch, marks, _) = next(rows)
        grace = bool(marks & GRACE)
        return Sign(f"({written[pitch]})" if grace else written[pitch], pitch, row, grace, pitch % 12 in foreign)

    return [[[Sign(HOLD) if sign == HOLD else next_note() for sign in beat] for beat in line] for line in shape(melody)]


def shape(melody: Melody) -> list[list[str]]:
    """Its lines of beats, each spelt with NOTE for the next note and HOLD for a hold."""
    beats: list[str] = []
    starts = {0}
    now = 0
    for marks, stored in zip(melody.packed[1::3], melody.packed[2::3], strict=True):
        ticks = stored - stored % BEAT if stored == _LONGEST else stored
        if 0 < (gap := -now % BEAT) <= _LEFT_OVER and not marks & GRACE and not 0 < ticks % BEAT <= gap:
            now += gap
        number = now // BEAT
        if number >= len(beats):
            beats += [HOLD] * (number - len(beats)) + [HOLD if now % BEAT else ""]
        if marks & LINE_START:
            starts.add(number)
        beats[number] += NOTE
        now += ticks
    beats += [HOLD] * ((now + BEAT - 1 - _LEFT_OVER) // BEAT - len(beats))
    breaks = _evened(sorted(starts), beats) if len(starts) > 1 else list(range(0, len(beats), UNLINED))
    return [beats[start:end] for start, end in zip(breaks, [*breaks[1:], len(beats)], strict=False)]


def _evened(starts: list[int], beats: Sequence[str]) -> list[int]:
    """A melody marks a line at its first new note. One that begins with holds gets them back, if lines are regular."""
    usual, lines_of_it = Counter(end - start for start, end in pairwise(starts)).most_common(1)[0]
    if 3 * lines_of_it < len(starts) or usual < 3:
        return starts
    result = [0]
    for marked in starts[1:]:
        due = result[-1] + usual
        held = due < marked and all(beat == HOLD for beat in beats[due:marked])
        result += range(due, marked + 1, usual) if held else [marked]
    return result


def places(laid_out: Sequence[Line]) -> dict[int, tuple[int, int]]:
    """For each row of the melody, its line and its beat in that line, counting from 1."""
    return {
        sign.row: (line_number, beat_number)
        for line_number, line in enumerate(laid_out, 1)
        for beat_number, beat in enumerate(line, 1)
        for sign in beat
        if sign.row is not None
    }
