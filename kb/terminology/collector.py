"""Python's cycle collector walks every tuple made so far, which doubles the time to make a few million."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def paused_collector() -> Iterator[None]:
    # Only the thread that found it on turns it off, or another could leave it off for good.
    if was_on := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
