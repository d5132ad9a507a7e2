"""The judgement's first word on a plan: the chance of winning once it is carried out, by exact odds."""

from collections.abc import Iterator
from itertools import repeat

from msgspec.structs import replace

from turfwar_rules.bots.wild.judgement import JUDGEMENT
from turfwar_rules.bots.wild.plans import Plan
from turfwar_rules.core.dice import ScriptedDice
from turfwar_rules.core.game import Step
from turfwar_rules.wild import actions, blows, combat, winning
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.evolve import evolve
from turfwar_rules.wild.state import Roll, Scene, State, View

A_POINT = 0.001
"""What a point of lead is worth besides, so that a game that is as good as over is still played properly."""


def standing(scene: Scene, seat: int) -> float:
    lead = scene.scores[seat] - max([score for other, score in enumerate(scene.scores) if other != seat])
    return JUDGEMENT.chances(View(scene, None, None))[seat] + A_POINT * lead


def worth_of_a_point(scene: Scene, seat: int) -> float:
    """In the chance of winning. It is taken over a few points, since the judgement may be steep."""

    def with_points(points: int) -> float:
        scores = [score + points if each == seat else score for each, score in enumerate(scene.scores)]
        return standing(replace(scene, scores=tuple(scores)), seat)

    return (with_points(5) - with_points(-5)) / 10


def glance(scene: Scene, plan: Plan) -> float:
    return sum(
        chance * standing(replace(after, pending=winning.early_outcome(after)), scene.active.seat)
        for chance, after in _outcomes(scene, plan)
    )


def _step(scene: Scene) -> ev.WildStep:
    """With dice by which nothing strays."""
    return Step(State(scene, (None,) * len(scene.scores)), evolve, ScriptedDice(repeat(1)))


def _outcomes(scene: Scene, plan: Plan) -> Iterator[tuple[float, Scene]]:
    assert scene.activation
    step, attack = _step(scene), plan.attack
    if not scene.activation.pace:
        actions.move(step, plan.pace, (plan.cell,), 0)
    if not step.state.scene.activation:
        yield 1.0, step.state.scene
    elif attack:
        chance, level = combat.chance(attack), attack.dodge.bonus - attack.attack.bonus
        for share, total in ((chance, level + 1), (1 - chance, level)):
            branch = _step(step.state.scene)
            rolls = Roll(attack.attack.modifiers, (total,)), Roll(attack.dodge.modifiers, (0,))
            blows.resolve_attack(branch, replace(attack, attack=rolls[0], dodge=rolls[1]))
            yield share, branch.state.scene
    else:
        if isinstance(plan.finish, do.Hide):
            actions.hide(step, plan.finish.place)
        else:
            actions.finish(step)
        yield 1.0, step.state.scene
