"""Plays out the replies to a plan on a rough copy of the street, far faster than the referee could.

Figures run round walls but through each other, weapons all act like blades, and nobody tests morale.
"""

from functools import lru_cache

from turfwar_rules.bots.mean.errands import errand_of
from turfwar_rules.bots.mean.ground import runs_from
from turfwar_rules.bots.mean.luck import Luck, Turn
from turfwar_rules.bots.mean.plans import Plan
from turfwar_rules.bots.mean.worth import exchange, gain, might, potshot, stakes, turns_left
from turfwar_rules.mean import commands as do
from turfwar_rules.mean.board import Board
from turfwar_rules.mean.combat import MISSILE_RANGE
from turfwar_rules.mean.modifiers import RANGE_BAND, cover
from turfwar_rules.mean.odds import result
from turfwar_rules.mean.state import Figure, Scene

WORTH_A_THROW = 0.4
"""A pawn gangs up rather than throw for less."""


@lru_cache(maxsize=16384)
def _hindrance(board: Board, opened: int, thrower: int, target: int) -> int | None:
    """The modifiers for range and cover, or None if there is no throw."""
    distance = board.grid.distance(thrower, target)
    if distance > MISSILE_RANGE or not board.sees(thrower, target, opened):
        return None
    return cover(board, thrower, target)[1] - distance // RANGE_BAND


class Pawn:
    """A figure that can be changed in place."""

    __slots__ = ("bit", "cell", "contact", "figure", "might", "missile", "prone", "seat", "stakes", "wounds")

    def __init__(self, figure: Figure, contact: int, turns: int) -> None:
        self.figure, self.seat, self.wounds, self.might = figure, figure.seat, figure.wounds, might(figure)
        self.cell, self.bit, self.contact = figure.cell, 1 << figure.cell, contact
        self.missile, self.prone = figure.missile, figure.prone
        self.stakes = stakes(figure.rank, figure.wounds, turns)


class Replies:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._board, self._opened = scene, scene.setup.board, scene.opened
        self._seat, self._turns = scene.active.seat, turns_left(scene)
        self._ways = {figure.id: errand_of(scene, figure).way for figure in scene.on_street()}
        self._pawns: dict[int, Pawn] = {}
        self._held: list[int] = []
        """The cells that each gang stands on."""

    def play(self, plan: Plan, luck: Luck) -> float:
        """What the active figure's gang gains. The dice steer the play, but each attack scores its mean."""
        self._pawns, self._held = {}, [0 for _ in self._scene.seats]
        for figure in self._scene.on_street():
            self._pawns[figure.id] = Pawn(figure, self._board.contact(figure.cell, self._opened), self._turns)
            self._held[figure.seat] |= 1 << figure.cell
        total = self._carry_out(plan, luck) if luck.escape < plan.chance else 0.0
        for turn in luck.turns:
            if pawn := self._pawns.get(turn.figure):
                total += turn.weight * self._activate(pawn, turn)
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
        totals = attack.attack.bonus + luck.die, attack.defence.bonus + luck.against
        self._settle(pawn, self._pawns[attack.defender], *totals, attack.risky)
        return gain(self._scene, attack)

    def _activate(self, pawn: Pawn, turn: Turn) -> float:
        """The best attack on offer; failing that, ganging up or the figure's errand."""
        actions, pawn.prone = turn.actions - pawn.prone, False
        if not actions:
            return 0.0
        held = self._held
        occupied = sum(held)
        hostile = occupied ^ held[pawn.seat]
        foes = (pawn.contact & hostile).bit_count()
        runs = (pawn.bit,) if foes else runs_from(self._board, self._opened, pawn.cell)[: actions + 1]
        spare = -1 if foes else actions - 2 + pawn.missile
        best, choice, huddle = 0.0, None, 0
        for enemy in self._pawns.values():
            if enemy.seat == pawn.seat:
                continue
            mob = (enemy.contact & held[pawn.seat] & ~pawn.bit).bit_count()
            beside = enemy.contact & (~occupied | pawn.bit)
            for spent, layer in enumerate(runs):
                if cells := layer & beside:
                    huddle = cells if mob and spent else huddle
                    if spent < actions:
                        attack = pawn.might + actions - spent - 1 + 2 * enemy.prone - max(0, foes - 1)
                        if (value := exchange(attack, enemy.might - mob, pawn.stakes, enemy.stakes)) > best:
                            best, choice = value, (enemy, attack, enemy.might - mob, cells)
                    break
            if (
                spare >= 0
                and (aim := _hindrance(self._board, self._opened, pawn.cell, enemy.cell)) is not None
            ):
                attack, defence = pawn.might + spare + aim - 2 * bool(mob), enemy.figure.rank.combat_rating
                if (value := potshot(attack, defence, enemy.stakes)) > best:
                    best, choice = value, (enemy, attack, defence, 0)
        if choice is None or (huddle and best < WORTH_A_THROW and not choice[3]):
            if not foes:
                self._advance(pawn, huddle, runs[-1] & ~occupied)
            return 0.0
        enemy, attack, defence, cells = choice
        if cells:
            self._put(pawn, self._edge_of(cells, pawn.cell))
        else:
            pawn.missile = False
        self._settle(pawn, enemy, attack + turn.die, defence + turn.against, bool(cells))
        return best if pawn.seat == self._seat else -best if enemy.seat == self._seat else 0.0

    def _advance(self, pawn: Pawn, huddle: int, reach: int) -> None:
        if huddle:
            self._put(pawn, self._edge_of(huddle, pawn.cell))
            return
        for enemy in self._pawns.values():
            if enemy.seat != pawn.seat:
                reach &= ~enemy.contact
        if reach:
            self._put(pawn, self._edge_of(self._ways[pawn.figure.id].best_band(reach), pawn.cell))

    @staticmethod
    def _edge_of(cells: int, start: int) -> int:
        """The end of a set that faces a cell, in reading order."""
        last = cells.bit_length() - 1
        return last if last <= start else (cells & -cells).bit_length() - 1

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
