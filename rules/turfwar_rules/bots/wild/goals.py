"""What a mission makes each cell worth to one figure, in points, as the place to end its activation."""

from collections.abc import Iterator
from math import ceil

from turfwar_rules.bots.wild.heat import Heat
from turfwar_rules.bots.wild.worth import at_stake
from turfwar_rules.street.grid import INCH, holds
from turfwar_rules.street.missions import scoring
from turfwar_rules.street.missions.lures import Lure, lures
from turfwar_rules.street.missions.parts import Grab
from turfwar_rules.street.terrain import Walk, walk_from
from turfwar_rules.wild import movement
from turfwar_rules.wild.state import Figure, Scene
from turfwar_rules.wild.terrain import terrain_of

DELAY = 0.6
"""What a prize keeps of its worth for each turn that it is put off."""
HEADWAY = 0.5
"""How much of a turn is gained by being a whole run nearer, even if it takes as many runs."""
BAND = 2 * INCH
"""Cells within this of each other's distance are worth the same."""
SPARE = 0.4
"""What a prize keeps of its worth for each friend too many that is there, or nearer."""
SHARES = {"hunt": 0.25, "loot": 0.8, "hold": 0.5}
"""How much of some prizes one figure earns by getting there."""
ESCORT = 0.8
"""The worth of being beside a friend whom the enemy is after, against that of hunting such an enemy."""

Band = tuple[float, int]
"""A worth, and the cells that have it."""


class Goals:
    def __init__(self, scene: Scene, figure: Figure) -> None:
        self.scene, self.figure, self.board = scene, figure, scene.setup.board
        self.lures: list[Lure] = []
        self.shunned = 0
        """The ways out that would end the game as a loss, while there is time to do better."""
        self._there: list[Band] = []
        self._on_the_way: list[Band] = []
        if scene.setup.has_objectives:
            self._friends = scene.sides(figure.seat)[0] & ~(
                1 << figure.cell if figure.where == "street" else 0
            )
            self.lures = [*filter(self._is_in_time, lures(scene.contest, figure)), *self._escorts()]
            for lure in self.lures:
                self._there += self._arrival(lure)
                self._on_the_way += self._approach(lure)
            self._on_the_way.sort(key=lambda band: -band[0])

    def _is_in_time(self, lure: Lure) -> bool:
        """Loot picked up in the last turn cannot be delivered."""
        if lure.kind != "loot" or self.scene.turn < self.scene.setup.turns:
            return True
        return any(not grab.to for grab in scoring.objectives(self.scene.setup.staged, Grab))

    def _escorts(self) -> Iterator[Lure]:
        scene = self.scene
        if at_stake(scene, self.figure):
            return
        for friend in scene.on_street(self._friends):
            if stake := at_stake(scene, friend):
                yield Lure("hunt", friend.name, 1 << friend.cell, round(ESCORT * stake), 1, scene.setup.turns)

    def _arrival(self, lure: Lure) -> Iterator[Band]:
        """What it is worth to be at the place itself."""
        scene = self.scene
        if lure.kind == "hold":
            short = lure.wanted - (self._friends & lure.cells).bit_count()
            share = 1 / min(2, short) if short > 0 else SPARE ** (1 - short)
            yield lure.points * share * DELAY ** max(0, lure.opens - scene.turn), lure.cells
        elif lure.kind == "escape" and self._would_lose(lure):
            self.shunned |= lure.cells
        elif lure.kind in ("loot", "deliver", "escape") and lure.opens <= scene.turn:
            yield lure.points * SHARES.get(lure.kind, 1), lure.cells

    def _would_lose(self, lure: Lure) -> bool:
        scene = self.scene
        final = any(escape.final for escape in scoring.escapes(scene.contest, self.figure))
        behind = scene.scores[self.figure.seat] + lure.points < max(scene.scores)
        return final and behind and scene.turn < scene.setup.turns

    def _approach(self, lure: Lure) -> Iterator[Band]:
        """What it is worth to be so many runs away."""
        turn, run = self.scene.turn, 2 * INCH * self.figure.card.move
        walk = walk_from(terrain_of(self.board.map), lure.cells)
        points = lure.points * SHARES.get(lure.kind, 1) * SPARE ** self._friends_to_spare(lure, walk)
        for start in range(0, len(walk.rings), BAND):
            runs = (start + BAND - 1) / run
            arrives = turn + ceil(runs)
            if arrives > lure.closes:
                return
            delay = max(arrives, lure.opens) - turn + HEADWAY * (runs + 1 - ceil(runs))
            yield points * DELAY**delay, sum(walk.rings[start : start + BAND])

    def _friends_to_spare(self, lure: Lure, walk: Walk) -> int:
        if self.figure.where != "street" or lure.kind not in ("loot", "tag", "hold"):
            return 0
        nearer = self._friends & walk.within(walk.to(1 << self.figure.cell) - 1)
        return max(0, nearer.bit_count() - (lure.wanted + 1 if lure.kind == "hold" else 0))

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

    def main_lure(self, cell: int) -> Lure | None:
        """The lure that gives a cell most of its worth."""

        def worth(lure: Lure) -> float:
            bands = (*self._arrival(lure), *self._approach(lure))
            return max((worth for worth, band in bands if holds(band, cell)), default=0.0)

        best = max(self.lures, key=worth, default=None)
        return best if best and worth(best) else None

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
