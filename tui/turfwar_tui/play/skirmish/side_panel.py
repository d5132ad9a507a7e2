"""The panel beside the map: its parts, and under them the minimap."""

from functools import partial
from typing import TYPE_CHECKING

from turfwar_tui.drawing.lines import Line, Span, clipped
from turfwar_tui.drawing.look import side
from turfwar_tui.drawing.memo import Memo
from turfwar_tui.play.skirmish import side_layout
from turfwar_tui.player.keymap import Control
from turfwar_tui.widgets.minimap import Minimap
from turfwar_tui.widgets.panel import Panel

if TYPE_CHECKING:
    from turfwar_tui.play.skirmish.screen import AnySkirmishScreen

_ROWS_FOR_MINIMAP = 26
"""With fewer, it shows only when asked for."""


class SidePanel(Panel):
    def __init__(self, owner: "AnySkirmishScreen") -> None:
        super().__init__(self._lines, id="sidebar")
        self._owner = owner
        self._minimap = Minimap(owner.field, owner.position.buildings, owner.tap_to)
        self._minimap_wanted: bool | None = None
        self._edged_rows = Memo()

    def minimap_controls(self) -> list[Control]:
        return [Control("minimap", "map", self._toggle_minimap)] if self._owner.field.scrolls else []

    def _toggle_minimap(self) -> None:
        self._minimap_wanted = not self._minimap_shown

    @property
    def _minimap_shown(self) -> bool:
        roomy = self.room.height >= _ROWS_FOR_MINIMAP
        wanted = roomy if self._minimap_wanted is None else self._minimap_wanted
        return wanted and self._owner.field.scrolls

    def _lines(self, width: int, height: int) -> list[Line]:
        screen, inner = self._owner, width - 2 if width < 30 else width - 3
        small = self._draw_minimap(inner) if self._minimap_shown else []
        room, roster = height - len(small), screen.reading.roster(screen.mover, screen.tap_to)
        focus = screen.draw_focus(inner, tight=side_layout.is_tight(roster, inner, room))
        lines = side_layout.arrange(focus, self._risk(inner), roster, inner, room)[:room]
        kept, divider = self._edged_rows.of, self.look.marks["divider"]
        return [kept(y, _edged, line, divider, inner) for y, line in enumerate((*lines, *small))]

    def _risk(self, width: int) -> side_layout.Draw | None:
        screen = self._owner
        exposed = screen.reading.exposure(screen.mover, screen.destination(), screen.cursor)
        if not exposed:
            return None
        # The threats are the dearest thing to work out, and of no use in a position that is about to change.
        return side_layout.blank if screen.in_passing else partial(screen.reading.risk, exposed, width)

    def _draw_minimap(self, width: int) -> list[Line]:
        pieces = self._owner.position.pieces.values()
        marks = {cell: Span(token.letter, f"bold {side(token.seat)}") for _, cell, token in pieces}
        return self._minimap.lines(marks, width, 12)


def _edged(line: Line, divider: str, width: int) -> Line:
    return [Span(f"{divider} ", "border"), *clipped(line, width)]
