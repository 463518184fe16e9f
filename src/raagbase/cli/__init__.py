"""The command line: it parses, calls the API and prints."""

import gc
import os

from raagbase.cli import commands, console
from raagbase.garbage import seldom_collected


@seldom_collected()
def main() -> None:
    # Idle threads of NumPy's BLAS then sleep. Otherwise they spin, on the cores that Neo4j needs.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    console.prepare_streams()
    console.bound_interruptions()
    try:
        commands.cli(prog_name="raagbase")
    finally:
        gc.freeze()  # the exit then skips a last collection
