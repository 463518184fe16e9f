"""Tells the user on stderr what a slow step is doing: a live bar on a terminal, plain lines elsewhere."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

QUIET_SECONDS = 1.5
_shown = threading.Lock()


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@contextmanager
def step(description: str, total: int | None = None) -> Iterator[Callable[[], None]]:
    """Show `description` once the block has proved slow. Yields a function that counts one of `total`."""
    finished = threading.Event()
    done = 0

    def advance() -> None:
        nonlocal done
        done += 1

    def show() -> None:
        if finished.wait(QUIET_SECONDS) or not _shown.acquire(blocking=False):
            return
        try:
            (_draw if sys.stderr.isatty() else _log)(description, total, lambda: done, finished)
        finally:
            _shown.release()

    watcher = threading.Thread(target=show, daemon=True)
    watcher.start()
    try:
        yield advance
    finally:
        finished.set()
        watcher.join()


def _log(description: str, total: int | None, done: Callable[[], int], finished: threading.Event) -> None:
    say(f"{description}...")
    while not finished.wait(15):
        say(f"{description}: {done():,} of {total:,}" if total else f"{description}...")


def _draw(description: str, total: int | None, done: Callable[[], int], finished: threading.Event) -> None:
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=total)
        while not finished.wait(0.1):
            bar.update(task, completed=done())
