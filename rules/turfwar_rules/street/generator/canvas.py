"""A map while it is drawn. Points count from the middle, so that a symmetry is a change of signs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

XY = tuple[int, int]
Symmetry = tuple[XY, ...]
"""What to multiply a point by for each of its copies, itself included."""

NONE: Symmetry = ((1, 1),)
HALF_TURN: Symmetry = ((1, 1), (-1, -1))
MIRROR: Symmetry = ((1, 1), (-1, 1))
QUARTERS: Symmetry = ((1, 1), (-1, 1), (1, -1), (-1, -1))

NORTH, SOUTH, WEST, EAST = (0, -1), (0, 1), (-1, 0), (1, 0)
_TURNED = {"-": "|", "|": "-"}


class Rect(NamedTuple):
    """Its edges are part of it."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def spanning(cls, a: XY, b: XY) -> "Rect":
        return cls(min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]), max(a[1], b[1]))

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def points(self) -> Iterator[XY]:
        return ((x, y) for y in range(self.top, self.bottom + 1) for x in range(self.left, self.right + 1))

    def nearest(self, point: XY) -> XY:
        """The one of its points that is closest to another."""
        return min(max(point[0], self.left), self.right), min(max(point[1], self.top), self.bottom)

    def grown(self, by: int) -> "Rect":
        return Rect(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def flipped(self, signs: XY) -> "Rect":
        across, down = signs
        return Rect.spanning((self.left * across, self.top * down), (self.right * across, self.bottom * down))

    def overlaps(self, other: "Rect") -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.top <= other.bottom and other.top <= self.bottom


class Lot(NamedTuple):
    """A plot that faces the street."""

    rect: Rect
    facing: XY

    @property
    def frontage(self) -> int:
        return self.rect.width if self.facing[1] else self.rect.height

    @property
    def depth(self) -> int:
        return self.rect.height if self.facing[1] else self.rect.width

    def point(self, along: int, back: int) -> XY:
        rect = self.rect
        if self.facing[1]:
            return rect.left + along, rect.bottom - back if self.facing == SOUTH else rect.top + back
        return rect.right - back if self.facing == EAST else rect.left + back, rect.top + along


class Canvas:
    def __init__(self, bounds: Rect) -> None:
        self.bounds = bounds
        self.symmetry = NONE
        self.cells = dict.fromkeys(bounds.points(), ",")

    def __getitem__(self, point: XY) -> str:
        """A space beyond the edge."""
        return self.cells.get(point, " ")

    def put(self, point: XY, symbol: str, over: str | None = None) -> None:
        """Draws a cell and its copies: on anything, or only `over` some symbols."""
        for across, down in self.symmetry:
            copy = point[0] * across, point[1] * down
            if copy in self.cells and (over is None or self.cells[copy] in over):
                self.cells[copy] = symbol

    def fill(self, rect: Rect, symbol: str, over: str | None = None) -> None:
        for point in rect.points():
            self.put(point, symbol, over)

    def stamp(self, lot: Lot, rows: Sequence[str]) -> None:
        """`rows` run from the lot's front to its back."""
        for back, row in enumerate(rows):
            for along, symbol in enumerate(row):
                if symbol != " ":
                    self.put(lot.point(along, back), symbol if lot.facing[1] else _TURNED.get(symbol, symbol))

    def copies(self, rect: Rect) -> list[Rect]:
        return list(dict.fromkeys(rect.flipped(signs) for signs in self.symmetry))

    def plan(self) -> str:
        left, top, right, bottom = self.bounds
        rows = ("".join(self.cells[x, y] for x in range(left, right + 1)) for y in range(top, bottom + 1))
        return "".join(f"{row}\n" for row in rows)
