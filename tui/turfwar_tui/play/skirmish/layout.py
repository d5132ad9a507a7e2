"""How a window is shared out between the map, the side panel, the order of play and the log."""

from typing import NamedTuple

from turfwar_rules.street.grid import Grid
from turfwar_tui.widgets.scenery import LARGE, MEDIUM, SMALL, Zoom

_NARROW, _USUAL, _WIDEST = 24, 32, 46
"""Of the side panel. It is narrow only if that lets the whole width of the map in."""
_FIXED_ROWS = 4
"""The heading, the objective, the prompt and the key bar."""
_LOG_ROWS = 3
_WIDE_WINDOW = 120
"""From here on, a log of one row fewer holds as much."""
_CARD_ROWS = 5


class Layout(NamedTuple):
    zoom: Zoom
    sidebar: int
    """Its width."""
    cards: int
    """The rows for the order of play as cards. With none, it shares the objective's line."""
    table: int
    """The height of the map and the side panel."""


def lay_out(width: int, height: int, grid: Grid, banner: int) -> Layout:
    """The map is drawn as large as it fits whole, and the cards get their rows only if it can spare them."""
    room = max(1, height - _FIXED_ROWS - _LOG_ROWS - banner)
    squeezed = room + 1 if width >= _WIDE_WINDOW else room
    fitting = (
        zoom
        for zoom in (LARGE, MEDIUM)
        if zoom.columns * grid.width + _USUAL <= width and zoom.rows * grid.height <= squeezed
    )
    zoom = next(fitting, SMALL)
    across, down = zoom.columns * grid.width, zoom.rows * grid.height
    wanted = min(max(down, 20), 27) if zoom == SMALL else max(down, 20)
    cards = _CARD_ROWS if room - _CARD_ROWS >= wanted else 0
    table = max(down, min(room - cards, 24)) if zoom != SMALL else min(room - cards, max(down, 24))
    spare = width - across
    return Layout(zoom, min(_WIDEST, spare) if spare >= _NARROW else _USUAL, cards, table)
