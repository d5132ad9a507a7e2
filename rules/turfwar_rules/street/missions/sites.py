"""Finding each kind of place in a map's terrain, so that a map needs no marks to host a mission."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import or_
from string import capwords
from typing import NamedTuple

from turfwar_rules.street.grid import DIAGONAL, INCH, Grid, cells_of, holds, mask_of
from turfwar_rules.street.maps import Sign
from turfwar_rules.street.missions.layout import Place
from turfwar_rules.street.missions.parts import Site
from turfwar_rules.street.missions.sides import (
    distances,
    middle_of,
    one_each,
    opposite_of,
    sides_of,
    unevenness,
)
from turfwar_rules.street.terrain import FAR, Terrain, walk_from

PATCH = 2 * INCH + 1
"""The radius of a place in the open."""
SMALLEST_ROOM = 6
MOST_ROOMS = 12


class Found(NamedTuple):
    noun: str
    spot: int
    cells: int
    side: int | None = None


class Survey:
    """One map, with the sides that are in play. The last side is the defender's."""

    def __init__(self, terrain: Terrain, seats: int) -> None:
        self.terrain, self.grid = terrain, terrain.grid
        self.sides = sides_of(terrain, seats)
        self.reachable = walk_from(terrain, self.sides[0]).cells
        self.open = terrain.outdoors & self.reachable & ~sum(self.sides)

    def trips(self, cells: int) -> tuple[int, ...]:
        return distances(self.terrain, self.sides, cells)

    def patch(self, noun: str, spot: int) -> Found:
        return Found(noun, spot, walk_from(self.terrain, 1 << spot).within(PATCH) & self.terrain.outdoors)

    def roomy(self) -> list[int]:
        """Open cells with open ground on all four sides, or any if there are none."""
        cells, stride = self.open, self.grid.stride
        return list(cells_of(cells & cells << 1 & cells >> 1 & cells << stride & cells >> stride or cells))

    def centre(self) -> list[Found]:
        def off_centre(cell: int) -> tuple[int, int]:
            trips = self.trips(1 << cell)
            return 2 * max(trips) - min(trips), self.grid.distance(cell, middle)

        middle = middle_of(self.grid, sum(self.sides), self.grid.all)
        spots = sorted(self.roomy(), key=lambda cell: self.grid.distance(cell, middle))[:120]
        return [self.patch("middle", min(spots, key=off_centre))] if spots else []

    def flanks(self) -> list[Found]:
        """As far from one side as from the next, and away from the middle."""
        middles = [found.spot for found in self.centre()]
        aside = [cell for cell in self.roomy() if self.grid.distance(cell, middles[0]) >= 7 * INCH]
        spots = one_each(
            self.terrain, self.sides, aside, lambda trip: 4 * abs(trip[0] - trip[1]) + trip[0] / 2
        )
        return [self.patch("corner", spot) for spot in spots]

    def yards(self) -> list[Found]:
        """One on each side's own ground, twice as far from the nearest rival."""
        spots = one_each(self.terrain, self.sides, self.roomy(), lambda trip: abs(2 * trip[0] - trip[1]))
        return [self.patch("yard", spot) for spot in spots]

    def caches(self) -> list[Found]:
        beside = self.grid.touching(self.terrain.hideouts, self.terrain.bare_walls) & self.open
        # Away from the middle if they can be, or they would only feed the scrum there.
        aside = beside & ~self.grid.within(middle_of(self.grid, self.grid.all), 5 * INCH)
        cells = aside if aside.bit_count() >= 4 * len(self.sides) else beside
        spots = one_each(self.terrain, self.sides, list(cells_of(cells)), _contested)
        return [self.patch("cache", spot) for spot in spots]

    def rooms(self, noun: str, cells: int) -> list[Found]:
        """The separate stretches of a floor that can be reached, the most central first."""
        rooms, cells = [], cells & self.reachable
        lettered = (
            reduce(or_, (lettering(self.grid, sign) for sign in self.terrain.map.signs), 0)
            & self.terrain.roofs
        )
        while cells:
            room, before = cells & -cells, 0
            while room != before:
                room, before = room | self.grid.touching(room, ~cells), room
            cells &= ~room
            if room.bit_count() >= SMALLEST_ROOM:
                rooms.append(Found(noun, middle_of(self.grid, room, room & ~lettered or room), room))
        return sorted(rooms, key=lambda room: max(self.trips(room.cells)))[:MOST_ROOMS]

    def stronghold(self, rooms: Sequence[Found]) -> list[Found]:
        """The most central, and of two such the one on the defender's side."""

        def remoteness(room: Found) -> int:
            trips = self.trips(room.cells)
            return 4 * max(trips) + trips[-1]

        return [min(rooms, key=remoteness)] if rooms else []

    def shared(self, rooms: Sequence[Found]) -> list[Found]:
        """The few that lie most evenly between the sides."""
        trips = {room: self.trips(room.cells) for room in rooms}

        def fault(chosen: Sequence[Found]) -> float:
            ways = [trips[room] for room in chosen]
            return 4 * unevenness(ways) + sum(map(max, ways)) / len(ways) + INCH * len(ways)

        choices = [chosen for count in range(len(self.sides)) for chosen in combinations(rooms, count + 1)]
        return list(min(choices, key=fault)) if choices else []

    def walls(self) -> list[Found]:
        terrain, stride = self.terrain, self.grid.stride
        if terrain.tag_walls:
            return [
                self._wall(wall, self.grid.within(wall, DIAGONAL)) for wall in cells_of(terrain.tag_walls)
            ]
        fronts = {}
        for cell in cells_of(self.open):
            for step, along in ((1, stride), (-1, stride), (stride, 1), (-stride, 1)):
                if all(holds(terrain.bare_walls, cell + step + aside) for aside in (-along, 0, along)):
                    fronts[cell] = cell + step
        spots = one_each(terrain, self.sides, list(fronts), _contested)
        rest = [cell for cell in fronts if all(self.grid.distance(cell, spot) > 5 * INCH for spot in spots)]
        spots += one_each(terrain, self.sides, rest, lambda trip: abs(2 * trip[0] - trip[1]))
        walls = dict.fromkeys(fronts[spot] for spot in spots)
        return [self._wall(wall, self.grid.touching(1 << wall, terrain.bare_walls)) for wall in walls]

    def _wall(self, wall: int, around: int) -> Found:
        return Found("wall", wall, around & self.terrain.outdoors)

    def stops(self) -> Iterator[Found]:
        for noun, stops in (("subway", self.terrain.subways), ("bus stop", self.terrain.buses)):
            for stop in cells_of(stops):
                patch = self.patch(noun, stop)
                # Loot on the stop itself would put whoever came for it aboard.
                beside = walk_from(self.terrain, 1 << stop).nearest(patch.cells) or 1 << stop
                spot = min(cells_of(beside), key=lambda cell: max(self.trips(1 << cell)))
                yield Found(noun, spot, patch.cells | 1 << stop)

    def subways(self) -> list[Found]:
        return [Found("subway", stop, 1 << stop) for stop in cells_of(self.terrain.subways)]

    def far_subways(self) -> Iterator[Found]:
        for side in range(len(self.sides)) if self.terrain.subways else ():
            trips = {stop: self.trips(stop.cells)[side] for stop in self.subways()}
            yield max(trips, key=trips.__getitem__)._replace(side=side)

    def own_sides(self) -> list[Found]:
        return [
            Found("side", middle_of(self.grid, cells), cells, side) for side, cells in enumerate(self.sides)
        ]

    def opposites(self) -> list[Found]:
        across = [opposite_of(self.terrain, self.sides, side) for side in range(len(self.sides))]
        return [Found("side", middle_of(self.grid, cells), cells, side) for side, cells in enumerate(across)]


def _contested(trip: Sequence[int]) -> float:
    return abs(trip[0] - trip[1]) + trip[0] / 4 if trip[0] < FAR else FAR


class Search(NamedTuple):
    find: Callable[[Survey], Sequence[Found] | Iterator[Found]]
    lack: str
    """What a map without any does not have."""


_NO_ROOM = "no building that can be entered"
_NO_ROOF = "no roof with a ladder"
SEARCHES: dict[Site, Search] = {
    "centre": Search(Survey.centre, "no open ground between the sides"),
    "flanks": Search(Survey.flanks, "no open ground away from the middle"),
    "yards": Search(Survey.yards, "no open ground between the sides"),
    "interior": Search(lambda it: it.stronghold(it.rooms("building", it.terrain.indoors)), _NO_ROOM),
    "interiors": Search(lambda it: it.shared(it.rooms("building", it.terrain.indoors)), _NO_ROOM),
    "roof": Search(lambda it: it.stronghold(it.rooms("roof", it.terrain.roofs)), _NO_ROOF),
    "roofs": Search(lambda it: it.shared(it.rooms("roof", it.terrain.roofs)), _NO_ROOF),
    "walls": Search(Survey.walls, "no wall to tag"),
    "caches": Search(Survey.caches, "no hiding place"),
    "stops": Search(Survey.stops, "no subway station or bus stop"),
    "subways": Search(Survey.subways, "no subway station"),
    "far-subway": Search(Survey.far_subways, "no subway station"),
    "side": Search(Survey.own_sides, "no room for the gangs"),
    "opposite": Search(Survey.opposites, "no room for the gangs"),
}


def lettering(grid: Grid, sign: Sign) -> int:
    columns = range(sign.x, min(grid.width, sign.x + (len(sign.text) + 1) // 2))
    return mask_of(grid.cell(x, sign.y) for x in columns) & grid.all


def name_of(terrain: Terrain, found: Found) -> str:
    """After the sign over it, or else by where it lies."""
    grid = terrain.grid
    for sign in terrain.map.signs:
        letters = lettering(grid, sign)
        # A room's sign may be on its wall.
        if (grid.touching(letters, 0) & terrain.indoors | letters & terrain.roofs) & found.cells:
            name = capwords(sign.text).removeprefix("The ")
            return f"the {name} roof" if found.cells & terrain.roofs else f"the {name}"
    x, y = grid.xy(found.spot)
    down = ("north", "", "south")[3 * y // grid.height]
    across = ("west", "", "east")[3 * x // grid.width]
    bearing = "-".join(filter(None, (down, across))) or "central"
    return "the middle" if found.noun == "middle" else f"the {bearing} {found.noun}"


def place_of(terrain: Terrain, site: Site, found: Found, seat: int | None) -> Place:
    return Place(site, name_of(terrain, found), found.spot, tuple(cells_of(found.cells)), seat)
