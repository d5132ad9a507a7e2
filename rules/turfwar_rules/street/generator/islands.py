"""The pavilions that stand free in a square, one between each two ways in."""

from math import dist, hypot

from turfwar_rules.street.generator.canvas import NORTH, SOUTH, XY, Lot, Rect
from turfwar_rules.street.generator.draft import Draft
from turfwar_rules.street.generator.ground_plan import LANE, Gate
from turfwar_rules.street.grid import DIAGONAL, STRAIGHT

RADIUS = 0.6
"""About how far out they are, as a share of the way to the gates."""
LEEWAY = 3
"""How many cells one may be moved from there, to even out the walks."""


def build_islands(draft: Draft, room: Rect, half: XY) -> None:
    """`half` is how far a pavilion reaches from its middle, across and down."""
    plan = draft.plan
    middles = Rect(room.left + half[0], room.top + half[1], room.right - half[0], room.bottom - half[1])
    points = [_halfway_out(draft, point, middles) for point in plan.between_gates()]
    # Four would fill their small square, and two serve four gangs as evenly.
    for point in [draft.rng.choice(points)] if draft.gangs == 4 else _evened(draft, points, middles, half):
        rect = _around(point, half)
        if not any(rect.overlaps(other) for _, other in draft.buildings):
            draft.canvas.fill(rect.grown(1), ",")
            draft.build(Lot(rect, NORTH if point[1] > 0 else SOUTH), "pavilion")


def _around(point: XY, half: XY) -> Rect:
    return Rect(point[0] - half[0], point[1] - half[1], point[0] + half[0], point[1] + half[1])


def _halfway_out(draft: Draft, towards: XY, middles: Rect) -> XY:
    out = RADIUS * draft.style.radii[draft.gangs]
    x, y = (round(axis * out / hypot(*towards)) for axis in towards)
    return middles.nearest((x, y))


def _evened(draft: Draft, points: list[XY], middles: Rect, half: XY) -> list[XY]:
    """Each is moved until all have their doors about as far from the ways in on either side."""
    choices = [
        {
            spot: [_walk(gate, spot, half) for gate in gates]
            for spot in Rect(*point, *point).grown(LEEWAY).points()
            if middles.nearest(spot) == spot and _is_clear_of_its_copies(draft, _around(spot, half))
        }
        for point, gates in zip(points, draft.plan.neighbours(), strict=True)
    ]

    def best_for(length: int) -> list[tuple[float, XY]]:
        return [
            min(
                (sum((walk - length) ** 2 for walk in walks) + dist(spot, point), spot)
                for spot, walks in choice.items()
            )
            for point, choice in zip(points, choices, strict=True)
        ]

    lengths = sorted({walk for walks in choices[0].values() for walk in walks})
    best = min(map(best_for, lengths), key=lambda spots: sum(misfit for misfit, _ in spots))
    return [spot for _, spot in best]


def _is_clear_of_its_copies(draft: Draft, rect: Rect) -> bool:
    return not any(rect.grown(2).overlaps(copy) for copy in draft.canvas.copies(rect)[1:])


def _walk(gate: Gate, middle: XY, half: XY) -> int:
    """In half-inches, as the crow flies, from a way in to the nearer side door."""
    mouth, lengths = gate.stretch(0, 0, LANE), []
    for side in (-1, 1):
        step = middle[0] + side * (half[0] + 1), middle[1]
        short, long = sorted(abs(a - b) for a, b in zip(step, mouth.nearest(step), strict=True))
        lengths.append(DIAGONAL * short + STRAIGHT * (long - short))
    return min(lengths)
