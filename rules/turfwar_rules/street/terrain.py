"""A map as missions read it, whichever game it is for, and walking distances across it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from turfwar_rules.street.grid import DIAGONAL, STRAIGHT, Grid, cells_of, holds
from turfwar_rules.street.maps import StreetMap

FAR = 10_000
"""The distance to what cannot be reached."""


class Level(NamedTuple):
    """Cells that can be walked between, and those whose corners cannot be cut on the way."""

    floor: int
    solid: int


class Link(NamedTuple):
    """A way that is not a step, such as a ladder, with its cost in half-inches of walking."""

    start: int
    end: int
    cost: int


@dataclass(frozen=True, kw_only=True, eq=False)
class Terrain:
    """Sets of cells, by what they are good for. A game leaves out what its maps do not have."""

    map: StreetMap
    levels: tuple[Level, ...]
    outdoors: int
    """Open ground at street level, stops aside."""
    links: tuple[Link, ...] = ()
    zones: tuple[int, ...] = ()
    """Where gangs deploy. Without any, sides are found around the edge."""
    in_order: bool = False
    """Whether fewer gangs than zones take the first ones, as older games did, and not the most even."""
    indoors: int = 0
    roofs: int = 0
    tag_walls: int = 0
    bare_walls: int = 0
    """Walls from which some may be picked for tagging, in a game whose maps mark none."""
    subways: int = 0
    buses: int = 0
    hideouts: int = 0

    @property
    def grid(self) -> Grid:
        return self.map.grid


class Walk:
    """How far every cell is, on foot, from the nearest of `starts`. Get one from `walk_from`."""

    def __init__(self, terrain: Terrain, starts: int) -> None:
        stride, everything = terrain.grid.stride, terrain.grid.all
        thresholds = sum({1 << link.start for link in terrain.links})
        ahead = {0: starts}
        self.rings: list[int] = []
        self.cells = 0
        while ahead:
            cost = len(self.rings)
            ring = ahead.pop(cost, 0) & ~self.cells
            self.rings.append(ring)
            self.cells |= ring
            steps = []
            for floor, solid in terrain.levels:
                if here := ring & floor:
                    clear = everything & ~solid
                    east, west = here << 1 & clear, here >> 1 & clear
                    south, north = here << stride & clear, here >> stride & clear
                    diagonal = (east << stride & south << 1) | (west << stride & south >> 1)
                    diagonal |= (east >> stride & north << 1) | (west >> stride & north >> 1)
                    steps += [(STRAIGHT, (east | west | south | north) & floor), (DIAGONAL, diagonal & floor)]
            if ring & thresholds:
                steps += [(link.cost, 1 << link.end) for link in terrain.links if holds(ring, link.start)]
            for length, cells in steps:
                ahead[cost + length] = ahead.get(cost + length, 0) | cells

    def to(self, cells: int) -> int:
        """Half-inches to the nearest of these cells, or FAR."""
        return next((cost for cost, ring in enumerate(self.rings) if ring & cells), FAR)

    @cached_property
    def costs(self) -> dict[int, int]:
        """Of every cell that can be reached."""
        return {cell: cost for cost, ring in enumerate(self.rings) for cell in cells_of(ring)}

    def within(self, budget: int) -> int:
        return sum(self.rings[: budget + 1])

    def nearest(self, among: int, count: int = 1) -> int:
        """The nearest cells of a set: whole rings of them, until there are at least `count`."""
        found = 0
        for ring in self.rings:
            if found.bit_count() >= count:
                break
            found |= ring & among
        return found


@lru_cache(maxsize=256)
def walk_from(terrain: Terrain, starts: int) -> Walk:
    return Walk(terrain, starts)
