"""One attempt at a map: all that the stages of drawing share."""

from collections import Counter
from random import Random

from turfwar_rules.street.generator.canvas import XY, Canvas, Lot, Rect
from turfwar_rules.street.generator.districts import District, LotKind, Style
from turfwar_rules.street.generator.ground_plan import ground_plan
from turfwar_rules.street.generator.lots import PAINTERS
from turfwar_rules.street.maps import OPEN_GROUND, Point, Sign, StreetMap


class Draft:
    def __init__(self, style: Style, district: District, gangs: int, rng: Random) -> None:
        self.style, self.district, self.gangs, self.rng = style, district, gangs, rng
        self.plan = ground_plan(style, district, gangs, rng)
        self.canvas = Canvas(self.plan.bounds)
        self.buildings: list[tuple[LotKind, Rect]] = []
        self.keep_clear = [Rect(-2, -1, 2, 1), *(gate.zone.grown(1) for gate in self.plan.gates)]

    def build(self, lot: Lot, kind: LotKind) -> None:
        self.stamp(lot, ["".join(row) for row in PAINTERS[kind](lot.frontage, lot.depth, self.rng)])
        if kind in ("shop", "pavilion", "block"):
            self.buildings += [(kind, rect) for rect in self.canvas.copies(lot.rect)]

    def stamp(self, lot: Lot, rows: list[str]) -> None:
        """In the game's own symbols. What it lacks altogether becomes the ground that is drawn with it."""
        grounds = Counter(symbol for row in rows[1:] for symbol in row if symbol in OPEN_GROUND)
        ground = grounds.most_common(1)[0][0] if grounds else " "
        table = {lacked: own.replace(" ", ground) for lacked, own in self.style.substitutes.items()}
        self.canvas.stamp(lot, ["".join(table.get(symbol, symbol) for symbol in row) for row in rows])

    def on_map(self, point: XY) -> XY:
        """As a map file counts, from the top left."""
        return point[0] - self.plan.bounds.left, point[1] - self.plan.bounds.top

    def as_map(self, name: str = "Draft", signs: tuple[Sign, ...] = ()) -> StreetMap:
        ends = [gate.point(gate.length) for gate in self.plan.gates]
        sides = () if self.style.zones else tuple(Point(*self.on_map(end)) for end in ends)
        figures = self.gangs * self.style.figures_a_gang
        return StreetMap(self.style.game, name, self.gangs, figures, self.canvas.plan(), signs, sides)
