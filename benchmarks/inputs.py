"""Real corpora, and seeded inputs of any size made from them."""

import csv
import os
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks import singing
from raagbase.loader import sample
from raagbase.loader.catalogue import read_catalogue
from raagbase.loader.gather import gather
from raagbase.model.contours import HOP
from raagbase.music import notes
from raagbase.music.composition import Composition
from raagbase.music.melody import GRACE, Melody
from raagbase.views import midi

DATA = Path(os.environ.get("RAAGBASE_DATA") or Path(__file__).parents[2] / "shared" / "data")
PAPER = DATA / "raagbase" / "Bhatkhande-Dataset.csv"
SANGEET = DATA / "sangeet" / "xml"
GITABITAN = DATA / "gitabitan"
CARNATIC = DATA / "carnatic-counts.csv"
MAKAM = DATA / "makam-scores.csv"
SMALL = DATA / "small"


@cache
def read(path):
    found = gather([path], {})
    if found.bad:
        raise SystemExit(f"{next(iter(found.bad.values()))} Set RAAGBASE_DATA; see docs/development.md.")
    return found.compositions


def gitabitan(name):
    """The set `main`, `rare` or `compound`."""
    with (GITABITAN / "benchmark.csv").open(encoding="utf-8") as file:
        ids = {row["id"] for row in csv.DictReader(file) if row["set"] == name}
    return [c for c in read(GITABITAN) if c.id in ids]


def resampled(size, seed=0):
    """Each is pieced together from passages of three real songs in one raag, with 2% of its notes changed."""
    random = np.random.default_rng(seed)
    songs = [c for c in read(GITABITAN) if c.raag in read_catalogue().raags]
    tunes = [c.melody.rows[c.melody.rows[:, 1] & GRACE == 0, 0] for c in songs]
    peers = {c.raag: [at for at, other in enumerate(songs) if other.raag == c.raag] for c in songs}
    result = []
    for number in range(size):
        first = random.integers(len(songs))
        passages = [tunes[first][: random.integers(60, 140)]]
        for at in random.choice(peers[songs[first].raag], 2):
            passages.append(tunes[at][random.integers(max(len(tunes[at]) - 40, 1)) :][:40])
        pitches = np.concatenate(passages)
        pitches = np.where(random.random(len(pitches)) < 0.02, random.permutation(pitches), pitches)
        melody = Melody(np.c_[pitches, 0 * pitches, 0 * pitches + 24].astype(np.uint8).tobytes())
        raag = songs[first].raag
        result.append(Composition.of(f"c{number}", melody, title=f"Song {number}", label=raag, raags=(raag,)))
    return result


def resampled_counts(size, seed=0):
    """Each has as many notes as a real song, drawn afresh from that song's proportions."""
    random = np.random.default_rng(seed)
    songs = [c for c in read(GITABITAN) if c.raag in read_catalogue().raags]
    chosen = [songs[at] for at in random.integers(len(songs), size=size)]
    drawn = (random.multinomial(sum(c.counts), np.array(c.counts) / sum(c.counts)).tolist() for c in chosen)
    return [Composition.of(f"c{n}", own, label=c.raag) for n, (c, own) in enumerate(zip(chosen, drawn, strict=True))]


def count_table(path, compositions):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(
            [["id", *notes.LETTERS, "raag"], *([c.id, *c.counts, c.label] for c in compositions)]
        )
    return path


def sequence_table(path, compositions):
    path.write_text(sample.as_table(compositions), "utf-8")
    return path


def workbook(path, compositions):
    import openpyxl

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in (["id", *notes.LETTERS, "raag"], *([c.id, *c.counts, c.label] for c in compositions)):
        sheet.append(row)
    book.save(path)
    return path


def _swarlipi(composition, lower, upper):
    marks = (lower, "", upper)
    return [notes.SPELLINGS["swarlipi"][p % 12] + marks[p // 12] for p in composition.melody.rows[:, 0].tolist()]


def text_folder(folder, compositions):
    folder.mkdir(parents=True)
    for c in compositions:
        words = c.melody.sargam().split()
        lines = (" ".join(words[at : at + 16]) + " |\nmora piya ghar aaye" for at in range(0, len(words), 16))
        (folder / f"{c.id}.txt").write_text(f"Raag: {c.label}\nSpelling: common\n\n" + "\n".join(lines) + "\n", "utf-8")
    return folder


def xml_folder(folder, compositions):
    folder.mkdir(parents=True)
    for c in compositions:
        words = _swarlipi(c, "l", "u")
        cells = "".join(
            f"<COL><CONTENT>{' '.join(words[at : at + 4])}</CONTENT></COL>" for at in range(0, len(words), 4)
        )
        text = (
            f"<swarlipi><RAAG><RAAG_NAME>{c.label}</RAAG_NAME></RAAG><SHEET><LINE>{cells}</LINE></SHEET></swarlipi>\n"
        )
        (folder / f"{c.id}.xml").write_text(text, "utf-8")
    return folder


def gitabitan_folder(folder, compositions):
    (folder / "notation").mkdir(parents=True)
    metadata = "".join(f"{c.id},{c.title},{c.label}\n" for c in compositions)
    (folder / "metadata.csv").write_text("id,name,raag\n" + metadata, "utf-8")
    for c in compositions:
        rows = "".join(f",,{word},,,1,,\n" for word in _swarlipi(c, ".", "'"))
        (folder / "notation" / f"{c.id}.csv").write_text("misc,onote,note,meed,words,noteCount,slurOK,countOK\n" + rows)
    return folder


def midi_folder(folder, compositions):
    folder.mkdir(parents=True)
    for c in compositions:
        midi.write(c, folder / f"{c.id}.mid")
    return folder


def track_folder(folder, compositions):
    """As CREPE writes them: a row every 10 ms, and no Sa."""
    folder.mkdir(parents=True)
    random = np.random.default_rng(0)
    for c in compositions:
        hertz = np.nan_to_num(146.8 * 2 ** (singing.contour(c.melody, random) / 12))
        rows = np.c_[HOP * np.arange(len(hertz)), hertz, 0.9 * (hertz > 0)]
        np.savetxt(folder / f"{c.id}.csv", rows, "%.3f", ",", header="time,frequency,confidence", comments="")
    return folder


def recording_folder(folder, compositions, seed):
    folder.mkdir(parents=True)
    random = np.random.default_rng(seed)
    for c in compositions:
        singing.save(folder / f"{c.id}.wav", singing.performance(c.melody, 146.8, random))
    return folder
