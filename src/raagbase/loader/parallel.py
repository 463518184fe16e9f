"""Shares work among the cores once it has proved slow. A file may take a tenth of a millisecond, or a minute."""

import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from math import ceil
from pathlib import Path
from time import monotonic, sleep
from typing import TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

TRIAL_SECONDS = 0.2  # of work, from which the rest is judged; a batch for another process is about as long
WORTH_SECONDS = 3.0  # of work left; starting and stopping other processes takes about one
MOST_PROCESSES = 8


def starmap(function: Callable[[*Arguments], Result], work: Sequence[tuple[*Arguments]]) -> Iterator[Result]:
    """The results in order."""
    for at, arguments in enumerate(work):
        yield function(*arguments)
        if not at:
            start = monotonic()  # the first pays for imports, so it says little of the rest
        elif (spent := monotonic() - start) >= TRIAL_SECONDS and spent / at * (len(work) - at - 2) >= WORTH_SECONDS:
            yield from _shared(function, work[at + 1 :], batch=ceil(TRIAL_SECONDS * at / spent) or 1)
            return


def _shared(
    function: Callable[[*Arguments], Result], work: Sequence[tuple[*Arguments]], batch: int
) -> Iterator[Result]:
    from joblib import Parallel, cpu_count, delayed

    # joblib keeps its processes for the next call, unless their initializer gets other arguments.
    setup = {"initializer": _prepare, "initargs": (os.getpid(), dict(os.environ))}
    processes = Parallel(min(cpu_count(), MOST_PROCESSES), batch_size=batch, return_as="generator", **setup)
    yield from processes(delayed(function)(*arguments) for arguments in work)


def _prepare(parent: int, environment: dict[str, str]) -> None:
    os.environ.update(environment)
    sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115  (their progress bars would clash)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """A load that is killed must leave no process behind."""
    import psutil

    from raagbase.server import system

    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while system.is_alive(process):
            sleep(0.1)
    os._exit(1)
