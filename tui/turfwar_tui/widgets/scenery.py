"""A map's terrain as tiles: the street at night, before anyone stands on it."""

from collections.abc import Callable
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from rich.cells import chop_cells, set_cell_size

from turfwar_rules.street.grid import cells_of
from turfwar_rules.street.maps import SCENERY, StreetMap
from turfwar_tui.drawing.lines import Span
from turfwar_tui.drawing.look import Look

_ROUGH = {'"': "grass", ";": "gravel", ":": "boardwalk", "+": "track"}
_SHARED = {".": "street", ",": "pavement", "-": "marking_across", "|": "marking_down"} | _ROUGH
_LEVELS = ("indoors", "roof")
_BARE = frozenset((*_SHARED.values(), *_LEVELS, "crossing_across", "crossing_down"))
_GLOW = 6
"""How far a sign lights its surroundings, in half-inches."""


class Zoom(NamedTuple):
    """The size of a cell on the screen."""

    columns: int
    rows: int


SMALL, MEDIUM, LARGE = Zoom(2, 1), Zoom(3, 2), Zoom(4, 2)


class Tile(Struct, frozen=True, cache_hash=True, dict=True):
    text: str
    """Two columns."""
    ink: str
    ground: str
    bare: bool = False
    """Whether a mark may take the place of its glyphs."""
    large: tuple[str, str] | None = None
    """Its two rows on a larger map, where centring `text` will not do."""
    grain: str = ""
    """What stays of it beside a mark, so that a level shows through."""

    @cached_property
    def span(self) -> Span:
        """On the smallest map."""
        return Span(self.text, f"{self.ink} on {self.ground}")


def tile(look: Look, kind: str, cell: int = 0, zoom: Zoom = SMALL) -> Tile:
    glyphs = look.glyphs
    variants = glyphs.terrain[kind]
    text = variants[_scatter(cell) % len(variants)]
    grain = text[1] if kind in _LEVELS and not glyphs.filled else ""
    large = glyphs.large.get(kind)
    if zoom == MEDIUM:
        large = glyphs.medium.get(kind) or (large and (large[0][:3], large[1][:3]))
    return Tile(text, *glyphs.inks[kind], kind in _BARE, large, grain)


def _scatter(cell: int) -> int:
    return (cell * 2654435761 >> 7) % 1009


def beside(street: StreetMap, cell: int, dx: int, dy: int) -> str | None:
    """The symbol so far across and down from a cell."""
    other = street.grid.offset(cell, dx, dy)
    return None if other is None else street.symbol(other)


def common_kind(street: StreetMap, cell: int) -> str | None:
    """The tile for a symbol that both skirmish games draw alike."""
    symbol = street.symbol(cell)
    west, east, north, south = (beside(street, cell, *step) for step in ((-1, 0), (1, 0), (0, -1), (0, 1)))
    if symbol == "=":
        return "crossing_across" if "=" in (west, east) else "crossing_down"
    if symbol == "c":
        ends = {"car_west": east, "car_east": west, "car_north": south, "car_south": north}
        return next((kind for kind, other in ends.items() if other == "c"), "car")
    return _SHARED.get(symbol) or SCENERY.get(symbol) or {"d": "dumpster"}.get(symbol)


def ground_under(street: StreetMap, cell: int) -> str:
    """The tile for a symbol that hides its ground, as a zone's does: that of the ground inward of it."""
    own = street.symbol(cell)

    def past(dx: int, dy: int) -> str | None:
        symbols = (beside(street, cell, dx * reach, dy * reach) for reach in range(1, 5))
        return next((symbol for symbol in symbols if symbol != own), own)

    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        if past(-dx, -dy) is None and (ahead := past(dx, dy)) in _ROUGH:
            return _ROUGH[ahead]
    return "street"


def _lettered(text: str, zoom: Zoom) -> list[tuple[str, str]]:
    """A sign's words cell by cell: at two columns, and at the width of a larger cell."""
    pairs = [set_cell_size(pair, 2) for pair in chop_cells(text, 2)]
    if not text.isascii():
        return [(pair, set_cell_size(pair, zoom.columns)) for pair in pairs]
    if zoom == LARGE:
        return [(pair, f"{pair[0]} {pair[1]} ") for pair in pairs]
    blank = sum(1 for _ in takewhile(str.isspace, pairs))
    row = " " * zoom.columns * blank + text.strip().center(zoom.columns * (len(pairs) - blank))
    return list(zip(pairs, chop_cells(row, zoom.columns), strict=True))


def scenery(
    look: Look, street: StreetMap, kind_of: Callable[[int], str], zoom: Zoom = SMALL
) -> dict[int, Tile]:
    grid = street.grid
    tiles = {cell: tile(look, kind_of(cell), cell, zoom) for cell in cells_of(grid.all)}
    glow: dict[int, tuple[int, str]] = {}
    for number, sign in enumerate(street.signs):
        neon = f"neon{number % 3 + 1}"
        for x, (text, wide) in enumerate(_lettered(sign.text, zoom), sign.x):
            if x >= grid.width or sign.y >= grid.height or text.isspace():
                continue
            cell = grid.cell(x, sign.y)
            # A sign is decoration, so it never hides what a figure could use.
            if kind_of(cell) in ("building", "facade", "roof", "indoors"):
                tiles[cell] = replace(
                    tiles[cell], text=text, ink=f"bold {neon}", large=(wide, " " * zoom.columns)
                )
            for near in cells_of(grid.within(cell, _GLOW)):
                glow[near] = max(glow.get(near, (0, "")), (2 * (_GLOW + 1 - grid.distance(cell, near)), neon))
    if look.true_colour and look.glyphs.filled:
        for cell, (strength, neon) in glow.items():
            tiles[cell] = replace(tiles[cell], ground=f"{tiles[cell].ground}/{neon}/{strength}")
    return tiles
