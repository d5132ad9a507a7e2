"""A table's clock in the heading of its screen."""

from collections.abc import Callable
from functools import partial
from math import inf

from turfwar_rules.host import wording
from turfwar_rules.host.club_table import ClubTable
from turfwar_rules.host.game_clock import GameClock
from turfwar_rules.storage.terms import HOUR, MINUTE
from turfwar_tui.drawing.lines import Line, Span, spans
from turfwar_tui.screens.app import PageApp
from turfwar_tui.screens.page import Page

_SHORT_OF_TIME = 30
_MARGIN = 0.02
"""So that a timer which rings a little early still finds the next second."""
_MOST_FACES = 3
"""With more sides, the heading has room only for the player's own clock and the one that runs."""


class ClockFace:
    def __init__(self, app: PageApp, table: ClubTable, clock: GameClock, own: tuple[int, ...]) -> None:
        self._app, self._table, self._clock, self._own = app, table, clock, own
        self._call_off: Callable[[], object] = lambda: None

    def of(self, seat: int) -> Line:
        """In a slow game everyone else has all their time, so only the running clock is shown."""
        table, clock = self._table, self._clock
        running = seat == clock.seat and not clock.held_for
        shown = clock.timing.pace == "live" and (len(table.owners) <= _MOST_FACES or seat in self._own)
        if seat not in table.people or not (running or shown):
            return []
        left = clock.left(seat)
        tone = "bad" if left <= _SHORT_OF_TIME else "warn"
        return [" ", Span(f"[{wording.countdown(left)}]", f"bold {tone}" if running else "dim")]

    def show_on_covering_page(self) -> None:
        """The help, the log and the settings hide the table, but do not stop the player's own time."""
        seat = self._clock.seat
        is_running = seat in self._own and self._clock.timing.pace == "live" and not self._clock.held_for
        aside = spans(["  Your move", *spans(self.of(seat))]) if seat is not None and is_running else []
        for page in self._app.screen_stack:
            if isinstance(page, Page) and page.is_current and page.aside != aside:
                page.aside = aside
                page.heading_panel.redraw()

    def tick(self, draw: Callable[[], object]) -> None:
        """Calls `draw` whenever what it shows changes by itself, which is once a second at most."""
        self.stop()
        if (wait := self._next_change()) is not None:
            self._call_off = self._app.after(wait + _MARGIN, partial(self._ticked, draw))

    def _ticked(self, draw: Callable[[], object]) -> None:
        draw()
        self.tick(draw)

    def stop(self) -> None:
        self._call_off()

    def _next_change(self) -> float | None:
        clock = self._clock
        if clock.seat is None or clock.held_for == inf:
            return None
        left = clock.left(clock.seat)
        unit = MINUTE if left > HOUR else 1
        return clock.held_for or left % unit or unit
