"""Times each reader and each other command, through the command line and through Python. A part of benchmarks.speed."""

from functools import partial

import raagbase
from benchmarks import inputs
from benchmarks.timing import RAAGBASE, call, first_run, once, ours, show

SIZES = (116, 1_900, 19_000)
SEED = 7  # the other parts, on which the code was profiled, use 0
# How to write each format, and the most compositions for which that makes sense.
FORMATS = {
    "count table": ("counts.csv", inputs.count_table, 19_000),
    "xlsx": ("counts.xlsx", inputs.workbook, 19_000),
    "sequence table": ("songs.csv", inputs.sequence_table, 19_000),
    "sargam text": ("text", inputs.text_folder, 19_000),
    "Swarlipi XML": ("xml", inputs.xml_folder, 19_000),
    "Gitabitan": ("gitabitan", inputs.gitabitan_folder, 19_000),
    "MIDI": ("midi", inputs.midi_folder, 19_000),
    "pitch tracks of a minute": ("tracks", inputs.track_folder, 1_900),
}


def _both(arguments, function):
    """The command's time and memory, and the time of the call with what the command would print."""
    return f"{once([*RAAGBASE, *arguments])} ({call(lambda: str(function())).seconds:.2f} s)"


def _table(title, columns):
    names = dict.fromkeys(name for column in columns for name in column)
    rows = [[name, *(column.get(name, "") for column in columns)] for name in names]
    show(f"{title}; the Python call is in brackets", rows, ["", *(f"{size:,}" for size in SIZES)])


def _reading(folder, size):
    songs, times = inputs.resampled(size, SEED), {}
    for name, (file, write, most) in FORMATS.items():
        if size <= most:
            path = write(folder / f"{size}-{file}", songs)
            times[name] = _both(["check", path], partial(raagbase.check, path))
    table = folder / f"{size}-songs.csv"
    times["sequence table, `--sa auto`"] = _both(
        ["check", table, "--sa", "auto"], partial(raagbase.check, table, sa="auto")
    )
    if size == SIZES[0]:  # a recording is transcribed only once, so each side gets its own
        one, other = (inputs.recording_folder(folder / f"sung-{seed}", songs, seed) for seed in (1, 2))
        times["recordings of a minute"] = _both(["check", one], partial(raagbase.check, other))
    return times


def readers(folder, repeats):
    _table("`check`", [_reading(folder, size) for size in SIZES])


def _asking(folder, size):
    songs = inputs.resampled(size, SEED)
    table, files = inputs.sequence_table(folder / f"{size}.csv", songs), inputs.text_folder(folder / str(size), songs)
    # Some commands store their answers, so the command line and Python each get a corpus of their own.
    for corpus in ("command", "call"):
        first_run(table, corpus)
    times = {}

    def time(name, *words, function=None, options=()):
        work = partial(function or getattr(raagbase, name), *words, corpus="call")
        times[f"`{' '.join([name, *words])}`"] = _both([*name.split(), *words, *options, "--corpus", "command"], work)

    for name in ("cluster", "bridges", "compare", "purify", "overlap", "variants"):
        time(name)
    for words in (["show", "c7"], ["raag", "Bihag"], ["raag"], ["compare", "Yaman", "Bihag"], ["find", "G m d P"]):
        time(*words)
    time("identify --evaluate", function=raagbase.evaluate)
    for name in ("report", "export", "backup"):
        output = folder / f"{name}-{size}{'.html' * (name == 'report')}"
        time(name, function=partial(getattr(raagbase, name), output), options=["-o", output])
    time("restore", function=partial(raagbase.restore, output, force=True), options=[output, "--force"])

    def after_a_change(run, notes):
        (files / "c0.txt").write_text(f"Spelling: common\nS R G m P D N S' N D P m G R {notes}\n")
        return run()

    first_run(files, "command")
    command = after_a_change(partial(ours, "run", "--corpus", "command"), "S")
    called = after_a_change(partial(call, partial(raagbase.run, corpus="command")), "G")
    return times | {"`run` on sargam files, one changed": f"{command} ({called.seconds:.2f} s)"}


def commands(folder, repeats):
    _table("Other commands", [_asking(folder, size) for size in SIZES])
