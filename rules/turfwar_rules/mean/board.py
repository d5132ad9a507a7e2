"""A map as Mean Streets reads it: three levels, and the thin things that are crossed between cells."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from turfwar_rules.street.grid import DIAGONAL, cells_of, holds, mask_of
from turfwar_rules.street.maps import OPEN_GROUND, SCENERY, StreetMap
from turfwar_rules.street.sight import seen_by_any, sees
from turfwar_rules.street.spread import spread

ZONES = "123456"
_OWN = {
    "#": "wall",
    "*": "wall to tag",
    "_": "indoors",
    "D": "door",
    "W": "window",
    "^": "roof",
    "H": "ladder",
    "f": "fence",
    "l": "low wall",
    "d": "dumpster",
}
LEGEND = OPEN_GROUND | SCENERY | _OWN | dict.fromkeys(ZONES, "deployment zone")

Level = Literal["street", "indoors", "roof"]
Barrier = Literal["door", "window", "obstacle", "ladder"]


class Crossing(NamedTuple):
    """A way from `start` to `end`: straight across the cell `over`, or by the ladder whose foot is there."""

    barrier: Barrier
    start: int
    over: int
    end: int


class Board:
    """Terrain as sets of cells. Get one from `board_of`."""

    def __init__(self, street: StreetMap) -> None:
        self.map = street
        self.grid = grid = street.grid
        self.walls = street.cells("#*K")
        self.tag_walls = street.cells("*")
        self.doors = street.cells("D")
        self.windows = street.cells("W")
        self.obstacles = street.cells("fl")
        self.low_walls = street.cells("l")
        self.cover = street.cells("cdts")
        self.hurdles = street.cells("flcd")
        self.ladders = street.cells("H")
        self.roofs = street.cells("^")
        self.indoors = street.cells("_")
        self.streets = street.cells("".join(OPEN_GROUND) + "H" + ZONES)
        self.ground = self.streets | self.indoors
        self.zones = tuple(street.cells(zone) for zone in ZONES[: street.gangs])
        self._solid = self.walls | self.roofs | self.windows | self.obstacles
        self._opaque = self.walls | self.roofs | self.doors
        self._drops = grid.all & ~self.roofs
        self.crossings: dict[int, tuple[Crossing, ...]] = {}
        """By the cell that they start from."""
        for way in self._find_crossings():
            for crossing in (way, Crossing(way.barrier, way.end, way.over, way.start)):
                self.crossings[crossing.start] = (*self.crossings.get(crossing.start, ()), crossing)
        self.sees = lru_cache(maxsize=16384)(self._sees)
        self.contested = lru_cache(maxsize=1024)(self._contested)
        self.thresholds = mask_of(self.crossings)
        self._around: dict[int, tuple[int, tuple[Crossing, ...]]] = {}

    def sides(self, cell: int) -> list[tuple[int, int]]:
        """The pairs of ground cells that face each other across this one."""
        pairs = ((cell - step, cell + step) for step in (1, self.grid.stride))
        return [(a, b) for a, b in pairs if holds(self.ground, a) and holds(self.ground, b)]

    def ladder_tops(self, foot: int) -> int:
        return self.roofs & self.grid.within(foot, 2)

    def _find_crossings(self) -> Iterator[Crossing]:
        barriers: dict[Barrier, int] = {
            "door": self.doors,
            "window": self.windows,
            "obstacle": self.obstacles,
        }
        for barrier, cells in barriers.items():
            for cell in cells_of(cells):
                yield from (Crossing(barrier, a, cell, b) for a, b in self.sides(cell))
        for foot in cells_of(self.ladders):
            yield from (Crossing("ladder", foot, foot, top) for top in cells_of(self.ladder_tops(foot)))

    def crossing(self, start: int, end: int) -> Crossing | None:
        for crossing in self.crossings.get(start, ()):
            if crossing.end == end:
                return crossing
        return None

    def level(self, cell: int) -> Level:
        return "roof" if holds(self.roofs, cell) else "indoors" if holds(self.indoors, cell) else "street"

    def name(self, cell: int) -> str:
        return LEGEND[self.map.symbol(cell)]

    def floor(self, opened: int) -> int:
        """Every cell that can be stood on."""
        return self.ground | self.roofs | self.doors & opened

    def footing(self, cell: int, opened: int, vaulting: bool = False) -> tuple[int, int]:
        """At this cell's height: the cells that a move can pass, and those whose corners cannot be cut."""
        if self.roofs >> cell & 1:
            return self.roofs, self._drops
        if vaulting:
            return self.ground | self.doors & opened | self.hurdles, self._solid & ~self.hurdles
        return self.ground | self.doors & opened, self._solid

    def contact(self, cell: int, gaps: int) -> int:
        """The cells in base contact with this one. `gaps` are the open, empty doors and windows."""
        around, openings = self._around.get(cell) or self._survey(cell)
        if openings:
            for opening in openings:
                if gaps >> opening.over & 1:
                    around |= 1 << opening.end
        return around

    def _contested(self, figures: int, gaps: int) -> int:
        """The cells in base contact with any of a set."""
        cells = 0
        for cell in cells_of(figures):
            cells |= self.contact(cell, gaps)
        return cells

    def _survey(self, cell: int) -> tuple[int, tuple[Crossing, ...]]:
        floor, solid = self.footing(cell, self.doors)
        crossings = self.crossings.get(cell, ())
        openings = tuple(crossing for crossing in crossings if crossing.barrier in ("door", "window"))
        around = self.grid.touching(1 << cell, solid) & floor & ~(1 << cell)
        around |= mask_of(crossing.end for crossing in crossings if crossing not in openings)
        self._around[cell] = around, openings
        return around, openings

    def _sees(self, a: int, b: int, opened: int) -> bool:
        """Roofs see each other. From below, a roof hides all but its near edge."""
        return (holds(self.roofs, a) and holds(self.roofs, b)) or sees(
            self.grid, a, b, self._opaque & ~opened
        )

    def seen_by_any(self, eyes: int, radius: int, opened: int) -> int:
        """The cells that `sees` allows from any of a set, within a radius."""
        across_roofs = seen_by_any(self.grid, eyes & self.roofs, radius, 0) & self.roofs
        return across_roofs | seen_by_any(self.grid, eyes, radius, self._opaque & ~opened)

    def tagging_cells(self, wall: int) -> int:
        """Where a figure can stand to paint a wall."""
        return self.streets & self.grid.within(wall, DIAGONAL)

    def connected(self, cell: int) -> int:
        """Every cell that a figure could get to from this one, in time."""
        reached, before, budget = 1 << cell, 0, 4 * (self.grid.width + self.grid.height)
        while reached != before:
            before = reached
            for floor, solid in ((self.ground | self.doors, self._solid), (self.roofs, self._drops)):
                reached |= spread(self.grid, reached & floor, budget, floor, solid)
            for start in cells_of(reached & self.thresholds):
                reached |= mask_of(crossing.end for crossing in self.crossings[start])
        return reached


@lru_cache(maxsize=64)
def board_of(street: StreetMap) -> Board:
    return Board(street)


@lru_cache(maxsize=64)
def check_map(street: StreetMap) -> None:
    """Raises ValueError if this game cannot be played on the map."""
    for fault in map_faults(street):
        raise ValueError(fault)


def map_faults(street: StreetMap) -> Iterator[str]:
    yield from street.misprints("mean", LEGEND)
    board = board_of(street)
    for symbol, zone in zip(ZONES, board.zones, strict=False):
        if not zone:
            yield f'the map claims to hold {street.gangs} gangs, but no cell is in zone "{symbol}"'
    room = sum(zone.bit_count() for zone in board.zones)
    if room < street.figures:
        yield f"the map claims to hold {street.figures} figures, but its zones have {room} cells"
    yield from (f"{street.place(cell)}: {fault}" for cell, fault in _faults(board))


def _faults(board: Board) -> Iterator[tuple[int, str]]:
    for cell in cells_of(board.map.cells(ZONES[len(board.zones) :])):
        yield cell, f"the map holds {len(board.zones)} gangs, so it has no zone {board.map.symbol(cell)}"
    for cell in cells_of(board.doors | board.windows):
        frame = board.grid.within(cell, 2) & (board.walls | board.roofs | board.windows)
        if len(board.sides(cell)) != 1 or (frame & ~(1 << cell)).bit_count() != 2:
            yield cell, f"a {board.name(cell)} needs a wall at each end and open ground on both sides"
    for cell in cells_of(board.ladders):
        if board.ladder_tops(cell).bit_count() != 1:
            yield cell, "a ladder needs exactly one roof cell beside it"
    reached = board.connected(next(cells_of(board.zones[0]))) if board.zones[0] else board.ground
    while cut_off := board.ground & ~reached:
        cell = next(cells_of(cut_off))
        yield cell, "this cell is cut off from zone 1"
        reached |= board.connected(cell)
    for cell in cells_of(board.tag_walls):
        if not board.tagging_cells(cell):
            yield cell, "a wall to tag needs a street cell beside it"
