"""Plays out the replies to a choice, with the game's own attacks, results, weapons and traits.

Only getting about is rough, which is what makes it fast: routes mostly ignore who stands in the way, and
nobody leaves a melee.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from turfwar_rules.bots.mean import perks
from turfwar_rules.bots.mean.errands import Orders
from turfwar_rules.bots.mean.ground import facing, runs_from, screened_run
from turfwar_rules.bots.mean.luck import Luck, Rolls
from turfwar_rules.bots.mean.plans import Plan
from turfwar_rules.bots.mean.worth import gain
from turfwar_rules.core.dice import ScriptedDice
from turfwar_rules.core.game import Step
from turfwar_rules.mean import combat, missions, modifiers
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.evolve import evolve
from turfwar_rules.mean.state import Attack, Figure, Scene

WORTH_A_THROW = 0.4
"""A figure gangs up rather than throw for less."""

Lineup = Sequence[tuple[int, int]]
"""Figures in the order that they will act, each with its actions: 0 if its die is yet to be rolled."""


class Blow(NamedTuple):
    value: float
    attack: Attack
    cell: int


class Intent(NamedTuple):
    """What a figure would do with its activation."""

    cell: int
    attack: Attack | None = None
    value: float = 0.0
    """To the gang that is thinking."""


class Replies:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._board = scene, scene.setup.board
        orders = [Orders(scene, seat) for seat in scene.seats]
        self._errands = {figure.id: orders[figure.seat].errand(figure) for figure in scene.on_street()}

    def play(self, plan: Plan | None, lineup: Lineup, luck: Luck) -> float:
        """What the gang in play gains. The dice steer the play, but each attack scores its mean."""
        step: ev.MeanStep = Step(self._scene, evolve, ScriptedDice())
        total = self._carry_out(step, plan, luck) if plan and luck.escape < plan.chance else 0.0
        if (active := step.state.activated) is not None:
            step.emit(ev.ActivationEnded(active))
        for friend, actions in lineup:
            rolls = luck.now[friend]
            total += self._activate(step, friend, actions or rolls.actions, rolls)
        for weight, phase in luck.later:
            for figure, rolls in phase.items():
                total += weight * self._activate(step, figure, rolls.actions, rolls)
        return total

    def _carry_out(self, step: ev.MeanStep, plan: Plan, luck: Luck) -> float:
        figure = self._scene.active
        step.emit(ev.Moved(figure.id, (plan.cell,)))
        match plan.deed:
            case do.ReadyWeapon():
                step.emit(ev.Readied(figure.id))
            case do.Inspire(target=target):
                step.emit(ev.Inspired(figure.id, target))
            case do.Intimidate(target=target):
                step.emit(ev.Intimidated(figure.id, target))
        if plan.cell != figure.cell:
            missions.arrive(step, step.state.active)
        if plan.attack is None:
            return 0.0
        _fight(step, plan.attack, luck.now[figure.id])
        return gain(self._scene, plan.attack)

    def _activate(self, step: ev.MeanStep, figure: int, actions: int, rolls: Rolls) -> float:
        if step.state.figures[figure].cell < 0:
            return 0.0
        if step.state.figures[figure].prone:
            step.emit(ev.StoodUp(figure))
            actions -= 1
        if not actions:
            return 0.0
        intent = self._intent(step.state, step.state.figures[figure], actions)
        if intent.cell != step.state.figures[figure].cell:
            step.emit(ev.Moved(figure, (intent.cell,)))
            missions.arrive(step, step.state.figures[figure])
        if intent.attack and step.state.figures[figure].cell >= 0:
            _fight(step, intent.attack, rolls)
        return intent.value

    def _intent(self, scene: Scene, figure: Figure, actions: int) -> Intent:
        """The best attack on offer; failing that, ganging up or the figure's errand."""
        contact, opened = self._board.contact, scene.opened
        enemies, friends, taken, contested = [], 0, 0, 0
        for other in scene.figures:
            if other.cell < 0 or other is figure:
                continue
            taken |= 1 << other.cell
            if other.seat == figure.seat:
                friends |= 1 << other.cell
            else:
                enemies.append((other, beside := contact(other.cell, opened)))
                contested |= beside
        engaged = contested >> figure.cell & 1
        runs = [1 << figure.cell] if engaged else self._runs(figure, actions, contested, ~taken)
        errand = self._errands[figure.id]
        if errand.post >> figure.cell & 1:
            runs = [layer & errand.post for layer in runs]
        blows, huddle = [], 0
        for enemy, beside in enemies:
            for spent, layer in enumerate(runs):
                if cells := layer & beside:
                    if spent and beside & friends:
                        huddle = cells
                    if spent < actions:
                        cell = facing(cells, figure.cell)
                        attack = modifiers.melee(
                            scene, replace(figure, cell=cell), enemy, actions - spent - 1
                        )
                        blows.append(Blow(gain(scene, attack), attack, cell))
                    break
        spare = actions - (1 if figure.missile else 2)
        if spare >= 0 and not engaged:
            for enemy in combat.enemies_in_sight(scene, figure, combat.MISSILE_RANGE):
                attack = modifiers.missile(scene, figure, enemy, spare)
                if (value := gain(scene, attack)) >= WORTH_A_THROW or not huddle:
                    blows.append(Blow(value, attack, figure.cell))
        if blows and (blow := max(blows, key=lambda blow: blow.value)).value > 0:
            return Intent(blow.cell, blow.attack, self._ours(scene, blow))
        cells = huddle or errand.way.best_band(runs[-1] & ~contested)
        return Intent(facing(cells, figure.cell) if cells else figure.cell)

    def _ours(self, scene: Scene, blow: Blow) -> float:
        if scene.figures[blow.attack.attacker].seat == self._scene.seat:
            return blow.value
        return -blow.value if scene.figures[blow.attack.defender].seat == self._scene.seat else 0.0

    def _runs(self, figure: Figure, actions: int, contested: int, free: int) -> list[int]:
        """Where a figure can stop after each number of actions."""
        start, first, *further = runs_from(self._scene, figure)[: actions + 1]
        # Only the first run is checked for screens, since a second can mostly go round them.
        if halts := first & contested:
            first = screened_run(self._scene, figure, halts)
        return [layer & free for layer in (start, first, *further)]


def _fight(step: ev.MeanStep, attack: Attack, rolls: Rolls) -> None:
    step.dice = ScriptedDice(rolls.faces)
    perks.fight(step, attack)
