"""Keeps Python's garbage collector from stopping every player more often than it must."""

import asyncio
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_NEVER = 1_000_000_000
_GROWTH = 1.5


@contextmanager
def sparing_collector() -> Iterator[None]:
    """A full collection walks every app. This runs one only when memory has grown by half since the last.

    Python's own rule counts the objects that lived a while, though most of those are long gone.
    """
    loop, thresholds = asyncio.get_running_loop(), gc.get_threshold()
    limit = sys.getallocatedblocks() * _GROWTH

    def collect_if_grown() -> None:
        nonlocal limit
        if sys.getallocatedblocks() > limit:
            gc.collect()
            limit = sys.getallocatedblocks() * _GROWTH

    def after_collection(phase: str, about: dict[str, int]) -> None:
        if phase == "stop" and about["generation"] == 1:
            loop.call_soon_threadsafe(collect_if_grown)

    gc.freeze()
    gc.set_threshold(5_000, 2, _NEVER)
    gc.callbacks.append(after_collection)
    try:
        yield
    finally:
        gc.callbacks.remove(after_collection)
        gc.set_threshold(*thresholds)
        gc.unfreeze()
