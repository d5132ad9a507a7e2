"""One frame of a battlefield: tiles, with tokens standing on them."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace

from turfwar_rules.street.grid import Grid, cells_of, mask_of
from turfwar_tui.drawing.lines import Span
from turfwar_tui.drawing.look import Look
from turfwar_tui.widgets import tokens
from turfwar_tui.widgets.scenery import SMALL, Tile, Zoom, tile
from turfwar_tui.widgets.tokens import Token

_span = attrgetter("span")


class Canvas:
    """Later strokes cover earlier ones, and tokens cover them all."""

    def __init__(self, look: Look, grid: Grid, zoom: Zoom, terrain: list[Tile]) -> None:
        """`terrain` is by cell, as `by_cell` gives it."""
        self.look, self.grid, self.zoom = look, grid, zoom
        self.terrain = terrain
        self.tiles = terrain.copy()
        self.tokens: dict[int, Token] = {}
        self._pointed: int | None = None
        self._drawn: dict[int, tuple[object, list[list[Span]]]] = {}
        """What was last on each row, and its spans. Copies share this."""

    def copy(self) -> "Canvas":
        """To draw on, while this one is kept for the next frame."""
        other = Canvas(self.look, self.grid, self.zoom, self.tiles)
        other.terrain, other.tokens, other._drawn = self.terrain, self.tokens.copy(), self._drawn
        return other

    def _strength(self, wanted: int) -> int:
        # Among 256 colours a faint tint is a grey, which would pass for a building.
        return wanted if self.look.true_colour else 38 if wanted >= 20 else 0

    def shade(
        self, cells: int, tint: str, mark: str | None, strength: int = 16, *, ink: str = "", density: int = 1
    ) -> None:
        """Tints a set of cells, and marks one in `density` of the bare ones, to show without colour too."""
        tiles, text = self.tiles, self.look.marks[mark] if mark else ""
        strength, marked = self._strength(strength), _lattice(self.grid, density)
        for some, glyphs in ((cells & marked, text), (cells & ~marked, "")):
            for cell in cells_of(some):
                tiles[cell] = _shaded(tiles[cell], tint, ink or tint, glyphs, strength)

    def hatch(self, cells: int, tint: str, mark: str, strength: int, density: int) -> None:
        """Like `shade`, but its tint replaces any other, and its mark stands beside theirs."""
        tiles, terrain = self.tiles, self.terrain
        strength, marked = self._strength(strength), _lattice(self.grid, density)
        for some, glyph in ((cells & marked, self.look.marks[mark]), (cells & ~marked, "")):
            for cell in cells_of(some):
                tiles[cell] = _hatched(tiles[cell], terrain[cell], tint, glyph, strength)

    def light(self, cells: int, tint: str, mark: str, strength: int) -> None:
        """Tints in place of any other tint, and marks a bare cell's second column if that is free."""
        for cell in cells_of(cells):
            under = self.tiles[cell]
            ground = f"{self.terrain[cell].ground}/{tint}/{self._strength(strength)}"
            if under.bare and under.text[1] in (" ", self.terrain[cell].text[1]):
                first = under.text[0] if under.text != self.terrain[cell].text else " "
                under = Tile(first + self.look.marks[mark], tint, ground, True)
            self.tiles[cell] = replace(under, ground=ground)

    def trace(self, cells: Iterable[int], ink: str, mark: str) -> None:
        for cell in cells:
            self.chalk(cell, self.look.marks[mark], ink)

    def chalk(self, cell: int, text: str, ink: str) -> None:
        """Writes on a cell, unless that would hide something."""
        if (under := self.tiles[cell]).bare:
            self.tiles[cell] = Tile(text, ink, under.ground, True)

    def put(self, cell: int, text: str, ink: str, ground: str | None = None) -> None:
        """Writes on a cell, over whatever or whoever is there."""
        self.tiles[cell] = Tile(text, ink, ground or self.tiles[cell].ground)
        self.tokens.pop(cell, None)

    def lay(self, cell: int, kind: str, ground: str | None = None) -> None:
        """Changes a cell's terrain, as when a door is opened."""
        laid = tile(self.look, kind, cell, self.zoom)
        self.tiles[cell] = replace(laid, ground=ground or laid.ground)

    def point_at(self, cell: int) -> None:
        self._pointed, under = cell, self.tiles[cell]
        if cell in self.tokens:
            return
        if under.bare:
            left, right = self.look.marks["cursor"][0], self.look.marks["cursor"][1]
            gap = " " * (self.zoom.columns - 2)
            under = Tile(left + right, "", "", large=(left + gap + right, f" {gap} "))
        self.tiles[cell] = replace(under, ink="bold reverse cursor", ground="background")

    def lines(self, rows: range, columns: range, margin: int = 0) -> list[list[Span]]:
        """Of a part of the map, each after a blank margin."""
        stride, left, across = self.grid.stride, columns.start, len(columns)
        standing: dict[int, list[tuple[int, Token, bool]]] = {}
        for cell, token in self.tokens.items():
            y, x = divmod(cell, stride)
            if x in columns:
                standing.setdefault(y, []).append((cell, token, cell == self._pointed))
        lines = []
        for y in rows:
            first = y * stride + left
            under, figures = self.tiles[first : first + across], standing.get(y, ())
            contents = first, margin, under, figures
            drawn = self._drawn.get(y)
            if drawn is None or drawn[0] != contents:
                cells = sorted([cell for cell, _, _ in figures], reverse=True)
                drawn = self._drawn[y] = contents, self._row(first, under, cells)
                if margin:
                    for line in drawn[1]:
                        line.insert(0, Span(" " * margin))
            lines += drawn[1]
        return lines

    def _row(self, first: int, under: list[Tile], occupied: list[int]) -> list[list[Span]]:
        """`occupied` runs from the right, since a token is more spans than the tile that it replaces."""
        if self.zoom == SMALL:
            lines = [list(map(_span, under))]
        else:
            lines = [[_half(tile, half, self.zoom.columns) for tile in under] for half in (0, 1)]
        for cell in occupied:
            for line, drawn in zip(lines, self._token(cell), strict=True):
                line[cell - first : cell - first + 1] = drawn
        return lines

    def _token(self, cell: int) -> tuple[tuple[Span, ...], ...]:
        token, pointed = self.tokens[cell], cell == self._pointed
        if self.zoom == SMALL:
            return (tokens.small(token, pointed=pointed),)
        shoulders, ground = self.look.marks["shoulders"], self.tiles[cell].ground
        return tokens.large(token, shoulders, self.zoom.columns, ground, pointed=pointed)


def by_cell(tiles: Mapping[int, Tile]) -> list[Tile]:
    """A list is far quicker to copy and to cut into rows. The numbers between rows get a filler."""
    filler = next(iter(tiles.values()))
    return [_shared(tiles.get(cell, filler)) for cell in range(max(tiles) + 1)]


@lru_cache(maxsize=32)
def _lattice(grid: Grid, density: int) -> int:
    """Every cell, every second one as on a chessboard, or every fourth."""

    def marked(x: int, y: int) -> bool:
        return density == 1 or ((x + y) % 2 == 0 and (density == 2 or y % 2 == 0))

    return mask_of(cell for cell in cells_of(grid.all) if marked(*grid.xy(cell)))


@lru_cache(maxsize=4096)
def _shaded(under: Tile, tint: str, ink: str, text: str, strength: int) -> Tile:
    ground = f"{under.ground}/{tint}/{strength}"
    if not (under.bare and text):
        return replace(under, ground=ground)
    return Tile(text[0] + (under.grain or " "), ink, ground, True, grain=under.grain)


@lru_cache(maxsize=4096)
def _hatched(under: Tile, terrain: Tile, tint: str, glyph: str, strength: int) -> Tile:
    ground = f"{terrain.ground}/{tint}/{strength}"
    if not under.bare:
        return replace(under, ground=ground)
    shaded = under.text != terrain.text
    if not glyph:
        return replace(under, ground=ground)
    beside = under.text[0] if shaded else under.grain or " "
    # Within reach the ink stays as it was, so that the reach keeps its shape.
    return Tile(
        beside + glyph,
        under.ink if beside.strip() and shaded else f"{tint}/text/15",
        ground,
        True,
        grain=under.grain,
    )


@lru_cache(maxsize=4096)
def _shared(tile: Tile) -> Tile:
    """One object for all that are equal, so that its span is made once and rows compare by identity."""
    return tile


@lru_cache(maxsize=4096)
def _half(tile: Tile, row: int, width: int) -> Span:
    rows = tile.large or (f" {tile.text} "[:width], " " * width)
    return Span(rows[row], f"{tile.ink} on {tile.ground}")
