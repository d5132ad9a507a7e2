"""Text that is longer than its window."""

from collections.abc import Callable, Sequence
from functools import partial

from turfwar_tui.drawing.lines import Line, Span, fit
from turfwar_tui.player.keymap import Control
from turfwar_tui.widgets.panel import Panel


class Scroller(Panel):
    def __init__(
        self, lines: Callable[[int], Sequence[Line]], *, id: str | None = None, ground: str = "background"
    ) -> None:
        """`lines` gives the whole text for a width."""
        super().__init__(self._window, id=id, ground=ground, on_wheel=lambda by: self.slide(3 * by))
        self.top = 0
        self._all = lines

    def slide(self, by: int) -> None:
        self.top += by

    def controls(self) -> list[Control]:
        page = max(1, self.size.height - 1)
        moves = {"up": -1, "down": 1, "page_up": -page, "page_down": page, "pass": page}
        return [
            Control(action, "scroll" if action == "down" else "", partial(self.slide, by))
            for action, by in moves.items()
        ]

    def _window(self, width: int, height: int) -> list[Line]:
        lines, marks = self._all(width - 3), self.look.marks
        self.top = max(0, min(self.top, len(lines) - height))
        shown: list[Line] = [[" ", *fit(line, width - 2)] for line in lines[self.top : self.top + height]]
        if self.top:
            shown[0] = [*shown[0], Span(marks["above"], "accent", partial(self.slide, 1 - height))]
        if self.top + height < len(lines):
            shown[-1] = [*shown[-1], Span(marks["below"], "accent", partial(self.slide, height - 1))]
        return shown
