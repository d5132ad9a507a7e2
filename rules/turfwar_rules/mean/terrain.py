"""A Mean Streets map as missions read it."""

from functools import lru_cache

from turfwar_rules.mean.board import Barrier, board_of
from turfwar_rules.street.grid import INCH, cells_of
from turfwar_rules.street.maps import StreetMap
from turfwar_rules.street.terrain import Level, Link, Terrain

_DETOUR: dict[Barrier, int] = {
    "door": 5 * INCH,
    "window": 6 * INCH,
    "obstacle": 6 * INCH,
    "ladder": 10 * INCH,
}
"""Roughly the ground that a figure could cover with the actions that a crossing takes."""


@lru_cache(maxsize=64)
def terrain_of(street: StreetMap) -> Terrain:
    board = board_of(street)
    levels = [
        Level(*board.footing(next(cells_of(cells)), 0)) for cells in (board.ground, board.roofs) if cells
    ]
    ways = [way for crossings in board.crossings.values() for way in crossings]
    return Terrain(
        map=street,
        levels=tuple(levels),
        outdoors=board.streets,
        links=tuple(Link(way.start, way.end, _DETOUR[way.barrier]) for way in ways),
        zones=board.zones,
        indoors=board.indoors,
        roofs=board.roofs,
        tag_walls=board.tag_walls,
    )
