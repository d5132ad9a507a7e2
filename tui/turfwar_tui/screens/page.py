"""What every screen has: a heading, a key bar, and keys that come from one list of controls."""

import asyncio
from abc import abstractmethod
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, cast

from textual.app import ComposeResult
from textual.screen import Screen
from textual.widget import Widget

from turfwar_themes import stylesheet
from turfwar_tui.drawing.lines import Line, Span, fit, joined, paragraphs, spread, width_of
from turfwar_tui.drawing.look import Look
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.app import PageApp
from turfwar_tui.widgets.panel import SMALLEST, Panel, is_cramped


class Page(Screen[None]):
    """A screen that is drawn from its own state.

    After each key or click, every panel is drawn again and sends only what changed. So a handler just
    changes the state; whatever changes it at another time (a timer, a worker) calls `redraw`.
    """

    DEFAULT_CSS = stylesheet("page")
    AUTO_FOCUS = ""
    app: PageApp  # type: ignore[assignment]

    def __init__(self) -> None:
        super().__init__()
        self.ready = asyncio.Event()
        self._panels: list[Panel] = []
        self._cramped: Panel | None = None

    @property
    def look(self) -> Look:
        return self.app.look

    @abstractmethod
    def widgets(self) -> Iterable[Widget]:
        """The widgets between the heading and the key bar."""

    @abstractmethod
    def heading(self) -> tuple[Line, Line]:
        """The left and the right of the top line."""

    def controls(self) -> list[Control]:
        """What can be done now, the most useful first. Where two share a key, the first has it."""
        return [Control("back", "back", self.close), Control("quit", "", self.close)]

    def close(self) -> None:
        if self.app.screen is self:
            self.app.pop_screen()

    def compose(self) -> ComposeResult:
        yield Panel(self._draw_heading, id="heading", ground="panel")
        yield from self.widgets()
        yield Panel(self.draw_keys, id="keys", ground="panel")

    def on_mount(self) -> None:
        self._panels = list(self.walk_children(Panel))
        self.ready.set()

    def redraw(self) -> None:
        for panel in self._panels:
            panel.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def spawn(self, work: Callable[[], Awaitable[None]], group: str) -> None:
        """Runs an async function until the screen closes, in place of any other of its group."""
        self.run_worker(cast(Any, work), group=group, exclusive=True)

    def press(self, key: str) -> None:
        if control := self.app.keymap.find(key, self.controls()):
            control.run()

    def _draw_heading(self, width: int, height: int) -> list[Line]:
        left, right = self.heading()
        return [[" ", *spread(left, right, width - 2)]]

    def draw_keys(self, width: int, height: int) -> list[Line]:
        """As many controls as fit. Help and the way out are the last to go."""
        shown: dict[str, list[Span]] = {}
        for control in self.controls():
            if control.label and control.action not in shown:
                key = Span(self.app.keymap.label(control.action), "bold accent", control)
                shown[control.action] = [key, Span(f" {control.label}", "", control)]
        spare = [action for action in shown if action not in ("help", "back")]
        while spare and width_of(joined(shown.values(), "  ")) > width - 1:
            del shown[spare.pop()]
        return [[" ", *joined(shown.values(), "  ")]]

    @property
    def cramped(self) -> bool:
        return is_cramped(self.app.size)

    def on_resize(self) -> None:
        if self.cramped and not self._cramped:
            self._cramped = Panel(self._draw_cramped, id="cramped")
            self.mount(self._cramped)
        elif self._cramped and not self.cramped:
            self._cramped.remove()
            self._cramped = None
            self.call_after_refresh(self.redraw)

    def _draw_cramped(self, width: int, height: int) -> list[Line]:
        size = "x".join(map(str, self.app.size))
        notice = f"This window is {size}. Make it at least {SMALLEST[0]}x{SMALLEST[1]} to go on."
        lines = paragraphs([[Span(notice, "bold")], "Nothing is lost. Ctrl+C quits."], width)
        return [*[""] * ((height - len(lines)) // 2), *(fit(line, width, "centre") for line in lines)]
