"""Python's collector of cycles, which costs much and finds little while a big thing is built."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def paused() -> Iterator[None]:
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def settle() -> None:
    """Search no more among what there is now, which is large and will stay."""
    gc.freeze()


def relax() -> None:
    """For a process of our own: search less often, and not at all on the way out."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
