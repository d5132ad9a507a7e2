"""What a mission makes each cell worth to one figure, in points, as the place to end its activation."""

from collections.abc import Iterator
from itertools import islice
from math import ceil

from turfwar_rules.bots.wild import ground
from turfwar_rules.bots.wild.heat import Heat
from turfwar_rules.bots.wild.worth import at_stake
from turfwar_rules.street.grid import INCH, holds
from turfwar_rules.street.missions import scoring
from turfwar_rules.street.missions.lures import Lure, lures
from turfwar_rules.street.missions.parts import Grab, Survive
from turfwar_rules.street.terrain import Walk, walk_from
from turfwar_rules.wild import combat, movement
from turfwar_rules.wild.state import Attack, Figure, Scene
from turfwar_rules.wild.terrain import terrain_of
from turfwar_rules.wild.traits import Block, Shove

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
WALKS_BACK = 0.2
"""What a shove off a place keeps of its worth, if the enemy has yet to act this turn."""
HELD_UP = 0.2
"""The share of what rides on a figure that is lost if it has to walk, when it would run."""
HEAD_START = 0.01
"""The share of what rides on a figure that each inch from its hunters saves..."""
FAR_ENOUGH = 24
"""...up to this many."""

Band = tuple[float, int]
"""A worth, and the cells that have it."""


def timely_lures(scene: Scene, figure: Figure) -> list[Lure]:
    """Loot that is picked up in the last turn cannot be delivered."""
    found, grabs = lures(scene.contest, figure), scoring.objectives(scene.setup.staged, Grab)
    if scene.turn < scene.setup.turns or any(not grab.to for grab in grabs):
        return found
    return [lure for lure in found if lure.kind != "loot"]


def dead_ends(scene: Scene, figure: Figure, lure: Lure) -> int:
    """A lure's stops that count only by boarding. Whoever stands on one has to leave it and come back."""
    by_boarding = lure.kind in ("deliver", "escape") and not scene.is_marked(figure)
    return lure.cells & scene.setup.board.stops if by_boarding else 0


def _is_bound_somewhere(lures: list[Lure]) -> bool:
    return any(lure.kind in ("deliver", "escape") for lure in lures)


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
            self.lures = timely_lures(scene, figure)
            self.lures += [*self._escorts()]
            for lure in self.lures:
                self._there += self._arrival(lure)
                self._on_the_way += self._approach(lure)
            self._on_the_way.sort(key=lambda band: -band[0])
        self._holds = [lure for lure in self.lures if lure.kind == "hold" and lure.opens == scene.turn]

    def _escorts(self) -> Iterator[Lure]:
        scene = self.scene
        if at_stake(scene, self.figure):
            return
        # With someone to hunt, a gang that guarded a friend in no danger would never leave home.
        hunting = any(lure.kind == "hunt" and lure.points for lure in self.lures)
        for friend in scene.on_street(self._friends):
            if (stake := at_stake(scene, friend)) and (not hunting or self._is_threatened(friend)):
                yield Lure("hunt", friend.name, 1 << friend.cell, round(ESCORT * stake), 1, scene.setup.turns)

    def _is_threatened(self, friend: Figure) -> bool:
        enemies = self.scene.on_street(self.scene.sides(friend.seat)[1])
        return any(holds(ground.charge(self.board, enemy, enemy.cell), friend.cell) for enemy in enemies)

    def _arrival(self, lure: Lure) -> Iterator[Band]:
        """What it is worth to be at the place itself."""
        scene = self.scene
        if lure.kind == "hold":
            yield self._one_more(lure), lure.cells
        elif lure.kind == "escape" and self._would_lose(lure):
            self.shunned |= lure.cells
        elif lure.kind in ("loot", "deliver", "escape") and lure.opens <= scene.turn:
            yield lure.points * SHARES.get(lure.kind, 1), lure.cells & ~dead_ends(scene, self.figure, lure)

    def _one_more(self, hold: Lure, besides: int = 0) -> float:
        """The worth of outnumbering the enemy on a place by one more, with so many more friends there."""
        short = hold.wanted - (self._friends & hold.cells).bit_count() - besides
        share = 1 / min(2, short) if short > 0 else SPARE ** (1 - short)
        return hold.points * share * DELAY ** max(0, hold.opens - self.scene.turn)

    def of_clearing(self, attack: Attack, cell: int) -> float:
        """What an attack from a cell gains by taking an enemy out on a place, or shoving it off or on."""
        scene, enemy, worth = self.scene, self.scene.figures[attack.defender], 0.0
        for hold in self._holds:
            out = combat.chance(attack) if enemy.wounds <= attack.damage else 0.0
            gone = out if holds(hold.cells, enemy.cell) else 0.0
            if attack.kind == "fight" and (shove := self.figure.power(Shove)):
                path = [enemy.cell, *movement.push_path(scene, self.figure, cell, enemy, shove.inches)]
                moved_off = holds(hold.cells, path[0]) - holds(hold.cells, path[-1])
                gone += (1 - out) * moved_off * (WALKS_BACK if enemy.unit in scene.deck else 1)
            if gone:
                worth += gone * self._one_more(hold, besides=holds(hold.cells, cell))
        return worth

    def _lies_low(self) -> bool:
        """Whether all that the mission asks of the figure is to last."""
        if not self.scene.is_marked(self.figure):
            return False
        return bool(scoring.objectives(self.scene.setup.staged, Survive, self.figure.seat))

    def _head_start(self, heat: Heat, cells: int) -> None:
        """Every inch from the enemy counts, since they may well act twice before the figure does again."""
        stake, enemies = at_stake(self.scene, self.figure), ground.quarry(self.scene, self.figure.seat)
        for near in islice(ground.spread(self.board, enemies), FAR_ENOUGH):
            heat.add(near & cells, HEAD_START * stake)

    def _hold_ups(self) -> Iterator[Band]:
        """Where a trait keeps a figure from running to a place: a gain if it is an enemy, else a loss."""
        scene, figure = self.scene, self.figure
        if not self.lures or Block not in scene.setup.holders:
            return
        if scene.turn < scene.setup.turns and _is_bound_somewhere(self.lures):
            yield -HELD_UP * at_stake(scene, figure), movement.blocked(scene, figure)
        for enemy in scene.on_street(scene.sides(figure.seat)[1]) if figure.power(Block) else ():
            stake = 0 if movement.crosses(enemy, "enemies") else at_stake(scene, enemy)
            if stake and _is_bound_somewhere(lures(scene.contest, enemy)):
                yield HELD_UP * stake, self.board.around(enemy.cell)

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
        useful = ~dead_ends(self.scene, self.figure, lure)
        for start in range(0, len(walk.rings), BAND):
            runs = (start + BAND - 1) / run
            arrives = turn + ceil(runs)
            if arrives > lure.closes:
                return
            delay = max(arrives, lure.opens) - turn + HEADWAY * (runs + 1 - ceil(runs))
            yield points * DELAY**delay, sum(walk.rings[start : start + BAND]) & useful

    def _friends_to_spare(self, lure: Lure, walk: Walk) -> int:
        if self.figure.where != "street" or lure.kind not in ("loot", "tag", "hold"):
            return 0
        nearer = self._friends & walk.within(walk.to(1 << self.figure.cell) - 1)
        return max(0, nearer.bit_count() - (lure.wanted + 1 if lure.kind == "hold" else 0))

    def reward(self, heat: Heat, cells: int) -> None:
        """Makes each of these cells cooler by what it is worth to end there, on the street."""
        bands, rest = [], cells
        for worth, band in sorted(self._there + self._on_the_way, key=lambda band: -band[0]):
            if band & rest:
                bands.append((worth, band & rest))
                rest &= ~band
        if bands:
            top = bands[0][0]
            heat.lower(top)
            for worth, band in [*bands, (0.0, rest)]:
                heat.add(band, top - worth)
        if self._lies_low():
            self._head_start(heat, cells)
        for worth, band in self._hold_ups():
            heat.lower(max(0.0, worth))
            heat.add(~band if worth > 0 else band, abs(worth))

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
