"""Plays on from a choice to the end of a turn, with its morale tests and scoring, and judges the result."""

from collections.abc import Sequence

from turfwar_rules.bots.judgement import shares
from turfwar_rules.bots.mean.expert.futures import Future, Throws, Turn
from turfwar_rules.bots.mean.expert.instinct import Instinct, fight
from turfwar_rules.bots.mean.expert.lines import Line
from turfwar_rules.bots.mean.judgement import JUDGEMENT
from turfwar_rules.bots.mean.replies import Lineup
from turfwar_rules.bots.mean.worth import is_wanted, might, turns_left
from turfwar_rules.core.dice import ScriptedDice
from turfwar_rules.core.game import Outcome, Step
from turfwar_rules.mean import control, missions, morale, movement
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.evolve import evolve
from turfwar_rules.mean.movement import Surroundings
from turfwar_rules.mean.state import Figure, Scene, View

MARGIN = 0.004
"""What a point of lead adds to a chance of winning, so that a game that is decided is still played well."""


def chance(scene: Scene, seat: int) -> float:
    return JUDGEMENT.chances(View(scene, seat))[seat]


class Playouts:
    """From a moment in the phase of `scene.seat`, for the sake of `seat`."""

    def __init__(self, scene: Scene, seat: int) -> None:
        assert scene.seat is not None
        self._scene, self._seat, self._in_play = scene, seat, scene.seat
        self._instinct = Instinct(scene)
        self._to_come = scene.order[scene.order.index(scene.seat) + 1 :]
        self.turns = self._horizon()
        """How many are played, counting this one."""

    def _horizon(self) -> int:
        """Far enough for a reply. A hunt for one figure is hard to judge, and takes a turn more."""
        scene = self._scene
        replied = any(other not in scene.gone for other in self._to_come)
        turns = (1 if replied else 2) + (1 if scene.progress.marked else 0)
        return min(turns_left(scene), 2 if turns_left(scene) == 2 else turns)

    def play(self, line: Line | None, lineup: Lineup, future: Future) -> float:
        """The active figure follows the `line`, and those of the `lineup` act after it."""
        step: ev.MeanStep = Step(self._scene, evolve, ScriptedDice())
        now, *later = future
        if line:
            self._follow(step, line, now.throws[self._scene.active.id])
        outcome = self._phase(step, self._in_play, lineup, now) or self._turn(step, self._to_come, now)
        for turn in later:
            if not outcome:
                step.emit(ev.InitiativeRolled((), turn.order))
                outcome = self._turn(step, turn.order, turn)
        seat, scores = self._seat, step.state.scores
        lead = scores[seat] - max(scores[:seat] + scores[seat + 1 :])
        return (shares(outcome)[seat] if outcome else chance(step.state, seat)) + MARGIN * lead

    def _follow(self, step: ev.MeanStep, line: Line, throws: Throws) -> None:
        figure = self._scene.active
        if line.exit is not None:
            step.dice = ScriptedDice(throws.leave)
            movement.leave_melee(step, Surroundings(self._scene, figure), line.exit)
        if line.exit is not None and step.state.active.cell == figure.cell:
            self._instinct.play(step, figure.actions - 1, throws)
        else:
            step.state = line.scene
            if line.attack:
                fight(step, line.attack, throws)
            if line.goes_on:
                self._instinct.play(step, step.state.active.actions, throws)
        step.emit(ev.ActivationEnded(figure.id))

    def _turn(self, step: ev.MeanStep, seats: Sequence[int], turn: Turn) -> Outcome | None:
        for seat in seats:
            if seat not in step.state.gone:
                step.emit(ev.PhaseStarted(seat, "command"))
                if outcome := self._phase(step, seat, [], turn):
                    return outcome
        missions.end_turn(step)
        if step.state.turn >= step.state.setup.turns:
            return missions.on_points(step.state)
        step.emit(ev.TurnStarted(step.state.turn + 1))
        return missions.early_outcome(step.state)

    def _phase(self, step: ev.MeanStep, seat: int, lineup: Lineup, turn: Turn) -> Outcome | None:
        """Those in the `lineup` have their dice. In a command phase the rest of the gang roll theirs."""
        if step.state.phase == "command":
            lineup = self._with_dice_rolled(step.state, seat, dict(lineup), turn)
        for figure, actions in lineup:
            if outcome := missions.early_outcome(step.state):
                return outcome
            if step.state.figures[figure].cell >= 0:
                step.emit(ev.Activated(figure))
                self._instinct.play(step, actions, turn.throws[figure])
                step.emit(ev.ActivationEnded(figure))
        if outcome := missions.early_outcome(step.state):
            return outcome
        step.emit(ev.PhaseStarted(seat, "morale"))
        if shaken := step.state.shaken:
            tested = [figure for gang in shaken for figure in step.state.gang(gang)]
            step.dice = ScriptedDice([turn.throws[figure.id].morale for figure in tested])
            morale.roll_tests(step)
        return missions.early_outcome(step.state)

    def _with_dice_rolled(self, scene: Scene, seat: int, actions: dict[int, int], turn: Turn) -> Lineup:
        """The best dice go to those with most at stake. The weak act first, and outnumber for the strong."""

        def need(figure: Figure) -> tuple[bool, int]:
            return is_wanted(scene, figure), might(figure)

        for leader, pooled in control.groups(scene, seat):
            figures = sorted([scene.figures[each] for each in pooled if each not in actions], key=need)
            dice = sorted([turn.throws[figure.id].command for figure in figures])
            for figure, die in zip(figures, dice, strict=True):
                actions[figure.id] = control.actions_for(figure, die, alone=leader is None)
        return sorted(actions.items(), key=lambda each: (each[1], might(scene.figures[each[0]])))
