"""The things that missions turn on, placed last so that each gang has as far to go for them."""

from collections.abc import Callable, Sequence

from turfwar_rules.street.generator.canvas import EAST, NONE, NORTH, SOUTH, WEST, XY, Rect
from turfwar_rules.street.generator.districts import Fitting
from turfwar_rules.street.generator.draft import Draft
from turfwar_rules.street.grid import INCH
from turfwar_rules.street.maps import OPEN_GROUND
from turfwar_rules.street.missions.sides import Dislike, one_each, sides_of, trips_to

_STEPS = (NORTH, SOUTH, WEST, EAST)


def _between(trip: Sequence[int]) -> float:
    return abs(trip[0] - trip[1]) + trip[0] / 8


def _nearer(trip: Sequence[int]) -> float:
    return abs(2 * trip[0] - trip[1])


def _close_by(trip: Sequence[int]) -> float:
    return abs(trip[0] - 4 * INCH)


def _at_hand(trip: Sequence[int]) -> float:
    return abs(trip[0] - 2 * INCH)


def draw_zones(draft: Draft) -> None:
    draft.canvas.symmetry = NONE
    for number, gate in enumerate(draft.plan.gates, 1):
        draft.canvas.fill(gate.zone, str(number))


def _fit(draft: Draft, symbol: str, spots: dict[XY, XY], dislike: Dislike) -> None:
    """Draws one for each gang. `spots` gives, for each place to stand, the cell that would be drawn on."""
    canvas, terrain = draft.canvas, draft.style.terrain(draft.as_map())
    sides = sides_of(terrain, draft.gangs)
    cells = {terrain.grid.cell(*draft.on_map(stand)): target for stand, target in spots.items()}
    # Some are left out by chance, or every map of a district would have them in the same places.
    offered = draft.rng.sample(list(cells), len(cells) if len(cells) < 12 else len(cells) * 3 // 4)
    if draft.plan.is_duel:
        canvas.symmetry = draft.plan.symmetry
        trips = trips_to(terrain, sides, offered)
        chosen = sorted(offered, key=lambda cell: dislike(trips[cell]))[:1]
    else:
        canvas.symmetry = NONE
        chosen = one_each(terrain, sides, offered, dislike)
    for cell in chosen:
        canvas.put(cells[cell], symbol)


def _near(draft: Draft, point: XY, symbols: str, reach: int) -> bool:
    return any(draft.canvas[other] in symbols for other in Rect(*point, *point).grown(reach).points())


def _fronts(draft: Draft, behind: str) -> dict[XY, XY]:
    """Walls that face open ground and have one of `behind` at their back, by the cell in front."""
    canvas, fronts = draft.canvas, {}
    for (x, y), symbol in canvas.cells.items():
        for dx, dy in _STEPS if symbol == "#" else ():
            in_a_wall = canvas[x + dy, y + dx] in "#WD" and canvas[x - dy, y - dx] in "#WD"
            if in_a_wall and canvas[x + dx, y + dy] in OPEN_GROUND and canvas[x - dx, y - dy] in behind:
                fronts[x + dx, y + dy] = x, y
    return fronts


def _ladders(draft: Draft) -> None:
    _fit(draft, "H", _fronts(draft, "^"), _between)


def _tag_walls(draft: Draft) -> None:
    for dislike in (_between, _nearer, _between)[: 3 if draft.plan.is_duel else 2]:
        fronts = _fronts(draft, "^_")
        spaced = {stand: wall for stand, wall in fronts.items() if not _near(draft, wall, "*", 3)}
        _fit(
            draft,
            "*",
            {stand: wall for stand, wall in spaced.items() if not _near(draft, wall, "H", 1)},
            dislike,
        )


def _kerbs(draft: Draft, apart_from: str, reach: int) -> dict[XY, XY]:
    """Ground by a building, where something can stand without blocking a way."""
    canvas, zones = draft.canvas, [gate.zone for gate in draft.plan.gates]
    spots = {}
    for (x, y), symbol in canvas.cells.items():
        if symbol not in ',;:"' or any(zone.overlaps(Rect(x, y, x, y)) for zone in zones):
            continue
        for dx, dy in _STEPS:
            way_past = [(x + dx + aside * dy, y + dy + aside * dx) for aside in (-1, 0, 1)]
            by_a_wall = canvas[x - dx, y - dy] in "#K" or symbol == ","
            beside = [(x + dy, y + dx), (x - dy, y - dx)]
            if by_a_wall and all(canvas[point] in OPEN_GROUND for point in way_past + beside):
                edge = canvas[x - dx, y - dy] != symbol
                if edge and not _near(draft, (x, y), apart_from, reach):
                    spots[x, y] = x, y
    return spots


def _stops(draft: Draft) -> None:
    """Far from each other and from the middle, or riding would never beat running."""
    square = draft.plan.square
    for symbol, dislike in zip(draft.rng.sample("SB", 2), (_between, _close_by), strict=True):
        kerbs = _kerbs(draft, "SB", 5 if draft.plan.is_duel else 3)
        outer = {stand: stand for stand in kerbs if not square.grown(-1).overlaps(Rect(*stand, *stand))}
        _fit(draft, symbol, outer, _at_hand if draft.plan.is_duel else dislike)


def _hideouts(draft: Draft) -> None:
    for symbol, dislike in zip(draft.rng.sample("dpx", 3), (_between, _nearer, _close_by), strict=True):
        if dislike is not _close_by or draft.plan.is_duel:
            _fit(draft, symbol, _kerbs(draft, "SBdpx", 2), dislike)


FITTERS: dict[Fitting, Callable[[Draft], None]] = {
    "ladders": _ladders,
    "tag-walls": _tag_walls,
    "stops": _stops,
    "hideouts": _hideouts,
}
