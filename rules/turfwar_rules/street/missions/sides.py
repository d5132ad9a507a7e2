"""Where the gangs start, and how evenly a choice of places lies between them."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from math import cos, dist, pi, sin

from turfwar_rules.street.grid import INCH, Grid, cells_of
from turfwar_rules.street.terrain import FAR, Terrain, walk_from

APART = 6 * INCH
"""Places of one kind keep this far from each other, where the map allows."""
SIDE_CELLS = 24
SHORTLIST = 40
MOST_ORDERED = 12

Dislike = Callable[[Sequence[int]], float]
"""Of a cell, by its distance from the side that it is for, and then from the others, nearest first."""


def middle_of(grid: Grid, cells: int, among: int | None = None) -> int:
    """The cell nearest to the centre of a set: one of its own, or one of `among`."""
    points = [grid.xy(cell) for cell in cells_of(cells)]
    x, y = (sum(axis) / len(points) for axis in zip(*points, strict=True))
    return nearest_to(grid, x, y, cells if among is None else among)


def nearest_to(grid: Grid, x: float, y: float, among: int) -> int:
    """A tie goes to the cell nearer the middle of the map, so that mirrored places get mirrored cells."""
    middle = (grid.width - 1) / 2, (grid.height - 1) / 2

    def remoteness(cell: int) -> tuple[float, float]:
        point = grid.xy(cell)
        return round(dist(point, (x, y)), 6), round(dist(point, middle), 6)

    return min(cells_of(among), key=remoteness)


@lru_cache(maxsize=128)
def sides_of(terrain: Terrain, seats: int) -> tuple[int, ...]:
    """Where each of so many gangs starts: in the map's zones, at its sides, or else evenly round its edge."""
    drawn = drawn_sides(terrain)
    if len(drawn) <= seats:
        return drawn or _patches(terrain, _levelled(terrain, _round_the_edge(terrain.grid, seats)))
    if terrain.in_order or seats == 2:
        return drawn[:seats]
    trips = [distances(terrain, drawn, side) for side in drawn]

    def fault(chosen: Sequence[int]) -> float:
        rivals = [[trips[side][other] for other in chosen] for side in chosen]
        return unevenness(rivals) // (2 * INCH)

    return tuple(drawn[side] for side in min(combinations(range(len(drawn)), seats), key=fault))


@lru_cache(maxsize=64)
def drawn_sides(terrain: Terrain) -> tuple[int, ...]:
    return terrain.zones or _patches(terrain, [(side.x, side.y) for side in terrain.map.sides])


def opposite_of(terrain: Terrain, sides: Sequence[int], side: int) -> int:
    """Drawn sides face each other in pairs. Where their number is odd, each faces the next."""
    if drawn := drawn_sides(terrain):
        index = drawn.index(sides[side])
        return drawn[(index + 1) % len(drawn) if len(drawn) % 2 else index ^ 1]
    return sides[(side + len(sides) // 2) % len(sides)]


def _round_the_edge(grid: Grid, seats: int) -> list[tuple[float, float]]:
    across, down = (grid.width - 1) / 2, (grid.height - 1) / 2
    # Two gangs face each other along the map's length, four have its corners, and others share a ring.
    wide, tall, first = min(across, 1.3 * down), min(down, 1.3 * across), pi / 2
    if seats == 2:
        wide, tall, first = across, down, pi if across >= down else pi / 2
    elif seats == 4:
        wide, tall, first = across * 2**0.5, down * 2**0.5, 5 * pi / 4
    angles = [first + 2 * pi * side / seats for side in range(seats)]
    return [(round(across + wide * cos(angle), 3), round(down + tall * sin(angle), 3)) for angle in angles]


def _levelled(terrain: Terrain, anchors: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """Those with a longer walk to the middle than the rest are brought in to match."""
    grid, ground = terrain.grid, terrain.outdoors
    if not ground or len(anchors) == 2:
        return anchors
    walk = walk_from(terrain, 1 << middle_of(grid, grid.all, ground))
    ground &= walk.cells
    shortest = min(walk.costs[nearest_to(grid, x, y, ground)] for x, y in anchors)
    return [grid.xy(nearest_to(grid, x, y, ground & walk.within(shortest + 1))) for x, y in anchors]


def _patches(terrain: Terrain, anchors: Sequence[tuple[float, float]]) -> tuple[int, ...]:
    sides, free = [], terrain.outdoors
    for x, y in anchors:
        room = min(SIDE_CELLS, terrain.outdoors.bit_count() // (2 * len(anchors)))
        anchor = nearest_to(terrain.grid, x, y, free or terrain.grid.all)
        sides.append(walk_from(terrain, 1 << anchor).nearest(free, room))
        free &= ~sides[-1]
    return tuple(sides)


def distances(terrain: Terrain, sides: Sequence[int], cells: int) -> tuple[int, ...]:
    """From each side."""
    return tuple(walk_from(terrain, side).to(cells) for side in sides)


def trips_to(terrain: Terrain, sides: Sequence[int], spots: Iterable[int]) -> dict[int, tuple[int, ...]]:
    """For each of many cells, its distance from each side."""
    costs = [walk_from(terrain, side).costs for side in sides]
    return {spot: tuple([cost.get(spot, FAR) for cost in costs]) for spot in spots}


def unevenness(trips: Sequence[Sequence[int]]) -> float:
    """How much better off one side is than another, given each place's distance from each side.

    Sides are compared by their nearest place, then by their second, and so on. The nearer count for more.
    """
    nearest_first = [sorted(side) for side in zip(*trips, strict=True)]
    ranks: list[tuple[int, ...]] = list(zip(*nearest_first, strict=True))
    return max([(max(rank) - min(rank)) * 2 / max(2, order) for order, rank in enumerate(ranks, 1)])


def one_each(terrain: Terrain, sides: Sequence[int], spots: Sequence[int], dislike: Dislike) -> list[int]:
    """A cell of `spots` for each side, so that every side sees much the same; or all, if they are too few."""
    if len(spots) <= len(sides):
        return list(spots)
    apart, trips = terrain.grid.distance, trips_to(terrain, sides, spots)
    views = [
        {spot: (trip[side], *sorted(trip[:side] + trip[side + 1 :])) for spot, trip in trips.items()}
        for side in range(len(sides))
    ]
    dislikes = [{spot: dislike(trip) for spot, trip in view.items()} for view in views]
    shortlists = [sorted(spots, key=judged.__getitem__)[: max(SHORTLIST, len(sides))] for judged in dislikes]

    def crowding(spot: int, others: Sequence[int]) -> int:
        return 3 * sum([max(0, APART - apart(spot, other)) for other in others])

    def matched(first: int) -> list[int]:
        """For each other side, the cell that looks most to it as this one does to the first."""
        chosen, model = [first], views[0][first]
        for view, shortlist in zip(views[1:], shortlists[1:], strict=True):
            misfits = {
                spot: sum([abs(a - b) for a, b in zip(view[spot], model, strict=True)])
                + crowding(spot, chosen)
                for spot in shortlist
                if spot not in chosen
            }
            chosen.append(min(misfits, key=misfits.__getitem__))
        return chosen

    def fault(chosen: list[int]) -> float:
        each = [dislikes[side][spot] + crowding(spot, chosen[:side]) for side, spot in enumerate(chosen)]
        return 3 * unevenness([trips[spot] for spot in chosen]) + sum(each) / len(each)

    best = min(map(matched, shortlists[0][:8]), key=fault)
    for side in 2 * list(range(len(sides))):
        swaps = [[*best[:side], spot, *best[side + 1 :]] for spot in shortlists[side] if spot not in best]
        best = min([best, *swaps], key=fault)
    return best


def even_order(trips: Sequence[Sequence[int]], prizes: Sequence[int]) -> list[int]:
    """An order in which places can count, one prize after another, that gives no side the best of them."""

    def fault(order: Sequence[int]) -> float:
        shares = [0.0] * len(trips[0])
        for turn, prize in enumerate(prizes):
            # A side's claim to a place falls off quickly with distance.
            claims = [1 / (APART + length) ** 2 for length in trips[order[turn % len(order)]]]
            shares = [
                share + prize * claim / sum(claims) for share, claim in zip(shares, claims, strict=True)
            ]
        return round(sum(share * share for share in shares))

    best = list(range(len(trips)))
    for first, second in 2 * list(combinations(best[:MOST_ORDERED], 2)):
        swapped = list(best)
        swapped[first], swapped[second] = best[second], best[first]
        best = min(best, swapped, key=fault)
    return best
