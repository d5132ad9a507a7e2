"""Feeds one connection's input to its app, never faster than leaves time for everyone else."""

import asyncio
import time
from collections import deque
from contextlib import suppress
from itertools import pairwise

from textual import events
from textual.geometry import Size
from textual.message import Message

from turfwar_rules.host.allowance import Allowance
from turfwar_rules.host.clock import SystemClock
from turfwar_rules.host.limits import Limits
from turfwar_rules.host.notices import Told
from turfwar_tui.internals.remote import deliver, handle_at_once
from turfwar_tui.ssh.app import RemoteApp
from turfwar_tui.terminal.reader import InputReader

BACKLOG = 65_536
"""The most bytes that may wait to be read."""

_SLICE = 256
_BURST_SECONDS = 3
_SHARE_OF_A_CORE = 1 / 3


class Keyboard:
    def __init__(self, limits: Limits) -> None:
        self.size = Size(80, 24)
        self._limits = limits
        self._allowance = Allowance(
            SystemClock(), limits.keys_per_second, limits.keys_per_second * _BURST_SECONDS
        )
        self._waiting: deque[tuple[bytes, float]] = deque()
        """Slices of input, each with the time when it came: that tells typing from a paste."""
        self._waiting_bytes = 0
        self._arrived = asyncio.Event()
        self._reader = InputReader()
        self._too_large = self._told_too_large = False

    def receive(self, data: bytes) -> bool:
        """False if there is no room for it."""
        if self._waiting_bytes + len(data) > BACKLOG:
            return False
        now = time.monotonic()
        self._waiting.extend((data[start : start + _SLICE], now) for start in range(0, len(data), _SLICE))
        self._waiting_bytes += len(data)
        self._arrived.set()
        return True

    def resize(self, width: int, height: int) -> None:
        """A client that does not know its size says 0."""
        limits = self._limits
        self.size = Size(min(width or 80, limits.columns), min(height or 24, limits.rows))
        self._too_large = width > limits.columns or height > limits.rows
        self._arrived.set()

    async def serve(self, app: RemoteApp) -> None:
        """Until it is cancelled."""
        await app.started.wait()
        while True:
            await self._fit(app)
            if self._waiting:
                await self._read_on(app)
                continue
            self._arrived.clear()
            if (deadline := self._reader.deadline) is None:
                await self._arrived.wait()
                continue
            with suppress(TimeoutError):
                async with asyncio.timeout(deadline - time.monotonic()):
                    await self._arrived.wait()
            if not self._waiting:
                await self._hand_over_all(app, self._reader.expire(time.monotonic()))

    async def _fit(self, app: RemoteApp) -> None:
        if self._too_large and not self._told_too_large:
            self._told_too_large = True
            most = f"{self._limits.columns} columns and {self._limits.rows} rows"
            app.hear(Told("A very large window", f"This server draws at most {most}."))
        while app.size != self.size:
            await self._hand_over(app, events.Resize(self.size, self.size))
            # Laying a screen out again is costly, and happens after the event has been taken.
            await asyncio.sleep(0.1)

    async def _read_on(self, app: RemoteApp) -> None:
        data, arrived = self._waiting.popleft()
        self._waiting_bytes -= len(data)
        if found := self._reader.feed(data, arrived):
            await self._hand_over_all(app, found)
        else:
            await self._pay(len(data) / _SLICE)

    async def _hand_over_all(self, app: RemoteApp, found: list[Message]) -> None:
        for index, (event, following) in enumerate(pairwise([*found, None])):
            backlog = self._waiting_bytes + len(found) - index
            if isinstance(event, events.Key) and backlog > _SLICE and self._allowance.wait():
                self._waiting.clear()
                self._waiting_bytes, self._reader = 0, InputReader()
                rate = f"This server reads {self._limits.keys_per_second} keys a second"
                app.hear(Told("Too many keys at once", f"{rate}, so the rest were dropped."))
                return
            if event and not (
                isinstance(event, events.MouseMove) and isinstance(following, events.MouseMove)
            ):
                await self._hand_over(app, event)

    async def _hand_over(self, app: RemoteApp, event: Message) -> None:
        """Returns once the app has taken the event, so that a burst cannot keep the event loop."""
        if isinstance(event, events.Paste) and len(event.text) > self._limits.gang_kilobytes * 1000:
            most = f"This server takes pastes of up to {self._limits.gang_kilobytes} kB."
            app.hear(Told("Nothing was pasted", most))
            return
        outside = isinstance(event, events.MouseEvent) and not self.size.contains(event.x, event.y)
        if not (outside or (isinstance(event, events.Key) and await handle_at_once(app, event))):
            taken = asyncio.Event()
            deliver(app, event)
            app.call_later(taken.set)
            with suppress(TimeoutError):
                async with asyncio.timeout(10):
                    await taken.wait()
        # A key that opens a screen costs more than one that moves a cursor.
        effort, app.effort = app.effort, 0.0
        await self._pay(max(1, effort * self._limits.keys_per_second / _SHARE_OF_A_CORE))

    async def _pay(self, keys: float) -> None:
        self._allowance.spend(keys)
        await asyncio.sleep(self._allowance.wait(0))
