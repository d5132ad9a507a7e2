"""The lots round the square, and the ways in between them."""

from collections.abc import Iterator
from itertools import groupby
from math import dist

from turfwar_rules.street.generator.canvas import EAST, NONE, NORTH, SOUTH, WEST, Lot, Rect
from turfwar_rules.street.generator.districts import LotKind
from turfwar_rules.street.generator.draft import Draft
from turfwar_rules.street.generator.ground_plan import LANE

NARROWEST = 4


def build_frontage(draft: Draft) -> None:
    if draft.plan.is_duel:
        _terraces(draft)
    else:
        _perimeter(draft)


def _terraces(draft: Draft) -> None:
    """The north side, which the south copies. A shop and a block stand nearest the middle."""
    plan, rng = draft.plan, draft.rng
    draft.canvas.symmetry = plan.symmetry
    gap = plan.side_street // 2 + 2 if plan.side_street else 1
    central: list[LotKind] = ["shop", "block"]
    rng.shuffle(central)
    for sign, first in zip((-1, 1), central, strict=True):
        width = min(max(draft.style.frontages), plan.bounds.right - gap - NARROWEST)
        spans = list(_divide(draft, gap, plan.bounds.right, width))
        for (start, end), kind in zip(spans, [first, *_fillers(draft, len(spans) - 1)], strict=True):
            rect = Rect.spanning((sign * start, plan.bounds.top), (sign * end, plan.square.top - 1))
            draft.build(Lot(rect if kind == first else _set_back(draft, rect, kind), SOUTH), kind)


def _set_back(draft: Draft, rect: Rect, kind: LotKind) -> Rect:
    """Some blocks stand behind a forecourt, so that the street front is not one straight line."""
    stands_back = kind == "block" and rect.height > 4 and draft.rng.random() < 0.5
    return rect._replace(bottom=rect.bottom - 1) if stands_back else rect


def _perimeter(draft: Draft) -> None:
    """Without symmetry. A block stands between each two ways in, to carry a ladder and a wall to tag."""
    draft.canvas.symmetry = NONE
    lots = list(_perimeter_lots(draft))
    square = draft.plan.square
    facing = [lot for lot in lots if lot.rect.grown(1).overlaps(square)]
    blocks = [
        min(facing, key=lambda lot: dist(point, lot.rect.middle)) for point in draft.plan.between_gates()
    ]
    for lot, filler in zip(lots, _fillers(draft, len(lots)), strict=True):
        draft.build(lot, "block" if lot in blocks else filler)


def _perimeter_lots(draft: Draft) -> Iterator[Lot]:
    bounds, square = draft.plan.bounds, draft.plan.square
    lanes = [gate.stretch(0, gate.length, LANE) for gate in draft.plan.gates]
    strips = [
        Lot(bounds._replace(bottom=square.top - 1), SOUTH),
        Lot(bounds._replace(top=square.bottom + 1), NORTH),
        Lot(Rect(bounds.left, square.top + 1, square.left - 1, square.bottom - 1), EAST),
        Lot(Rect(square.right + 1, square.top + 1, bounds.right, square.bottom - 1), WEST),
    ]
    for strip in strips:

        def part(start: int, end: int, strip: Lot = strip) -> Rect:
            return Rect.spanning(strip.point(start, 0), strip.point(end, strip.depth - 1))

        free = [
            not any(part(along, along).overlaps(lane) for lane in lanes) for along in range(strip.frontage)
        ]
        for is_free, run in groupby(range(strip.frontage), key=free.__getitem__):
            alongs = list(run)
            if is_free and len(alongs) >= NARROWEST:
                spans = _divide(draft, alongs[0], alongs[-1], draft.rng.choice(draft.style.frontages))
                yield from (Lot(part(start, end), strip.facing) for start, end in spans)


def _divide(draft: Draft, start: int, end: int, first: int) -> Iterator[tuple[int, int]]:
    """A stretch of street front as lots with alleys between, the first about `first` wide."""
    width = first - draft.rng.randrange(2)
    while True:
        spare = end + 1 - (start + width) - NARROWEST
        alley = min(spare, draft.rng.choice((1, 2)))
        if alley < 1:
            yield start, end
            return
        yield start, start + width - 1
        start, width = start + width + alley, draft.rng.choice(draft.style.frontages)


def _fillers(draft: Draft, count: int) -> list[LotKind]:
    """Dealt like cards, so that a district shows its range."""
    kinds: list[LotKind] = []
    while len(kinds) < count:
        kinds += draft.rng.sample(draft.district.lots, len(draft.district.lots))
    return kinds[:count]
