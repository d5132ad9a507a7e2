"""The map of a skirmish: terrain, whatever the game paints over it, a cursor and a camera."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from turfwar_rules.street.grid import cells_of
from turfwar_rules.street.maps import StreetMap
from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.drawing.look import Look, side
from turfwar_tui.widgets.panel import Panel
from turfwar_tui.widgets.scenery import Tile, scenery

_MARGIN = 2
"""The camera moves when the cursor comes this close to the edge of the view."""


class Canvas:
    """The tiles of one frame. Later strokes cover earlier ones."""

    def __init__(self, look: Look, terrain: dict[int, Tile]) -> None:
        self.look = look
        self.tiles = dict(terrain)

    def shade(self, cells: int, tint: str, mark: str | None, strength: int = 16) -> None:
        """Tints a set of cells, and marks the bare ones, so that the set shows without colour too."""
        tiles, text = self.tiles, self.look.marks[mark] if mark else ""
        if not self.look.true_colour:
            # Among 256 colours a faint tint is a grey, which would pass for a building.
            strength = 38 if strength >= 20 else 0
        for cell in cells_of(cells):
            tiles[cell] = _shaded(tiles[cell], tint, text, strength)

    def trace(self, cells: Iterable[int], ink: str, mark: str) -> None:
        text = self.look.marks[mark]
        for cell in cells:
            under = self.tiles[cell]
            self.tiles[cell] = Tile(text, ink, under.ground, True) if under.bare else under

    def put(self, cell: int, text: str, ink: str, ground: str | None = None) -> None:
        self.tiles[cell] = Tile(text, ink, ground or self.tiles[cell].ground)

    def figure(self, cell: int, label: str, seat: int, *, active: bool = False, below: str = "") -> None:
        """`below` shows under the label on a map at double size."""
        ink, ground = (
            ("bold underline ink", f"{side(seat)}/cursor/45") if active else ("bold ink", side(seat))
        )
        self.tiles[cell] = Tile(label, ink, ground, False, (f" {label} ", f"{below:^4.4}"))


@lru_cache(maxsize=4096)
def _shaded(under: Tile, tint: str, text: str, strength: int) -> Tile:
    ground = f"{under.ground}/{tint}/{strength}"
    if not (under.bare and text):
        return under._replace(ground=ground)
    return Tile(text[0] + (under.grain or text[1]), tint, ground, True, grain=under.grain)


@lru_cache(maxsize=4096)
def _span(tile: Tile, row: int | None) -> Span:
    """`row` is the half of a tile at double size."""
    text = tile.text if row is None else (tile.large or (f" {tile.text} ", "    "))[row]
    return Span(text, f"{tile.ink} on {tile.ground}")


class Battlefield(Panel):
    def __init__(
        self,
        street: StreetMap,
        kind_of: Callable[[int], str],
        paint: Callable[[Canvas], object],
        *,
        on_tap: Callable[[int], object],
        on_hover: Callable[[int], object],
    ) -> None:
        """`kind_of` names the glyph set's tile for a cell. The mouse handlers are given a cell."""
        super().__init__(self._lines, on_tap=on_tap, on_hover=on_hover, on_wheel=self._pan)
        self.street = street
        self.grid = street.grid
        self.cursor = self.grid.cell(self.grid.width // 2, self.grid.height // 2)
        self.show_cursor = True
        self.zoom = 1
        self._kind_of, self._paint = kind_of, paint
        self._terrain: tuple[Look, dict[int, Tile]] | None = None
        self._corner = (0, 0)
        self._wanted: list[int] = []

    @property
    def terrain(self) -> dict[int, Tile]:
        if self._terrain is None or self._terrain[0] is not self.look:
            self._terrain = self.look, scenery(self.look, self.street, self._kind_of)
        return self._terrain[1]

    @property
    def window(self) -> tuple[range, range]:
        """The columns and rows of the map that are in view."""
        (left, top), (width, height) = self._corner, self._room
        return range(left, left + width), range(top, top + height)

    @property
    def scrolls(self) -> bool:
        return self._room != (self.grid.width, self.grid.height)

    @property
    def _room(self) -> tuple[int, int]:
        width, height = self.size
        return min(self.grid.width, width // (2 * self.zoom)), min(self.grid.height, height // self.zoom)

    @property
    def _inset(self) -> tuple[int, int]:
        (width, height), (across, down) = self.size, self._room
        return (width - across * 2 * self.zoom) // 2, (height - down * self.zoom) // 2

    def fits(self, a: int, b: int) -> bool:
        """Whether the camera can take in both cells at once."""
        spans = zip(
            self.grid.xy(a), self.grid.xy(b), self._room, (self.grid.width, self.grid.height), strict=True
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
        x, y = (x - left) // (2 * self.zoom) + columns.start, (y - top) // self.zoom + rows.start
        return self.grid.cell(x, y) if x in columns and y in rows else None

    def _pan(self, by: int) -> None:
        self._corner = self._corner[0], self._corner[1] + 2 * by

    def _aim_camera(self) -> None:
        corner, points = [], [self.grid.xy(cell) for cell in self._wanted]
        sizes = (self.grid.width, self.grid.height)
        for axis, (start, room, size) in enumerate(zip(self._corner, self._room, sizes, strict=True)):
            along = [point[axis] for point in points]
            if any(not start + _MARGIN <= at < start + room - _MARGIN for at in along):
                # Centring repaints the map once, where creeping would repaint it at every key.
                fits = max(along) - min(along) < room - 2 * _MARGIN
                start = ((min(along) + max(along) + 1) // 2 if fits else along[-1]) - room // 2
            corner.append(max(0, min(start, size - room)))
        self._corner, self._wanted = (corner[0], corner[1]), []

    def _lines(self, width: int, height: int) -> list[Line]:
        if 0 in self._room:
            return []
        self._aim_camera()
        canvas = Canvas(self.look, self.terrain)
        self._paint(canvas)
        tiles, (columns, rows), (left, top) = canvas.tiles, self.window, self._inset
        self._mark_edges(canvas, columns, rows)
        if self.show_cursor:
            under = tiles[self.cursor]
            if under.bare:
                under = Tile(self.look.marks["cursor"], "", "")
            tiles[self.cursor] = under._replace(ink="bold reverse cursor", ground="background")
        margin, stride = Span(" " * left), self.grid.stride
        lines: list[Line] = [""] * top
        for y in rows:
            row = [tiles[y * stride + x] for x in columns]
            for half in (None,) if self.zoom == 1 else (0, 1):
                lines.append([margin, *[_span(tile, half) for tile in row]])
        return lines

    def _mark_edges(self, canvas: Canvas, columns: range, rows: range) -> None:
        """An arrow on each edge that has more map beyond it."""
        x, y, grid = columns[len(columns) // 2], rows[len(rows) // 2], self.grid
        for more, mark, cell in (
            (rows[0] > 0, "above", grid.cell(x, rows[0])),
            (rows[-1] < grid.height - 1, "below", grid.cell(x, rows[-1])),
            (columns[0] > 0, "less", grid.cell(columns[0], y)),
            (columns[-1] < grid.width - 1, "more", grid.cell(columns[-1], y)),
        ):
            if more and not canvas.tiles[cell].ground.startswith("side"):
                canvas.put(cell, self.look.marks[mark] * 2, "bold accent")
