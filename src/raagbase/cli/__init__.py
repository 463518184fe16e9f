"""The command line: it parses, calls the API and prints."""

import gc
import os

from raagbase.cli import commands, console


def main() -> None:
    # A load makes millions of small objects and no cycles; looking for cycles would take a third of its time.
    gc.set_threshold(1_000_000)
    # Idle threads of NumPy's BLAS then sleep. Otherwise they spin, on the cores that Neo4j needs.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    console.prepare_streams()
    console.bound_interruptions()
    try:
        commands.cli(prog_name="raagbase")
    finally:
        gc.freeze()  # the exit then skips a last collection
