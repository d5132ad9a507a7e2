"""The host's only source of time, so that a test can pass in a clock that it moves by hand."""

import asyncio
import time
from collections.abc import Callable
from contextvars import Context
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float:
        """Seconds since 1970, for what is stored or shown. It can jump."""

    def monotonic(self) -> float:
        """Seconds since some start, for measuring. It never goes back."""

    def later(self, seconds: float, run: Callable[[], object]) -> Timer: ...


class SystemClock:
    """Its timers run on the event loop."""

    def now(self) -> float:
        return time.time()

    def monotonic(self) -> float:
        return time.monotonic()

    def later(self, seconds: float, run: Callable[[], object]) -> Timer:
        # The caller's context names its app, and would keep that alive.
        return asyncio.get_running_loop().call_later(seconds, run, context=Context())


async def sleep(clock: Clock, seconds: float) -> None:
    rung = asyncio.Event()
    timer = clock.later(seconds, rung.set)
    try:
        await rung.wait()
    finally:
        timer.cancel()
