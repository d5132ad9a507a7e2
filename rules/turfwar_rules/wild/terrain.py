"""A Wild in the Streets map as missions read it."""

from functools import lru_cache

from turfwar_rules.street.maps import StreetMap
from turfwar_rules.street.terrain import Level, Terrain
from turfwar_rules.wild.board import board_of


@lru_cache(maxsize=64)
def terrain_of(street: StreetMap) -> Terrain:
    board = board_of(street)
    return Terrain(
        map=street,
        levels=(Level(board.floor, board.walls),),
        outdoors=board.floor & ~board.stops,
        bare_walls=board.walls,
        subways=board.subways,
        buses=board.buses,
        hideouts=board.hideouts,
    )
