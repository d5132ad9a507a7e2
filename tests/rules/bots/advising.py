from random import Random

from turfwar_rules.analysis.coach.choices import is_same_plan
from turfwar_rules.analysis.coach.tutors import tutor_of
from turfwar_rules.core.dice import RandomDice


def plan_of(game, level, view, rng):
    """What a level does from here, up to the first die or the end of the choice."""
    tutor, commands = tutor_of(game), []
    state = tutor.game.sample(view, rng)
    while True:
        commands.append(level(tutor.game.view(state, view.viewer), rng))
        step = tutor.game.decide(state, commands[-1], RandomDice(Random(0)))
        if step.dice.faces or not is_same_plan(tutor, state, step.state):
            return commands
        state = step.state


def explaining(game, level, explain, questions):
    """A bot that checks the words for each of its plans. What it is asked goes into `questions`."""

    def play(view, rng):
        plan = plan_of(game, level, view, rng)
        reason = explain(view, plan)
        assert len(reason) <= 75, reason
        questions.add(view.scene.pending.question)
        return plan[0]

    return play
