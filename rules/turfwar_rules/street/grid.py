"""Cells and distances.

A cell is the integer `y * (width + 1) + x`, and a set of cells is an integer with those bits set. The
spare column keeps a sideways shift from wrapping into the next row. Distances are in half-inches.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

INCH = 2
STRAIGHT = 2
DIAGONAL = 3


def cells_of(mask: int) -> Iterator[int]:
    """The cells of a set, in reading order."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def mask_of(cells: Iterable[int]) -> int:
    mask = 0
    for cell in cells:
        mask |= 1 << cell
    return mask


def holds(mask: int, cell: int) -> bool:
    """Whether a set holds a cell. Safe for any integer, so commands can be checked with it."""
    return cell >= 0 and bool(mask >> cell & 1)


def inches(halves: int) -> str:
    return f'{halves / INCH:g}"'


class Grid:
    """The geometry of one size of map, without its terrain. Get one from `grid_of`."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.stride = width + 1
        self.all = sum(((1 << width) - 1) << y * self.stride for y in range(height))
        self.within = lru_cache(maxsize=8192)(self._within)
        self._disc = lru_cache(maxsize=1024)(self._draw_disc)
        self.steps = lru_cache(maxsize=64)(self._steps)

    def cell(self, x: int, y: int) -> int:
        return y * self.stride + x

    def xy(self, cell: int) -> tuple[int, int]:
        return cell % self.stride, cell // self.stride

    def offset(self, cell: int, dx: int, dy: int) -> int | None:
        """The cell so far across and down from another, or None if that is off the map."""
        x, y = self.xy(cell)
        return self.cell(x + dx, y + dy) if 0 <= x + dx < self.width and 0 <= y + dy < self.height else None

    def distance(self, a: int, b: int) -> int:
        """Centre to centre, ignoring terrain."""
        stride = self.stride
        dx, dy = abs(a % stride - b % stride), abs(a // stride - b // stride)
        return STRAIGHT * dx + dy if dx > dy else STRAIGHT * dy + dx

    def _within(self, cell: int, radius: int) -> int:
        """Every cell at most `radius` from this one, itself included."""
        x, y = self.xy(cell)
        return self._disc(x, radius) << y * self.stride >> self.height * self.stride & self.all

    def _draw_disc(self, x: int, radius: int) -> int:
        """About the cell of a column that is just below the map, with no edge above or below."""
        mask, rows = 0, min(self.height, radius // 2)
        for dy in range(-rows, rows + 1):
            span = min((radius - abs(dy)) // 2, radius - 2 * abs(dy))
            left, right = max(0, x - span), min(self.width - 1, x + span)
            mask |= ((1 << right - left + 1) - 1) << self.cell(left, self.height + dy)
        return mask

    def _steps(self, walls: int) -> tuple[int, int, int, int, int]:
        """Where a step can end: a straight one, and then one to the south-east, south-west, north-east and
        north-west. A diagonal step needs both of the straight ways round it to be clear."""
        clear = self.all & ~walls
        east, west, south, north = clear << 1, clear >> 1, clear << self.stride, clear >> self.stride
        return clear, south & east, south & west, north & east, north & west

    def touching(self, cells: int, walls: int) -> int:
        """The cells in base contact with any of `cells`: no wall, and not between two wall corners."""
        stride, clear = self.stride, self.all & ~walls
        across = (cells << 1 | cells >> 1) & clear
        down = (cells << stride | cells >> stride) & clear
        return (across | down | across << stride | across >> stride | down << 1 | down >> 1) & clear

    def nearest(self, cell: int, among: int) -> int:
        """Those of a set that are closest to a cell."""
        radius = 0
        while among and not among & self.within(cell, radius):
            radius += 1
        return among & self.within(cell, radius)


@lru_cache(maxsize=32)
def grid_of(width: int, height: int) -> Grid:
    return Grid(width, height)
