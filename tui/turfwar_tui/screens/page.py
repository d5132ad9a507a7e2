"""What every screen has: a heading, a key bar, and keys that come from one list of controls."""

import asyncio
from abc import abstractmethod
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from itertools import takewhile
from typing import Any, cast

from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset
from textual.screen import Screen
from textual.widget import Widget

from turfwar_themes import stylesheet
from turfwar_tui.drawing.lines import Line, Span, fit, joined, paragraphs, spans, spread, width_of
from turfwar_tui.drawing.look import Look
from turfwar_tui.internals.app import lay_out
from turfwar_tui.player.intent import controls_meant, why_nothing
from turfwar_tui.player.keymap import Control, Keymap
from turfwar_tui.screens.app import PageApp
from turfwar_tui.widgets.panel import Notice, Panel, redraw_all

SMALLEST = (80, 24)


class Page(Screen[None]):
    """A screen that is drawn from its own state.

    After each key or click, every panel is drawn again and sends only what changed. So a handler just
    changes the state; whatever changes it at another time (a timer, a worker) calls `redraw`.
    """

    DEFAULT_CSS = stylesheet("page")
    AUTO_FOCUS = ""
    STAYS_UNDER_GAMES = False
    """Whether a game opens over this page and returns to it. Other pages are closed first."""
    app: PageApp  # type: ignore[assignment]

    def __init__(self) -> None:
        super().__init__()
        self.ready = asyncio.Event()
        self.resizing = False
        """Whether the window has changed size since this screen last arranged its widgets."""
        self.heading_panel = Panel(self._draw_heading, id="heading", ground="panel")
        self.aside: list[Span] = []
        """The end of the heading, for what a covered screen must keep in view."""
        self._input_remark = ""
        self._handling_input = False
        self._key_bar = lru_cache(maxsize=16)(self._lay_out_keys)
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
        yield self.heading_panel
        yield from self.widgets()
        yield Panel(self.draw_keys, id="keys", ground="panel")

    def on_mount(self) -> None:
        self._panels = list(self.walk_children(Panel))
        self.ready.set()

    def redraw(self) -> None:
        if not self._handling_input:
            redraw_all(self._panels, self.app, self.laid_out)

    @contextmanager
    def handling_input(self) -> Iterator[None]:
        """Draws nothing meanwhile: a key can pass through several states, and only the last is seen."""
        self._input_remark = ""
        outer, self._handling_input = self._handling_input, True
        try:
            yield
        finally:
            self._handling_input = outer

    def selection_place(self) -> Offset:
        """Where the selection is in the window. With none, the top line is the place to read from."""
        for panel in self._panels:
            if (caret := panel.caret) and (corner := panel.corner_on(self)):
                return Offset(corner[0] + caret[0], corner[1] + caret[1])
        return Offset(0, 0)

    def on_screen_resume(self) -> None:
        if self.resizing:
            # A covered screen is not told of a resize.
            self.post_message(events.Resize(self.app.size, self.app.size))
        self.redraw()

    def spawn(self, work: Callable[[], Awaitable[None]], group: str) -> None:
        """Runs an async function until the screen closes, in place of any other of its group."""
        self.run_worker(cast(Any, work), group=group, exclusive=True)

    def press(self, key: str) -> None:
        keymap, controls = self.app.keymap, self.controls()
        meant = controls_meant(key, keymap, controls)
        for control in meant:
            control.run()
        if not meant:
            self.remark_on_input(why_nothing(key, keymap, controls))

    def has_use_for(self, key: str) -> bool:
        """Whether a key is this screen's, rather than left to mean what it does to the terminal."""
        return key in self.active_bindings or bool(self.app.keymap.find(key, self.controls()))

    def remark_on_input(self, remark: str) -> None:
        """Shown at the head of the key bar, until the next key or click."""
        self._input_remark = remark

    def _draw_heading(self, width: int, height: int) -> list[Line]:
        left, right = self.heading()
        return [[" ", *spread(left, [*spans(right), *self.aside] if self.aside else right, width - 2)]]

    def draw_keys(self, width: int, height: int) -> list[Line]:
        labels: dict[str, str] = {}
        for action, label, _ in self.controls():
            if label:
                labels.setdefault(action, label)
        return [self._key_bar(tuple(labels.items()), self._input_remark, self.app.keymap, width)]

    def _lay_out_keys(
        self, labels: tuple[tuple[str, str], ...], remark: str, keymap: Keymap, width: int
    ) -> Line:
        """As many controls as fit. Talk, help and the way out are the last to go."""
        shown: dict[str, list[Span]] = {}
        for action, label in labels:
            tap = partial(self.run_control, action)
            shown[action] = [Span(keymap.label(action), "bold accent", tap), Span(f" {label}", "", tap)]
        lead = [[Span(remark, "bold warn")]] if remark else []
        spare = [action for action in shown if action not in ("chat", "help", "back")]
        while spare and width_of(joined([*lead, *shown.values()], "  ")) > width - 1:
            del shown[spare.pop()]
        return spans([" ", *joined([*lead, *shown.values()], "  ")])

    def run_control(self, action: str) -> None:
        """For a click on a key's label. Of two controls for one action, the one with a label is meant."""
        controls = [control for control in self.controls() if control.action == action]
        if controls:
            min(controls, key=lambda control: not control.label).run()

    @property
    def is_current(self) -> bool:
        """Whether any of it shows. Textual counts the page under the top one even if that hides it."""
        stack = self.app.screen_stack
        above = takewhile(lambda screen: screen is not self, reversed(stack))
        return self in stack and all(screen.styles.background.a < 1 for screen in above)

    @property
    def laid_out(self) -> bool:
        """Whether each widget has the size that is meant for the present window."""
        return not (self.resizing or self.cramped) and self.outer_size in (self.app.size, (0, 0))

    @property
    def cramped(self) -> bool:
        width, height = self.app.size
        return width < SMALLEST[0] or height < SMALLEST[1]

    def on_resize(self) -> None:
        """Textual calls this after a subclass's own `on_resize`, which may set the sizes of widgets."""
        if self.cramped:
            if not self._cramped:
                self._cramped = Notice(self._draw_cramped, id="cramped")
                self.mount(self._cramped)
            return
        if self._cramped:
            self._cramped.remove()
            self._cramped = None
        if not self.laid_out:
            self.resizing = False
            lay_out(self)
            self.redraw()

    def _draw_cramped(self, width: int, height: int) -> list[Line]:
        size = "x".join(map(str, self.app.size))
        notice = f"This window is {size}. Make it at least {SMALLEST[0]}x{SMALLEST[1]} to go on."
        lines = paragraphs([[Span(notice, "bold")], "Nothing is lost. Ctrl+C quits."], width)
        return [*[""] * ((height - len(lines)) // 2), *(fit(line, width, "centre") for line in lines)]
