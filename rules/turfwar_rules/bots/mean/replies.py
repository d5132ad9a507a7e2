"""Plays out the replies to a choice on a rough copy of the street, far faster than the referee could.

Pawns open no door and leave no melee, and every weapon acts like a blade.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from turfwar_rules.bots.mean.errands import errand_of
from turfwar_rules.bots.mean.ground import runs_from
from turfwar_rules.bots.mean.luck import Luck, Rolls
from turfwar_rules.bots.mean.plans import Plan
from turfwar_rules.bots.mean.worth import exchange, gain, might, potshot, stakes, turns_left
from turfwar_rules.mean import commands as do
from turfwar_rules.mean.board import Board
from turfwar_rules.mean.combat import MISSILE_RANGE
from turfwar_rules.mean.modifiers import RANGE_BAND, cover
from turfwar_rules.mean.movement import RUN
from turfwar_rules.mean.odds import result
from turfwar_rules.mean.state import Figure, Scene
from turfwar_rules.street.spread import spread

WORTH_A_THROW = 0.4
"""A pawn gangs up rather than throw for less."""

Lineup = Sequence[tuple[int, int]]
"""Figures in the order that they will act, each with its actions: 0 if its die is yet to be rolled."""


@lru_cache(maxsize=16384)
def _hindrance(board: Board, opened: int, thrower: int, target: int) -> int | None:
    """The modifiers for range and cover, or None if there is no throw."""
    distance = board.grid.distance(thrower, target)
    if distance > MISSILE_RANGE or not board.sees(thrower, target, opened):
        return None
    return cover(board, thrower, target)[1] - distance // RANGE_BAND


@lru_cache(maxsize=16384)
def _screened_run(board: Board, opened: int, cell: int, halts: int) -> int:
    return spread(board.grid, 1 << cell, RUN, *board.footing(cell, opened), halts)


def _facing(cells: int, start: int) -> int:
    """The end of a set that faces a cell, in reading order."""
    last = cells.bit_length() - 1
    return last if last <= start else (cells & -cells).bit_length() - 1


class Pawn:
    """A figure that can be changed in place."""

    __slots__ = ("bit", "cell", "contact", "figure", "might", "missile", "prone", "seat", "stakes", "wounds")

    def __init__(self, figure: Figure, contact: int, turns: int) -> None:
        self.figure, self.seat, self.wounds, self.might = figure, figure.seat, figure.wounds, might(figure)
        self.cell, self.bit, self.contact = figure.cell, 1 << figure.cell, contact
        self.missile, self.prone = figure.missile, figure.prone
        self.stakes = stakes(figure.rank, figure.wounds, turns)


class Blow(NamedTuple):
    value: float
    target: Pawn
    attack: int
    defence: int
    cells: int
    """From where a melee attack can be made: no cell, for a throw."""


class Replies:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._board, self._opened = scene, scene.setup.board, scene.opened
        self._turns = turns_left(scene)
        self._ways = {figure.id: errand_of(scene, figure).way for figure in scene.on_street()}
        self._pawns: dict[int, Pawn] = {}
        self._held: list[int] = []
        """The cells that each gang stands on."""

    def play(self, plan: Plan | None, lineup: Lineup, luck: Luck) -> float:
        """What the gang in play gains. The dice steer the play, but each attack scores its mean."""
        self._pawns, self._held = {}, [0 for _ in self._scene.seats]
        for figure in self._scene.on_street():
            self._pawns[figure.id] = Pawn(figure, self._board.contact(figure.cell, self._opened), self._turns)
            self._held[figure.seat] |= 1 << figure.cell
        total = self._carry_out(plan, luck) if plan and luck.escape < plan.chance else 0.0
        for friend, actions in lineup:
            rolls = luck.now[friend]
            total += self._activate(self._pawns[friend], actions or rolls.actions, rolls)
        for weight, phase in luck.later:
            for each, rolls in phase.items():
                if pawn := self._pawns.get(each):
                    total += weight * self._activate(pawn, rolls.actions, rolls)
        return total

    def _carry_out(self, plan: Plan, luck: Luck) -> float:
        pawn = self._pawns[self._scene.active.id]
        self._put(pawn, plan.cell)
        match plan.deed:
            case do.ReadyWeapon() | do.Missile():
                pawn.missile = isinstance(plan.deed, do.ReadyWeapon)
            case do.Inspire(target=target):
                self._pawns[target].might += 1
            case do.Intimidate(target=target):
                self._pawns[target].might -= 1
        if plan.purpose == "home":
            self._remove(pawn)
        if (attack := plan.attack) is None:
            return 0.0
        rolls = luck.now[attack.attacker]
        totals = attack.attack.bonus + rolls.die, attack.defence.bonus + rolls.against
        self._settle(pawn, self._pawns[attack.defender], *totals, attack.risky)
        return gain(self._scene, attack)

    def _activate(self, pawn: Pawn, actions: int, rolls: Rolls) -> float:
        """The best attack on offer; failing that, ganging up or the figure's errand."""
        actions, pawn.prone = actions - pawn.prone, False
        if not actions:
            return 0.0
        enemies = [other for other in self._pawns.values() if other.seat != pawn.seat]
        contested = 0
        for enemy in enemies:
            contested |= enemy.contact
        runs = self._runs(pawn, actions, contested)
        blow, huddle = self._best_blow(pawn, actions, enemies, runs)
        if blow is None or (huddle and not blow.cells and blow.value < WORTH_A_THROW):
            if cells := huddle or self._ways[pawn.figure.id].best_band(runs[-1] & ~contested):
                self._put(pawn, _facing(cells, pawn.cell))
            return 0.0
        if blow.cells:
            self._put(pawn, _facing(blow.cells, pawn.cell))
        else:
            pawn.missile = False
        self._settle(
            pawn, blow.target, blow.attack + rolls.die, blow.defence + rolls.against, bool(blow.cells)
        )
        seat = self._scene.seat
        return blow.value if pawn.seat == seat else -blow.value if blow.target.seat == seat else 0.0

    def _runs(self, pawn: Pawn, actions: int, contested: int) -> list[int]:
        """Where a pawn can stop after each number of actions."""
        if pawn.bit & contested:
            return [pawn.bit]
        board, free = self._board, ~sum(self._held) | pawn.bit
        start, first, *further = runs_from(board, self._opened, pawn.cell)[: actions + 1]
        # Only the first run is checked for screens, since a second can mostly go round them.
        if halts := first & contested:
            first = _screened_run(board, self._opened, pawn.cell, halts)
        return [layer & free for layer in (start, first, *further)]

    def _best_blow(
        self, pawn: Pawn, actions: int, enemies: list[Pawn], runs: list[int]
    ) -> tuple[Blow | None, int]:
        """Also the cells from which it would help to outnumber someone."""
        friends = self._held[pawn.seat] ^ pawn.bit
        foes = (pawn.contact & (sum(self._held) ^ self._held[pawn.seat])).bit_count()
        spare = -1 if foes else actions - 2 + pawn.missile
        best, blow, huddle = 0.0, None, 0
        for enemy in enemies:
            mob = (enemy.contact & friends).bit_count()
            for spent, layer in enumerate(runs):
                if cells := layer & enemy.contact:
                    huddle = cells if mob and spent else huddle
                    if spent < actions:
                        attack = pawn.might + actions - spent - 1 + 2 * enemy.prone - max(0, foes - 1)
                        if (value := exchange(attack, enemy.might - mob, pawn.stakes, enemy.stakes)) > best:
                            best, blow = value, Blow(value, enemy, attack, enemy.might - mob, cells)
                    break
            aim = _hindrance(self._board, self._opened, pawn.cell, enemy.cell) if spare >= 0 else None
            if aim is not None:
                attack, defence = pawn.might + spare + aim - 2 * bool(mob), enemy.figure.rank.combat_rating
                if (value := potshot(attack, defence, enemy.stakes)) > best:
                    best, blow = value, Blow(value, enemy, attack, defence, 0)
        return blow, huddle

    def _put(self, pawn: Pawn, cell: int) -> None:
        self._held[pawn.seat] ^= pawn.bit ^ 1 << cell
        pawn.cell, pawn.bit, pawn.contact = cell, 1 << cell, self._board.contact(cell, self._opened)

    def _remove(self, pawn: Pawn) -> None:
        self._held[pawn.seat] ^= pawn.bit
        del self._pawns[pawn.figure.id]

    def _settle(self, attacker: Pawn, defender: Pawn, attack: int, defence: int, melee: bool) -> None:
        if attack == defence or (attack < defence and not melee):
            return
        loser = defender if attack > defence else attacker
        margin = result(max(attack, defence), min(attack, defence))
        if margin == "tripled":
            self._remove(loser)
            return
        wounds = 1 if margin == "beaten" else 2 + melee
        loser.wounds += wounds
        loser.might -= wounds
        loser.stakes = stakes(loser.figure.rank, loser.wounds, self._turns)
