"""The command line: it parses, calls the API and prints."""

import gc
import os
import sys
import warnings

from raagbase.cli import commands


class _WithoutExtras:
    """What libraries import if they can, and no command uses. Pandas and pyarrow double the driver's start."""

    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if name in ("pandas", "pyarrow", "soupsieve"):
            raise ModuleNotFoundError(name=name)


def main() -> None:
    sys.meta_path.insert(0, _WithoutExtras)
    warnings.filterwarnings("ignore", "The soupsieve package")
    # A load makes millions of small objects and no cycles; looking for cycles would take a third of its time.
    gc.set_threshold(1_000_000)
    # An answer from the server should not wait long for a thread that is importing.
    sys.setswitchinterval(0.0005)
    # Idle BLAS threads spin, on cores that the server needs.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        commands.cli(prog_name="raagbase")
    finally:
        gc.freeze()  # the exit then skips a last collection
