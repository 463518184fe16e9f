"""The command line: it parses, calls the API and prints."""

import gc
import os
import sys

from raagbase.cli import commands


def main() -> None:
    # A load makes millions of small objects and no cycles; looking for cycles would take a third of its time.
    gc.set_threshold(1_000_000)
    # The server has the other cores, and idle BLAS threads spin.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    commands.cli(prog_name="raagbase")
