"""A screen of text to scroll through."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from textual.widget import Widget

from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.scroller import Scroller

_FAR = 10**9


class Reader(Page):
    def __init__(self, title: str, lines: Callable[[int], Sequence[Line]], *, at_end: bool = False) -> None:
        """`lines` gives the text for a width."""
        super().__init__()
        self._caption = title
        self.scroller = Scroller(lru_cache(maxsize=1)(lines))
        self.scroller.top = _FAR * at_end

    def widgets(self) -> Iterable[Widget]:
        yield self.scroller

    def heading(self) -> tuple[Line, Line]:
        return [Span(self._caption, "bold accent")], ""

    def controls(self) -> list[Control]:
        return [*self.scroller.controls(), *super().controls(), Control("confirm", "", self.close)]
