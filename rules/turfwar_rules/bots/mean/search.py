"""`hard`: tries its plans, the order of its figures and its command dice against imagined replies."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from turfwar_rules.bots.mean.luck import Fortune, Luck
from turfwar_rules.bots.mean.plans import Options, Plan
from turfwar_rules.bots.mean.policy import normal, precedence
from turfwar_rules.bots.mean.race import race
from turfwar_rules.bots.mean.replies import Lineup, Replies
from turfwar_rules.bots.style import PLAIN, Style
from turfwar_rules.core.game import Decision
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import control
from turfwar_rules.mean.state import Figure, Scene, View

SHORTLIST = 10
INSTINCT = 0.15
"""The weight of the rule of thumb beside the playouts."""
HABIT = 0.15
"""By how much another order or another deal of the dice must beat `normal`'s."""


def hard(view: View, rng: Random, style: Style = PLAIN) -> do.Command:
    scene = view.scene
    assert isinstance(scene.pending, Decision)
    if has_plans(scene):
        options = Options(scene, style)
        return options.next_command(best_plan(options, rng))
    if scene.pending.question == "activating":
        return do.Activate(_best_lineup(scene, orders(scene), rng))
    if scene.pending.question == "command":
        return do.Assign(_best_lineup(scene, deals(scene), rng))
    return normal(view, rng)


def has_plans(scene: Scene) -> bool:
    """Whether the decision is what a figure on its feet should do."""
    assert isinstance(scene.pending, Decision)
    return scene.pending.question == "actions" and not scene.active.prone


def best_plan(options: Options, rng: Random) -> Plan:
    scene = options.scene
    replies, rest = Replies(scene), lineup_of(scene, scene.yet_to_act())

    def value(plan: Plan, luck: Luck) -> float:
        return (1 - INSTINCT) * (plan.lasting + replies.play(plan, rest, luck)) + INSTINCT * plan.value

    return race(options.plans(wary=True)[:SHORTLIST], value, Fortune(scene, rng), options.next_command)


def lineup_of(scene: Scene, figures: Iterable[Figure]) -> Lineup:
    return [
        (figure.id, figure.actions) for figure in sorted(figures, key=lambda each: precedence(scene, each))
    ]


def orders(scene: Scene) -> dict[int, Lineup]:
    """For each figure, the phase as it would go if that one acted first."""
    usual = lineup_of(scene, scene.yet_to_act())
    return {first[0]: [first, *[other for other in usual if other != first]] for first in usual}


def deals(scene: Scene) -> dict[int, Lineup]:
    """For each figure of the pool, the phase as it would go if that one had the best die."""
    assert scene.pool
    needy, deals = control.by_need(scene), {}
    for first in needy:
        dice = dict(zip([first, *[other for other in needy if other != first]], scene.pool.dice, strict=True))
        gang = [
            replace(figure, actions=control.ACTIONS[dice[figure.id]]) if figure.id in dice else figure
            for figure in scene.gang(scene.seat)
        ]
        deals[first] = lineup_of(scene, gang)
    return deals


def _best_lineup(scene: Scene, lineups: dict[int, Lineup], rng: Random) -> int:
    replies, figures = Replies(scene), list(lineups)[:SHORTLIST]

    def value(figure: int, luck: Luck) -> float:
        return replies.play(None, lineups[figure], luck) + (HABIT if figure == figures[0] else 0)

    return race(figures, value, Fortune(scene, rng), lambda figure: tuple(lineups[figure]))
