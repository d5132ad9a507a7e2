"""Hides the table while the keyboard changes hands."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from textual.widget import Widget

from turfwar_tui.drawing.lines import Line, Span, fit, framed
from turfwar_tui.drawing.look import side
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.panel import Panel

if TYPE_CHECKING:
    from turfwar_tui.play.screen import AnyGameScreen


class Handover(Page):
    def __init__(self, table: "AnyGameScreen", seat: int, take_over: Callable[[], object]) -> None:
        super().__init__()
        self._table = table
        self._seat = seat
        self._take_over = take_over

    def widgets(self) -> Iterable[Widget]:
        yield Panel(self._draw)

    def heading(self) -> tuple[Line, Line]:
        return self._table.heading()

    def controls(self) -> list[Control]:
        name = self._table.player(self._seat).text
        return [
            Control("confirm", f"I am {name}", self._accept),
            Control("quit", "leave", self.app.leave_game),
        ]

    def _accept(self) -> None:
        self.close()
        self._take_over()

    def _draw(self, width: int, height: int) -> list[Line]:
        words: list[Line] = [
            "",
            ["Pass the keyboard to ", *self._table.full_name(self._seat), "."],
            [Span("What comes next is secret. Everyone else, look away.", "dim")],
            "",
        ]
        card = [fit(line, 62, "centre") for line in words]
        box = framed(card, 64, self.look.marks["frame"], side(self._seat), tap=self._accept)
        lately = self._table.story.tail(self._table.now.step, 62, 6)
        lines: list[Line] = [*box, "", *(fit(line, 62) for line in lately)]
        return [*[""] * ((height - len(lines)) // 2), *(fit(line, width, "centre") for line in lines)]
