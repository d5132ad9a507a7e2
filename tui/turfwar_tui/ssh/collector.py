"""Keeps Python's garbage collector from stopping every player more often than it must."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from turfwar_rules.host.clock import Clock, Timer

LULL_SECONDS = 0.25
FEWEST = 100_000
"""Objects. A smaller heap counts as this large."""
WANTED, OVERDUE = 0.25, 2.0
"""How much the heap has grown since the last collection, as a share of what that one left."""


class Collector:
    """Play leaves no garbage in cycles, but closed screens and finished apps do.

    Finding them walks every app, so it waits for a lull in the typing unless it is overdue.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._live = FEWEST
        self._typed = -inf
        self._timer: Timer | None = None

    @contextmanager
    def in_charge(self) -> Iterator[None]:
        """In place of Python's own schedule, for the whole process."""
        gc.freeze()
        gc.disable()
        try:
            yield
        finally:
            gc.enable()
            gc.unfreeze()

    def hear_typing(self) -> None:
        self._typed = self._clock.monotonic()
        self.check()

    def check(self) -> None:
        """For whenever more may have been allocated. It runs no timer until a collection is wanted."""
        if not self._timer and self._growth >= WANTED:
            self._timer = self._clock.later(0, self._collect_or_wait)

    @property
    def _growth(self) -> float:
        return gc.get_count()[0] / self._live

    def _collect_or_wait(self) -> None:
        if self._growth < OVERDUE and self._clock.monotonic() - self._typed < LULL_SECONDS:
            self._timer = self._clock.later(LULL_SECONDS, self._collect_or_wait)
            return
        gc.collect()
        self._live, self._timer = max(FEWEST, len(gc.get_objects())), None
