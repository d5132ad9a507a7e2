"""The open middle of a map, where a district shows its character."""

from collections.abc import Callable
from math import hypot

from turfwar_rules.street.generator.canvas import NORTH, XY, Lot, Rect
from turfwar_rules.street.generator.districts import Paving, Prop
from turfwar_rules.street.generator.draft import Draft
from turfwar_rules.street.generator.ground_plan import LANE
from turfwar_rules.street.generator.islands import build_islands

MOAT = 2


def lay_square(draft: Draft) -> None:
    canvas, plan = draft.canvas, draft.plan
    canvas.symmetry = plan.symmetry
    inner = plan.square.grown(-1)
    if plan.is_duel:
        inner = inner._replace(left=plan.square.left, right=plan.square.right)
    canvas.fill(inner, draft.district.ground)
    _lanes(draft)
    _PAVINGS[draft.district.paving](draft, inner)
    if draft.style.island and not plan.is_duel:
        margin = 2 + (MOAT if draft.district.paving in ("road", "canal") else 0)
        build_islands(draft, plan.square.grown(-margin), draft.style.island)
    for prop in draft.district.props:
        _strew(draft, inner, prop)


def _lanes(draft: Draft) -> None:
    canvas, plan, lane = draft.canvas, draft.plan, draft.district.lane
    if plan.is_duel:
        if half := plan.side_street // 2:
            canvas.fill(Rect(-half, plan.bounds.top, half, plan.square.top), lane)
        if half and lane == ".":
            canvas.fill(Rect(-half, plan.square.top, half, plan.square.top), "=")
            for y in range(plan.bounds.top, plan.square.top - 1, 2):
                canvas.put((0, y), "|")
        return
    for gate in plan.gates:
        canvas.fill(gate.stretch(0, gate.length, LANE - 1), lane)
        if lane == ".":
            canvas.fill(gate.stretch(0, 0, LANE - 1), "=")
            for out in range(2, gate.length + 1, 2):
                canvas.put(gate.point(out), "-" if gate.outward[0] else "|")


def _way_in(mouth: XY) -> list[XY]:
    """The straight line from a way in to the middle."""
    steps = max(map(abs, mouth))
    return [(round(mouth[0] * step / steps), round(mouth[1] * step / steps)) for step in range(steps + 1)]


def _road(draft: Draft, inner: Rect) -> None:
    canvas = draft.canvas
    if draft.plan.is_duel:
        junction = draft.plan.side_street // 2 + 1
        for x in range(junction + 2, inner.right + 1, 2):
            canvas.put((x, 0), "-")
        canvas.fill(Rect(junction, inner.top, junction, inner.bottom), "=")
        return
    # A road runs round a paved precinct.
    precinct, middle = inner.grown(-3), inner.grown(-1)
    canvas.fill(precinct, ",")
    for x, y in middle.points():
        if y in (middle.top, middle.bottom) and x % 2 == 0 and abs(x) < middle.right:
            canvas.put((x, y), "-")
        elif abs(x) == middle.right and y % 2 == 0 and middle.top < y < middle.bottom:
            canvas.put((x, y), "|")


def _canal(draft: Draft, inner: Rect) -> None:
    canvas, plan = draft.canvas, draft.plan
    if plan.is_duel:
        half = plan.side_street // 2
        canvas.fill(Rect(-half - 1, plan.bounds.top, half + 1, 0), ":")
        canvas.fill(Rect(-half, plan.bounds.top, half, 0), "~")
        canvas.fill(Rect(-half, -1, half, 1), ":")
        footbridge = draft.rng.randrange(plan.bounds.top + 1, min(-3, inner.top + 2))
        canvas.fill(Rect(-half, footbridge, half, footbridge), ":")
        return
    # A moat, with a bridge at each way in and a footbridge between each two.
    canvas.fill(inner, "~")
    canvas.fill(inner.grown(-MOAT), ":")
    canvas.fill(inner.grown(-MOAT - 1), draft.district.ground)
    for gate in plan.gates:
        canvas.fill(gate.stretch(-MOAT, 0, 1), ":")
    for x, y in plan.between_gates():
        across, down = (MOAT, 0) if x in (plan.square.left, plan.square.right) else (0, MOAT)
        canvas.fill(Rect(x - across, y - down, x + across, y + down), ":", over="~")


def _paths(draft: Draft, inner: Rect) -> None:
    canvas, lawn = draft.canvas, draft.district.ground
    if draft.plan.is_duel:
        bend = draft.rng.randrange(4, inner.right - 5)
        canvas.fill(Rect(bend, -1, inner.right, 1), ",", over=lawn)
        canvas.fill(Rect(0, inner.top, 0, 0), ",", over=lawn)
        canvas.fill(Rect(bend, inner.top, bend, 0), ",", over=lawn)
        canvas.fill(Rect(0, 0, bend, 0), ",", over=lawn)
    else:
        for gate in draft.plan.gates:
            for x, y in _way_in(gate.mouth):
                canvas.fill(
                    Rect.spanning((x, y), (x + abs(gate.outward[1]), y + abs(gate.outward[0]))), ",", lawn
                )
    for x, y in inner.points():
        if hypot(x, y) < (2.5 if inner.height < 14 else 3.5):
            canvas.put((x, y), ",")


def _tracks(draft: Draft, inner: Rect) -> None:
    bounds = draft.plan.bounds if draft.plan.is_duel else inner
    pitch = 3 if draft.plan.is_duel else 4
    for y in range(inner.top, inner.bottom + 1):
        if y % pitch == 0:
            draft.canvas.fill(Rect(bounds.left, y, bounds.right, y), "+")


_PAVINGS: dict[Paving, Callable[[Draft, Rect], None]] = {
    "road": _road,
    "canal": _canal,
    "paths": _paths,
    "tracks": _tracks,
    "none": lambda draft, inner: None,
}


def _strew(draft: Draft, inner: Rect, prop: Prop) -> None:
    canvas, rng = draft.canvas, draft.rng
    area = [point for point in inner.points() if canvas[point] in prop.on]
    wanted = round(len(area) / prop.one_in)
    for left, top in rng.sample(area, len(area)):
        if wanted <= 0:
            return
        rows = rng.choice(prop.shapes)
        rect = Rect(left, top, left + len(rows[0]) - 1, top + len(rows) - 1)
        if _has_room(draft, rect, prop):
            draft.stamp(Lot(rect, NORTH), list(rows))
            wanted -= len(canvas.copies(rect))
            draft.keep_clear += canvas.copies(rect)
            if "^" in "".join(rows):
                draft.buildings += [("block", copy) for copy in canvas.copies(rect)]


def _has_room(draft: Draft, rect: Rect, prop: Prop) -> bool:
    if any(draft.canvas[point] not in prop.on for point in rect.points()):
        return False
    others = [*draft.keep_clear, *(rect.flipped(signs) for signs in draft.canvas.symmetry[1:])]
    around = rect.grown(prop.margin)
    inside = not any(around.overlaps(building) for _, building in draft.buildings)
    return inside and not any(around.overlaps(other) for other in others)
