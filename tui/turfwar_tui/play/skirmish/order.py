"""A skirmish's order of play, on a screen of its own."""

from collections.abc import Callable, Iterable, Sequence

from textual.widget import Widget

from turfwar_tui.drawing.lines import Line
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.scroller import Scroller


class Order(Page):
    def __init__(self, heading: tuple[Line, Line], lines: Callable[[int], Sequence[Line]]) -> None:
        super().__init__()
        self._heading = heading
        self._text = Scroller(lines)

    def widgets(self) -> Iterable[Widget]:
        yield self._text

    def heading(self) -> tuple[Line, Line]:
        return self._heading

    def controls(self) -> list[Control]:
        return [*self._text.controls(), Control("order", "", self.close), *super().controls()]
