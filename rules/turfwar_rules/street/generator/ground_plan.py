"""The bones of a map: an open square, and a way into it for each gang.

The ways in stand at the corners of a polygon that is regular as the games measure distance, so that every
gang is as far from the middle, and from its neighbours, as any other.
"""

from math import atan2
from random import Random
from typing import NamedTuple

from turfwar_rules.street.generator.canvas import (
    EAST,
    HALF_TURN,
    MIRROR,
    NORTH,
    QUARTERS,
    SOUTH,
    WEST,
    XY,
    Rect,
    Symmetry,
)
from turfwar_rules.street.generator.districts import District, Style

LANE = 3
"""From the middle of a way in to the outside of its pavement."""
ZONE_DEPTH = 3


class Shape(NamedTuple):
    """In radii. Gangs that face each other are listed in pairs; an odd number go round in order."""

    gates: tuple[tuple[float, float, XY], ...]
    """Each way in: where it meets the square, and which way it leads out."""
    top: float
    symmetry: Symmetry


_SHAPES = {
    3: Shape(((-0.86, -0.29, WEST), (0.86, -0.29, EAST), (0, 1, SOUTH)), -0.9, MIRROR),
    4: Shape(((-0.85, -0.6, WEST), (0.85, 0.6, EAST), (0.85, -0.6, EAST), (-0.85, 0.6, WEST)), 0, QUARTERS),
    5: Shape(
        ((-0.84, 0.32, WEST), (-0.58, -0.71, NORTH), (0.58, -0.71, NORTH), (0.84, 0.32, EAST), (0, 1, SOUTH)),
        0,
        MIRROR,
    ),
    6: Shape(
        (
            *((-1, 0, WEST), (1, 0, EAST)),
            *((0.5, -0.75, NORTH), (-0.5, 0.75, SOUTH)),
            *((-0.5, -0.75, NORTH), (0.5, 0.75, SOUTH)),
        ),
        0,
        QUARTERS,
    ),
}
_ZONED_SHAPES = _SHAPES | {
    3: Shape(((-0.86, -0.47, WEST), (0.86, -0.47, EAST), (0, 1.13, SOUTH)), -0.9, MIRROR),
}
"""Zones are as wide as their ways in, so those that stand at right angles need to be further apart."""


class Gate(NamedTuple):
    mouth: XY
    outward: XY
    length: int

    def point(self, out: int, aside: int = 0) -> XY:
        (x, y), (dx, dy) = self.mouth, self.outward
        return x + dx * out + abs(dy) * aside, y + dy * out + abs(dx) * aside

    def stretch(self, start: int, end: int, half_width: int) -> Rect:
        return Rect.spanning(self.point(start, -half_width), self.point(end, half_width))

    @property
    def zone(self) -> Rect:
        return self.stretch(self.length + 1 - ZONE_DEPTH, self.length, LANE)


class GroundPlan(NamedTuple):
    bounds: Rect
    square: Rect
    gates: tuple[Gate, ...]
    symmetry: Symmetry
    side_street: int = 0
    """The width of the street that crosses a map for two, if one does."""

    @property
    def is_duel(self) -> bool:
        return len(self.gates) == 2

    def neighbours(self) -> list[tuple[Gate, Gate]]:
        """Each way in, with the next one round the square."""
        gates = sorted(self.gates, key=lambda gate: atan2(gate.mouth[1], gate.mouth[0]))
        return list(zip(gates, (*gates[1:], gates[0]), strict=True))

    def between_gates(self) -> list[XY]:
        """On the edge of the square, halfway round from each way in to the next."""
        left, top, right, bottom = self.square
        points = []
        for one, other in self.neighbours():
            x, y = one.mouth[0] + other.mouth[0], one.mouth[1] + other.mouth[1]
            reach = max(x / right, x / left, y / bottom, y / top)
            points.append((round(x / reach), round(y / reach)))
        return points


def ground_plan(style: Style, district: District, gangs: int, rng: Random) -> GroundPlan:
    if gangs == 2:
        return _duel(style, district, rng)
    return _ring(style, (_ZONED_SHAPES if style.zones else _SHAPES)[gangs], style.radii[gangs])


def _duel(style: Style, district: District, rng: Random) -> GroundPlan:
    """The square is one long street, with a gang at each end."""
    across, down = style.duel
    breadth = down - round(district.depth * (2 * down + 1))
    gates = tuple(Gate((side[0] * across, 0), side, 0) for side in (WEST, EAST))
    bounds, square = Rect(-across, -down, across, down), Rect(-across, -breadth, across, breadth)
    return GroundPlan(bounds, square, gates, HALF_TURN, rng.choice(district.side_streets))


def _ring(style: Style, shape: Shape, radius: int) -> GroundPlan:
    gates = tuple(Gate((round(x * radius), round(y * radius)), out, style.depth) for x, y, out in shape.gates)
    mouths = [point for gate in gates for point in gate.stretch(0, 0, LANE + 1).points()]
    xs, ys = [x for x, _ in mouths], [y for _, y in mouths]
    square = Rect(min(xs), min(*ys, round(shape.top * radius)), max(xs), max(ys))
    return GroundPlan(square.grown(style.depth), square, gates, shape.symmetry)
