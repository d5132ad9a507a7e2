"""A map's terrain as tiles: the street at night, before anyone stands on it."""

from collections.abc import Callable
from typing import NamedTuple

from rich.cells import chop_cells, set_cell_size

from turfwar_rules.street.grid import cells_of
from turfwar_rules.street.maps import StreetMap
from turfwar_tui.drawing.look import Look

_SHARED = {".": "street", ",": "pavement", "-": "marking_across", "|": "marking_down", '"': "grass"}
_LEVELS = ("indoors", "roof")
_BARE = frozenset((*_SHARED.values(), *_LEVELS, "crossing_across", "crossing_down"))
_GLOW = 6
"""How far a sign lights its surroundings, in half-inches."""


class Tile(NamedTuple):
    text: str
    """Two columns."""
    ink: str
    ground: str
    bare: bool = False
    """Whether a mark may take the place of its glyphs."""
    large: tuple[str, str] | None = None
    """Two rows of four columns, for a map at double size."""
    grain: str = ""
    """What stays of it beside a mark, so that a level shows through."""


def tile(look: Look, kind: str, cell: int = 0) -> Tile:
    glyphs = look.glyphs
    variants = glyphs.terrain[kind]
    text = variants[_scatter(cell) % len(variants)]
    grain = text[1] if kind in _LEVELS and not glyphs.filled else ""
    return Tile(text, *glyphs.inks[kind], kind in _BARE, glyphs.large.get(kind), grain)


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
    return _SHARED.get(symbol) or {"t": "tree", "d": "dumpster"}.get(symbol)


def scenery(look: Look, street: StreetMap, kind_of: Callable[[int], str]) -> dict[int, Tile]:
    grid = street.grid
    tiles = {cell: tile(look, kind_of(cell), cell) for cell in cells_of(grid.all)}
    glow: dict[int, tuple[int, str]] = {}
    for number, sign in enumerate(street.signs):
        neon = f"neon{number % 3 + 1}"
        for x, pair in enumerate(chop_cells(sign.text, 2), sign.x):
            if x >= grid.width or sign.y >= grid.height or pair.isspace():
                continue
            cell, text = grid.cell(x, sign.y), set_cell_size(pair, 2)
            spaced = set_cell_size(" ".join(pair) if pair.isascii() else pair, 4)
            # A sign is decoration, so it never hides what a figure could use.
            if kind_of(cell) in ("building", "facade", "roof", "indoors"):
                tiles[cell] = tiles[cell]._replace(text=text, ink=f"bold {neon}", large=(spaced, "    "))
            for near in cells_of(grid.within(cell, _GLOW)):
                glow[near] = max(glow.get(near, (0, "")), (2 * (_GLOW + 1 - grid.distance(cell, near)), neon))
    if look.true_colour and look.glyphs.filled:
        for cell, (strength, neon) in glow.items():
            tiles[cell] = tiles[cell]._replace(ground=f"{tiles[cell].ground}/{neon}/{strength}")
    return tiles
