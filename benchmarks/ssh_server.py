"""The server that `benchmarks.ssh` measures: the real one, with the real app or with a bare one.

Either app heads its next paint after a key with a mark, so that the client can tell that paint from the
others, which show an opponent's moves.
"""

import asyncio
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.widgets import Label

from turfwar_rules.host.limits import Limits
from turfwar_rules.host.places import Visitor
from turfwar_tui.internals.app import QuietApp
from turfwar_tui.internals.remote import isolate
from turfwar_tui.ssh.app import RemoteApp
from turfwar_tui.ssh.server import Server


class Marks:
    """A mark holds the number of keys taken, and whether the player is being asked something."""

    def __init__(self, driver: partial[Any]) -> None:
        self._send: Callable[[str], object] = driver.keywords["send"]
        self.driver = partial(driver, send=self.write)
        self.keys = 0
        self._due = ""

    def took_key(self, asked: bool) -> None:
        self.keys += 1
        self._due = f"\0{self.keys} {asked:d}\0"

    def write(self, drawing: str) -> None:
        if "\x1b[" in drawing:
            drawing, self._due = self._due + drawing, ""
        self._send(drawing)


class Marked(RemoteApp):
    def __init__(self, *arguments: Any) -> None:
        self.marks = Marks(arguments[-1])
        super().__init__(*arguments[:-1], self.marks.driver)

    def repaint(self, *change: Any) -> None:
        self.repainted = True
        super().repaint(*change)

    async def on_event(self, event: events.Event) -> None:
        self.repainted = False
        await super().on_event(event)
        if isinstance(event, events.Key):
            self.marks.took_key(bool(getattr(self.screen, "question", None)))
            if not self.repainted:
                # A key that changes nothing, such as Tab with one choice, is over once it is handled.
                self.marks.write("\x1b[m")


class Bare(QuietApp):
    """One label, and what a session needs of an app."""

    wants_mouse, successor, parting, effort = True, None, "", 0.0

    def __init__(
        self, accounts: Any, person: Any, address: str, display: Any, executor: Any, driver: Any
    ) -> None:
        self.marks = Marks(driver)
        super().__init__(self.marks.driver)
        isolate(self)
        self.visitor = Visitor(person, address, lambda notice: None)
        self.started = asyncio.Event()

    def crashed(self, error: Exception) -> str:
        raise error

    def compose(self) -> ComposeResult:
        yield Label("esc menu")

    def on_ready(self) -> None:
        self.started.set()

    def on_key(self) -> None:
        self.marks.took_key(False)
        self.query_one(Label).update(str(self.marks.keys))


if __name__ == "__main__":
    server = Server(Path(sys.argv[1]), Limits(connections=1000, per_loopback=1000))
    server.app_type = Bare if sys.argv[2] == "bare" else Marked
    asyncio.run(server.run(["127.0.0.1"], 0, partial(print, flush=True)))
