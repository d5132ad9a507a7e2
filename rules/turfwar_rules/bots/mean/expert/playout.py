"""Plays on from a choice to the end of the next turn, with morale tests and scoring, and judges it."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from turfwar_rules.bots.judgement import shares
from turfwar_rules.bots.mean.expert.futures import Future, Throws, Turn
from turfwar_rules.bots.mean.expert.instinct import Instinct
from turfwar_rules.bots.mean.expert.lines import Line
from turfwar_rules.bots.mean.expert.story import Story
from turfwar_rules.bots.mean.judgement import JUDGEMENT
from turfwar_rules.bots.mean.replies import Lineup
from turfwar_rules.bots.mean.worth import is_wanted, might, turns_left
from turfwar_rules.core.dice import ScriptedDice
from turfwar_rules.core.game import Outcome
from turfwar_rules.mean import control, missions, morale, movement
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.movement import Surroundings
from turfwar_rules.mean.state import Figure, Scene, View
from turfwar_rules.street.grid import DIAGONAL

FADE = 0.85
"""How much less the attacks of each phase count than those of the one before."""


class Ending(NamedTuple):
    chance: float
    blows: float
    """What the attacks on the way were worth by their odds, which has far less of the dice in it."""


def chance(scene: Scene, seat: int) -> float:
    return JUDGEMENT.chances(View(scene, seat))[seat]


def _backed(scene: Scene, lineup: Lineup) -> int:
    """About where the last to act, who is mostly the strongest, could attack."""
    if not lineup or (striker := scene.figures[lineup[-1][0]]).cell < 0:
        return 0
    return scene.setup.board.grid.within(striker.cell, movement.RUN * (lineup[-1][1] - 1) + DIAGONAL)


class Playouts:
    """From a moment in the phase of `scene.seat`, for the sake of `seat`."""

    def __init__(self, scene: Scene, seat: int) -> None:
        assert scene.seat is not None
        self._scene, self._seat, self._in_play = replace(scene, pool=None), seat, scene.seat
        self._instinct = Instinct(scene)
        self._to_come = scene.order[scene.order.index(scene.seat) + 1 :]
        self.turns = min(turns_left(scene), 2)
        """How many are played, counting this one."""

    def play(self, line: Line | None, lineup: Lineup, future: Future) -> Ending:
        """The active figure follows the `line`, and those of the `lineup` act after it."""
        story = Story(self._scene, self._seat)
        now, *later = future
        if line:
            self._follow(story, line, now.throws[self._scene.active.id])
        outcome = self._phase(story, self._in_play, lineup, now) or self._turn(story, self._to_come, now)
        for turn in later:
            if not outcome:
                story.emit(ev.InitiativeRolled((), turn.order))
                outcome = self._turn(story, turn.order, turn)
        return Ending(
            shares(outcome)[self._seat] if outcome else chance(story.state, self._seat), story.blows
        )

    def _follow(self, story: Story, line: Line, throws: Throws) -> None:
        figure = self._scene.active
        if line.exit is not None:
            story.dice = ScriptedDice(throws.leave)
            movement.leave_melee(story, Surroundings(self._scene, figure), line.exit)
        if line.exit is not None and story.state.active.cell == figure.cell:
            self._instinct.play(story, figure.actions - 1, throws)
        else:
            story.state = line.scene
            if line.attack:
                story.fight(line.attack, throws)
            if line.goes_on:
                self._instinct.play(story, story.state.active.actions, throws)
        story.emit(ev.ActivationEnded(figure.id))

    def _turn(self, story: Story, seats: Sequence[int], turn: Turn) -> Outcome | None:
        for seat in seats:
            if seat not in story.state.gone:
                story.emit(ev.PhaseStarted(seat, "command"))
                story.weight *= FADE
                if outcome := self._phase(story, seat, [], turn):
                    return outcome
        missions.end_turn(story)
        if story.state.turn >= story.state.setup.turns:
            return missions.on_points(story.state)
        story.emit(ev.TurnStarted(story.state.turn + 1))
        return missions.early_outcome(story.state)

    def _phase(self, story: Story, seat: int, lineup: Lineup, turn: Turn) -> Outcome | None:
        """Those in the `lineup` have their dice. In a command phase the rest of the gang roll theirs."""
        if story.state.phase == "command":
            lineup = self._with_dice_rolled(story.state, seat, lineup, turn)
        backed = _backed(story.state, lineup)
        for figure, actions in lineup:
            if outcome := missions.early_outcome(story.state):
                return outcome
            if story.state.figures[figure].cell >= 0:
                story.emit(ev.Activated(figure))
                self._instinct.play(
                    story, actions, turn.throws[figure], 0 if figure == lineup[-1][0] else backed
                )
                story.emit(ev.ActivationEnded(figure))
        if outcome := missions.early_outcome(story.state):
            return outcome
        story.emit(ev.PhaseStarted(seat, "morale"))
        if shaken := story.state.shaken:
            tested = [figure for gang in shaken for figure in story.state.gang(gang)]
            story.dice = ScriptedDice([turn.throws[figure.id].morale for figure in tested])
            morale.roll_tests(story)
        return missions.early_outcome(story.state)

    def _with_dice_rolled(self, scene: Scene, seat: int, dealt: Lineup, turn: Turn) -> Lineup:
        """The best dice go to those with most at stake. The weak act first, and outnumber for the strong."""

        def need(figure: Figure) -> tuple[bool, int]:
            return is_wanted(scene, figure), might(figure)

        actions = {figure: count for figure, count in dealt if count}
        for leader, pooled in control.groups(scene, seat):
            figures = sorted([scene.figures[each] for each in pooled if each not in actions], key=need)
            dice = sorted([turn.throws[figure.id].command for figure in figures])
            for figure, die in zip(figures, dice, strict=True):
                actions[figure.id] = control.actions_for(figure, die, alone=leader is None)
        return sorted(actions.items(), key=lambda each: (each[1], might(scene.figures[each[0]])))
