"""Tells the user on stderr what a slow step is doing: a live bar on a terminal, plain lines elsewhere."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import inf
from time import monotonic
from typing import TextIO

QUIET_SECONDS = 1.5  # of work, in one step or in several that follow closely
BRIEF_SECONDS = 0.3  # a step shorter than this is never shown
PAUSE_SECONDS = 1.0
REPEAT_SECONDS = 15.0  # between the lines of a log
_shown = threading.Lock()


@dataclass
class _Streak:
    """Steps with no pause between them."""

    start: float = 0
    end: float = -inf

    def patience(self) -> float:
        """How long a step that begins now stays unseen."""
        now = monotonic()
        self.start, self.end = now if now - self.end > PAUSE_SECONDS else self.start, now
        return max(self.start + QUIET_SECONDS - now, BRIEF_SECONDS)


@dataclass(eq=False)
class _Step:
    description: str
    total: int | None
    stream: TextIO  # stderr as the step found it: a reader may redirect it meanwhile
    done: int = 0
    slow: bool = False
    logged: float = -inf
    finished: threading.Event = field(default_factory=threading.Event)

    def advance(self) -> None:
        self.done += 1

    def is_innermost(self) -> bool:
        """Of the steps that have proved slow."""
        return next((other for other in reversed(_under_way.copy()) if other.slow), None) is self

    def stays_shown(self) -> bool:
        return not self.finished.wait(0.1) and self.is_innermost()


_streak = _Streak()
_under_way: list[_Step] = []


def say(message: str, stream: TextIO | None = None) -> None:
    print(message, file=stream or sys.stderr, flush=True)


@contextmanager
def step(description: str, total: int | None = None) -> Iterator[Callable[[], None]]:
    """Show `description` once the work has proved slow. Yields a function that counts one of `total`."""
    own = _Step(description, total, sys.stderr)
    watcher = threading.Thread(target=_watch, args=(own, _streak.patience()), daemon=True)
    _under_way.append(own)
    watcher.start()
    try:
        yield own.advance
    finally:
        _streak.end = monotonic()
        _under_way.remove(own)
        own.finished.set()
        watcher.join()


def _watch(own: _Step, patience: float) -> None:
    """A step gives way to a slow one within it, and comes back afterwards."""
    while not own.finished.wait(BRIEF_SECONDS if own.slow else patience):
        own.slow = True
        # Never wait long for the line: the step may end meanwhile, and its end waits for this thread.
        if own.is_innermost() and _shown.acquire(timeout=0.15):
            try:
                (_draw if own.stream.isatty() else _log)(own)
            finally:
                _shown.release()


def _log(own: _Step) -> None:
    while own.stays_shown():
        if monotonic() - own.logged >= REPEAT_SECONDS:
            own.logged = monotonic()
            say(own.description + (f": {own.done:,} of {own.total:,}" if own.done and own.total else "..."), own.stream)


def _draw(own: _Step) -> None:
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
    )
    with progress.Progress(*columns, console=Console(file=own.stream), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(own.description, total=own.total, completed=own.done)
        while own.stays_shown():
            bar.update(task, completed=own.done)
