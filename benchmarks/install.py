"""Times the README's first command as on a new machine, with empty caches. A part of benchmarks.speed; Linux only."""

import os
import subprocess
import time
from pathlib import Path

from benchmarks.timing import show

ROOT = Path(__file__).parents[1]


def _megabytes(folder):
    return int(subprocess.check_output(["du", "-sm", folder]).split()[0])


def install(folder, repeats):
    clone, cache, home = folder / "clone", folder / "cache", folder / "home"
    subprocess.run(["git", "clone", "-q", ROOT, clone], check=True)
    command = next(line for line in (clone / "README.md").read_text().splitlines() if line.endswith("raagbase run"))
    fresh = {"XDG_CACHE_HOME": str(cache), "RAAGBASE_HOME": str(home), "PIP_CACHE_DIR": str(folder / "pip")}
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")} | fresh
    rows = []
    try:
        for step in command.split(" && "):
            start = time.perf_counter()
            subprocess.run(step, shell=True, cwd=clone, env=environment, check=True, capture_output=True)
            rows.append([f"`{step}`", f"{time.perf_counter() - start:.0f} s"])
    finally:
        subprocess.run([clone / ".venv/bin/raagbase", "server", "stop"], env=environment, capture_output=True)
    places = {"the virtual environment": clone / ".venv", "Neo4j and GDS": cache / "raagbase", "the home": home}
    rows += [[name, f"{_megabytes(place)} MB"] for name, place in places.items()]
    show("The first install", rows, ["Step", "Takes"])
