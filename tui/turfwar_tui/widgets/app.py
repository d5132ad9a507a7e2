"""All that a widget knows of the app and the screen around it."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from textual.screen import Screen

from turfwar_tui.drawing.brush import Changes
from turfwar_tui.drawing.look import Look


class WidgetScreen(Protocol):
    @property
    def laid_out(self) -> bool:
        """Whether each widget has the size that is meant for the present window."""


class WidgetApp(Protocol):
    look: Look

    def act(self, handler: Callable[[], object], source: Screen[Any]) -> None:
        """Does what a key or a click asks, says so if it cannot be done, and draws the result."""

    def repaint(self, changed: Mapping[Any, Changes]) -> None:
        """Shows the parts of some panels' rows that have changed."""

    def redraw_later(self, screen: Screen[Any]) -> None:
        """For a widget whose new size has a bearing on its neighbours."""
