"""Feeds one connection's input to its app, never faster than leaves time for everyone else."""

import asyncio
import codecs
from contextlib import suppress
from itertools import pairwise

from textual import events
from textual.geometry import Size

from turfwar_rules.core.text import printable_lines
from turfwar_tui.internals.remote import ESCAPE_DELAY, InputParser, deliver
from turfwar_tui.ssh.app import RemoteApp
from turfwar_tui.ssh.limits import Allowance, Limits
from turfwar_tui.ssh.notices import Told

BACKLOG = 65_536
"""The most bytes that may wait to be read."""

_SLICE = 256
_BURST_SECONDS = 3
_SHARE_OF_A_CORE = 1 / 3


class Keyboard:
    def __init__(self, limits: Limits) -> None:
        self.size = Size(80, 24)
        self._limits = limits
        self._allowance = Allowance(limits.keys_per_second, limits.keys_per_second * _BURST_SECONDS)
        self._waiting = bytearray()
        self._arrived = asyncio.Event()
        self._decode = codecs.getincrementaldecoder("utf-8")(errors="ignore").decode
        self._parser = InputParser()
        self._too_large = self._told_too_large = False

    def receive(self, data: bytes) -> bool:
        """False if there is no room for it."""
        if len(self._waiting) + len(data) > BACKLOG:
            return False
        self._waiting += data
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
            try:
                # A lone Escape is known only by the silence after it.
                async with asyncio.timeout(ESCAPE_DELAY * 1.1):
                    await self._arrived.wait()
            except TimeoutError:
                for event in self._parser.feed(""):
                    await self._hand_over(app, event)
                await self._arrived.wait()

    async def _fit(self, app: RemoteApp) -> None:
        if self._too_large and not self._told_too_large:
            self._told_too_large = True
            most = f"{self._limits.columns} columns and {self._limits.rows} rows"
            app.post_message(Told("A very large window", f"This server draws at most {most}."))
        while app.size != self.size:
            await self._hand_over(app, events.Resize(self.size, self.size))
            # Laying a screen out again is costly, and happens after the event has been taken.
            await asyncio.sleep(0.1)

    async def _read_on(self, app: RemoteApp) -> None:
        text = self._decode(bytes(self._waiting[:_SLICE]))
        del self._waiting[:_SLICE]
        found = self._parser.feed(text) if text else []
        if not found:
            await self._pay(1)
        for event, following in pairwise([*found, None]):
            if isinstance(event, events.Key) and len(self._waiting) > _SLICE and self._allowance.wait():
                self._waiting.clear()
                self._parser = InputParser()
                rate = f"This server reads {self._limits.keys_per_second} keys a second"
                app.post_message(Told("Too many keys at once", f"{rate}, so the rest were dropped."))
                return
            if event and not (
                isinstance(event, events.MouseMove) and isinstance(following, events.MouseMove)
            ):
                await self._hand_over(app, event)

    async def _hand_over(self, app: RemoteApp, event: events.Event) -> None:
        """Returns once the app has taken the event, so that a burst cannot keep the event loop."""
        if isinstance(event, events.Paste):
            if len(event.text) > self._limits.gang_kilobytes * 1000:
                most = f"This server takes pastes of up to {self._limits.gang_kilobytes} kB."
                app.post_message(Told("Nothing was pasted", most))
                return
            event.text = printable_lines(event.text)
        taken = asyncio.Event()
        if not isinstance(event, events.MouseEvent) or self.size.contains(event.x, event.y):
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
