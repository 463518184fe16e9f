"""Work on a whole corpus makes millions of objects and few cycles. Seeking them would take over a tenth of its time."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

THRESHOLD = 1_000_000  # new objects between collections


@contextmanager
def seldom_collected() -> Iterator[None]:
    """The caller's setting comes back afterwards. Of calls that overlap, only the first changes it."""
    before = gc.get_threshold()[0]
    if eager := 0 < before < THRESHOLD:
        gc.set_threshold(THRESHOLD)
    try:
        yield
    finally:
        if eager:
            gc.set_threshold(before)
