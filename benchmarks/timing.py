"""Times whole commands, with their peak memory."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tabulate import tabulate

import raagbase

RAAGBASE = [str(Path(sys.executable).with_name("raagbase"))]
# A child's peak memory starts from its parent's, so a small parent stands between us and the command.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ), 0)
open(sys.argv[1], "w").write(f"{time.perf_counter() - start} {usage.ru_maxrss}")
sys.exit(os.waitstatus_to_exitcode(status))
"""


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float
    output: str

    @property
    def json(self):
        return json.loads(self.output)

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def once(command, environment=None):
    with tempfile.NamedTemporaryFile("r") as report:
        arguments = [sys.executable, "-S", "-c", _LAUNCHER, report.name, *map(str, command)]
        done = subprocess.run(arguments, capture_output=True, text=True, env=os.environ | (environment or {}))
        if done.returncode:
            raise SystemExit(f"{' '.join(map(str, command))[:300]} failed:\n{done.stderr}")
        seconds, peak = map(float, report.read().split())
    return Timing(seconds, peak / (1 << (20 if sys.platform == "darwin" else 10)), done.stdout)


def ours(*arguments):
    return once([*RAAGBASE, *arguments, "--json"])


def forget(corpus):
    if corpus in [c["corpus"] for c in raagbase.status().data["corpora"]]:
        raagbase.drop(corpus)


def first_run(path, corpus, *options):
    forget(corpus)
    return ours("run", path, "--corpus", corpus, *options)


def side_by_side(repeats, **contenders):
    """Takes turns, so that the machine's moods fall on all alike, and keeps each one's median."""
    runs = {name: [] for name in contenders}
    for _ in range(repeats):
        for name, contender in contenders.items():
            runs[name].append(contender())
    return {name: sorted(own, key=lambda timing: timing.seconds)[(len(own) - 1) // 2] for name, own in runs.items()}


def call(function, repeats=1):
    """The median time of a Python call in this process."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return Timing(statistics.median(times), 0, "")


@contextmanager
def own_server():
    """A benchmark never touches the user's server. Yields a scratch folder."""
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.pop("NEO4J_URI", None)
        os.environ["RAAGBASE_HOME"] = scratch
        try:
            yield Path(scratch)
        finally:
            raagbase.server_stop()


def show(title, rows, headers):
    print(f"\n## {title}\n\n{tabulate(rows, headers, 'github', disable_numparse=True)}", flush=True)
