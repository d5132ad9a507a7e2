"""A number for every cell of a map, packed into one integer so that a whole map is added up at a stroke.

Each cell has a lane of 16 bits. A flat shape has 1 in the lanes of its cells, and a graded one up to `FULL`.
"""

import sys
from array import array
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

FULL = 64
ZERO = 1 << 15
"""The lane of a cell that is worth nothing."""
_LANE, _ROOM = 16, 30_000
_DIGITS = bytes.maketrans(b"01", b"\0\1")

Layer = tuple[float, int]
"""Points, and the shape that they are spread over."""


class Layers(NamedTuple):
    errands: list[Layer]
    """Graded, and never negative. Only the best of them counts on each cell."""
    hopes: list[Layer]
    """Graded. Like errands they are about later turns, so they count for a figure off the street too."""
    felt: list[Layer]
    """Flat. They count only for a figure that stands there."""


def spread_out(cells: int) -> int:
    return int.from_bytes(f"{cells:b}".encode("utf-16-be").translate(_DIGITS), "big")


flat = lru_cache(maxsize=2048)(spread_out)


@lru_cache(maxsize=32)
def _zeros(size: int) -> int:
    return ZERO * spread_out((1 << size) - 1)


class Field:
    """`lanes[cell]` is `ZERO` and a `grain` for each point. `hoped` is the same without what is `felt`."""

    __slots__ = ("_hopes", "_size", "grain", "lanes")

    def __init__(self, size: int, layers: Layers) -> None:
        errands, hopes, felt = layers
        total = 1.0
        for points, _ in (*errands, *hopes, *felt):
            total += abs(points)
        self.grain = grain = _ROOM / total
        zeros, step, best = _zeros(size), grain / FULL, 0
        for points, shape in errands:
            other = int(points * step) * shape
            if best:
                # A lane's top bit survives the subtraction where the best so far is no less.
                keep = ((best | zeros) - other) & zeros
                other ^= (best ^ other) & (keep - (keep >> _LANE - 1))
            best = other
        packed = zeros + best
        for points, shape in hopes:
            packed += int(points * step) * shape
        self._hopes, self._size = packed, size
        for points, shape in felt:
            packed += int(points * grain) * shape
        self.lanes = self._unpacked(packed)

    @property
    def hoped(self) -> Sequence[int]:
        return self._unpacked(self._hopes)

    def _unpacked(self, packed: int) -> Sequence[int]:
        lanes = array("H", packed.to_bytes(2 * self._size, "little"))
        if sys.byteorder == "big":
            lanes.byteswap()
        return lanes
