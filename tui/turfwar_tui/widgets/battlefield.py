"""The map of a skirmish: terrain, whatever the game paints over it, a cursor and a camera."""

from collections.abc import Callable
from typing import Any

from turfwar_rules.street.maps import StreetMap
from turfwar_tui.drawing.lines import Line
from turfwar_tui.widgets.canvas import Canvas, by_cell
from turfwar_tui.widgets.panel import Panel
from turfwar_tui.widgets.scenery import SMALL, scenery

_MARGIN = 2
"""The camera moves when the cursor comes this close to the edge of the view."""


class Battlefield(Panel):
    def __init__(
        self,
        street: StreetMap,
        kind_of: Callable[[int], str],
        paint: Callable[[Canvas], Canvas],
        *,
        on_tap: Callable[[int], object],
        on_hover: Callable[[int], object],
    ) -> None:
        """`kind_of` names the glyph set's tile for a cell.

        `paint` is given the bare street, and returns the frame on a copy. Mouse handlers are given a cell.
        """
        super().__init__(self._lines, on_tap=on_tap, on_hover=on_hover, on_wheel=self._pan)
        self.street = street
        self.grid = street.grid
        self.cursor = self.grid.cell(self.grid.width // 2, self.grid.height // 2)
        self.show_cursor = True
        self.zoom = SMALL
        self._kind_of, self._paint = kind_of, paint
        self._bare: Canvas | None = None
        self._corner = (0, 0)
        self._wanted: list[int] = []

    @property
    def _street(self) -> Canvas:
        if self._bare is None or self._bare.look is not self.look or self._bare.zoom != self.zoom:
            tiles = by_cell(scenery(self.look, self.street, self._kind_of, self.zoom))
            self._bare = Canvas(self.look, self.grid, self.zoom, tiles)
        return self._bare

    @property
    def window(self) -> tuple[range, range]:
        """The columns and rows of the map that are in view."""
        (left, top), (width, height) = self._corner, self._in_view
        return range(left, left + width), range(top, top + height)

    @property
    def scrolls(self) -> bool:
        return self._in_view != (self.grid.width, self.grid.height)

    @property
    def _in_view(self) -> tuple[int, int]:
        width, height = self.room
        grid, (columns, rows) = self.grid, self.zoom
        return min(grid.width, width // columns), min(grid.height, height // rows)

    @property
    def _inset(self) -> tuple[int, int]:
        (width, height), (across, down) = self.room, self._in_view
        return (width - across * self.zoom.columns) // 2, (height - down * self.zoom.rows) // 2

    def fits(self, a: int, b: int) -> bool:
        """Whether the camera can take in both cells at once."""
        spans = zip(
            self.grid.xy(a),
            self.grid.xy(b),
            self._in_view,
            (self.grid.width, self.grid.height),
            strict=True,
        )
        return all(room == size or abs(one - other) < room - 2 * _MARGIN for one, other, room, size in spans)

    def reveal(self, *cells: int) -> None:
        """Has the camera take in these cells, the last of them for certain."""
        self._wanted = list(cells)

    def on_resize(self) -> None:
        self.reveal(self.cursor)
        # Whether the map scrolls has a bearing on the sidebar and the key bar.
        self._app.redraw_later(self.screen)

    def tap_at(self, x: int, y: int) -> Any:
        (left, top), (columns, rows) = self._inset, self.window
        x, y = (x - left) // self.zoom.columns + columns.start, (y - top) // self.zoom.rows + rows.start
        return self.grid.cell(x, y) if x in columns and y in rows else None

    def _pan(self, by: int) -> None:
        self._corner = self._corner[0], self._corner[1] + 2 * by

    def _aim_camera(self, in_view: tuple[int, int]) -> None:
        corner, points = [], [self.grid.xy(cell) for cell in self._wanted]
        sizes = (self.grid.width, self.grid.height)
        for axis, (start, room, size) in enumerate(zip(self._corner, in_view, sizes, strict=True)):
            along = [point[axis] for point in points]
            if any(not start + _MARGIN <= at < start + room - _MARGIN for at in along):
                # Centring repaints the map once, where creeping would repaint it at every key.
                fits = max(along) - min(along) < room - 2 * _MARGIN
                start = ((min(along) + max(along) + 1) // 2 if fits else along[-1]) - room // 2
            corner.append(max(0, min(start, size - room)))
        self._corner, self._wanted = (corner[0], corner[1]), []

    def _lines(self, width: int, height: int) -> list[Line]:
        if 0 in (in_view := self._in_view):
            return []
        self._aim_camera(in_view)
        canvas = self._paint(self._street)
        (columns, rows), (left, top) = self.window, self._inset
        self._mark_edges(canvas, columns, rows)
        x, y = self.grid.xy(self.cursor)
        self.caret = None
        if self.show_cursor and x in columns and y in rows:
            canvas.point_at(self.cursor)
            self.caret = (
                left + (x - columns.start) * self.zoom.columns,
                top + (y - rows.start) * self.zoom.rows,
            )
        return [*[""] * top, *canvas.lines(rows, columns, left)]

    def _mark_edges(self, canvas: Canvas, columns: range, rows: range) -> None:
        """An arrow on each edge that has more map beyond it."""
        x, y, grid = columns[len(columns) // 2], rows[len(rows) // 2], self.grid
        for more, mark, cell in (
            (rows[0] > 0, "above", grid.cell(x, rows[0])),
            (rows[-1] < grid.height - 1, "below", grid.cell(x, rows[-1])),
            (columns[0] > 0, "less", grid.cell(columns[0], y)),
            (columns[-1] < grid.width - 1, "more", grid.cell(columns[-1], y)),
        ):
            if more and cell not in canvas.tokens:
                canvas.put(cell, self.look.marks[mark] * 2, "bold accent")
