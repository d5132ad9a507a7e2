"""A map as Wild in the Streets reads it."""

from collections.abc import Iterator
from functools import lru_cache

from turfwar_rules.street.grid import DIAGONAL, STRAIGHT, cells_of, holds
from turfwar_rules.street.maps import OPEN_GROUND, SCENERY, StreetMap
from turfwar_rules.street.reach import Reach

_OWN = {
    "#": "building",
    "d": "dumpster",
    "p": "phone booth",
    "x": "crate",
    "S": "subway station",
    "B": "bus stop",
}
LEGEND = OPEN_GROUND | SCENERY | _OWN


class Board:
    """Terrain as sets of cells. Get one from `board_of`."""

    def __init__(self, street: StreetMap) -> None:
        self.map = street
        self.grid = street.grid
        self.walls = street.cells("#K")
        self.hideouts = street.cells("dpx")
        self.subways = street.cells("S")
        self.buses = street.cells("B")
        self.stops = self.subways | self.buses
        self.floor = street.cells("".join(OPEN_GROUND)) | self.stops
        self.unwalled = self.grid.all & ~self.walls
        self._around: dict[int, int] = {}
        self._beside: dict[int, int] = {}

    def around(self, cell: int) -> int:
        """The cells in base contact with this one."""
        around = self._around.get(cell)
        if around is None:
            around = self._around[cell] = self.grid.touching(1 << cell, self.walls) & ~(1 << cell)
        return around

    def beside(self, cell: int) -> int:
        """The floor one straight step from this cell."""
        beside = self._beside.get(cell)
        if beside is None:
            beside = self._beside[cell] = self.grid.within(cell, STRAIGHT) & self.floor & ~(1 << cell)
        return beside

    def touch(self, cell: int, other: int) -> bool:
        return holds(self.around(cell), other)

    def other_stops(self, stop: int) -> int:
        """Where a rider who boarded here can get off."""
        return (self.subways if holds(self.subways, stop) else self.buses) & ~(1 << stop)

    def name(self, cell: int) -> str:
        return LEGEND[self.map.symbol(cell)]


@lru_cache(maxsize=64)
def board_of(street: StreetMap) -> Board:
    return Board(street)


@lru_cache(maxsize=64)
def check_map(street: StreetMap) -> None:
    """Raises ValueError if this game cannot be played on the map."""
    for fault in map_faults(street):
        raise ValueError(fault)


def map_faults(street: StreetMap) -> Iterator[str]:
    yield from street.misprints("wild", LEGEND)
    board = board_of(street)
    room = board.floor.bit_count()
    if room < street.figures:
        yield f"the map claims to hold {street.figures} figures, but has {room} open cells"
    for stops in (board.subways, board.buses):
        if stops.bit_count() == 1:
            stop = next(cells_of(stops))
            yield f"{street.place(stop)}: a lone {board.name(stop)} leads nowhere; draw none, or two or more"
    stretches, rest = [], board.floor
    while rest:
        start = next(cells_of(rest))
        stretches.append(Reach(board.grid, start, DIAGONAL * rest.bit_count(), rest, board.walls).cells)
        rest &= ~stretches[-1]
    largest = max(stretches, key=int.bit_count, default=0)
    for stretch in stretches:
        if stretch != largest:
            yield f"{street.place(next(cells_of(stretch)))}: this cell is cut off from the rest of the street"
