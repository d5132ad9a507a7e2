"""What a mission makes each cell worth to one figure, in points, as the place to end its activation."""

from collections.abc import Iterator
from math import ceil

from turfwar_rules.bots.wild.heat import Heat
from turfwar_rules.street.grid import INCH, holds
from turfwar_rules.street.missions.lures import Lure, lures
from turfwar_rules.street.terrain import walk_from
from turfwar_rules.wild import movement
from turfwar_rules.wild.state import Figure, Scene
from turfwar_rules.wild.terrain import terrain_of

DELAY = 0.6
"""What a prize keeps of its worth for each turn that it is put off."""
HEADWAY = 0.25
"""How much of that depends on being nearer within the same number of runs."""
BAND = 2 * INCH
"""Cells within this of each other's distance are worth the same."""
SPARE = 0.3
"""The worth of each figure sent after a prize that enough friends are already nearer to."""
HUNT = 0.25
"""The worth of being near a quarry, beside that of taking it out."""
PICK_UP = 0.8
"""The worth of loot in the hand, beside that of loot delivered."""

Band = tuple[float, int]
"""A worth, and the cells that have it."""


class Goals:
    def __init__(self, scene: Scene, figure: Figure) -> None:
        self.scene, self.figure, self.board = scene, figure, scene.setup.board
        self.lures = lures(scene.contest, figure) if scene.setup.has_objectives else []
        self._terrain = terrain_of(self.board.map) if self.lures else None
        self._there: list[Band] = []
        """The places themselves."""
        self._on_the_way: list[Band] = []
        for lure in self.lures:
            self._weigh(lure)
        self._on_the_way.sort(key=lambda band: -band[0])

    def _weigh(self, lure: Lure) -> None:
        assert self._terrain
        turn, run = self.scene.turn, 2 * INCH * self.figure.card.move
        walk = walk_from(self._terrain, lure.cells)
        rivals = self._friends_ahead(lure)
        points = lure.points * {"hunt": HUNT, "loot": PICK_UP}.get(lure.kind, 1.0)
        if lure.kind == "hold":
            there = (
                self.scene.sides(self.figure.seat)[0] & lure.cells & ~(1 << max(0, self.figure.cell))
            ).bit_count()
            short = lure.wanted - there
            now = points / min(2, short) if short > 0 else points * SPARE ** (1 - short) * 1.5
            self._there.append((now * DELAY ** max(0, lure.opens - turn), lure.cells))
            points /= 2
        elif lure.kind in ("loot", "deliver", "escape") and lure.opens <= turn:
            self._there.append((points, lure.cells))
        if lure.kind in ("loot", "tag") or lure.kind == "hold":
            points *= SPARE ** max(0, rivals - (lure.wanted + 1 if lure.kind == "hold" else 0))
        for start in range(0, len(walk.rings), BAND):
            runs = (start + BAND - 1) / run
            arrives = turn + ceil(runs)
            if arrives > lure.closes:
                break
            worth = points * DELAY ** (
                max(arrives, lure.opens) - turn + HEADWAY * 2 * (runs - ceil(runs) + 1)
            )
            self._on_the_way.append((worth, sum(walk.rings[start : start + BAND])))

    def _friends_ahead(self, lure: Lure) -> int:
        """How many friends are nearer to a lure."""
        assert self._terrain
        figure, walk = self.figure, walk_from(self._terrain, lure.cells)
        if figure.where != "street":
            return 0
        distance = walk.to(1 << figure.cell)
        nearer = walk.within(distance - 1) if distance else 0
        return (self.scene.sides(figure.seat)[0] & nearer).bit_count()

    def reward(self, heat: Heat, cells: int) -> None:
        """Makes each of these cells cooler by what it is worth to end there, on the street."""
        bands = []
        for worth, band in sorted(self._there + self._on_the_way, key=lambda band: -band[0]):
            if band & cells:
                bands.append((worth, band & cells))
                cells &= ~band
        if bands:
            top = bands[0][0]
            heat.lower(top)
            for worth, band in [*bands, (0.0, cells)]:
                heat.add(band, top - worth)

    def from_next_turn(self, cells: int) -> float:
        """The worth of starting its next activation on the best of these cells."""
        return next((worth for worth, band in self._on_the_way if band & cells), 0.0)

    def of_boarding(self, stop: int) -> float:
        delivered = sum(
            lure.points
            for lure in self.lures
            if lure.kind in ("deliver", "escape")
            and lure.opens <= self.scene.turn
            and holds(lure.cells, stop)
        )
        return delivered or self.from_next_turn(movement.destinations(self.board, self.figure, stop))

    def walls(self) -> Iterator[Lure]:
        return (lure for lure in self.lures if lure.kind == "tag")
