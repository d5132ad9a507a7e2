"""`hard`: races the sensible plans against each other, by the wounds that they lead to."""

from random import Random

from turfwar_rules.bots.style import PLAIN, Style
from turfwar_rules.bots.wild.futures import Future, horizon
from turfwar_rules.bots.wild.luck import Luck, lucks
from turfwar_rules.bots.wild.plans import Plan, Planner
from turfwar_rules.bots.wild.policy import next_step, normal
from turfwar_rules.bots.wild.race import Result, Terms, race
from turfwar_rules.bots.wild.reflexes import Reflexes
from turfwar_rules.core.game import Decision
from turfwar_rules.wild import commands as do
from turfwar_rules.wild.state import Scene, View

TERMS = Terms(budget=1000, lap=4, doubt=1.5, trifle=0.15)
"""In imagined activations, and in points."""
FIELD = 7
"""The most plans in a race."""
INSTINCT = 0.2
"""How much a plan's rough value counts beside its futures. It keeps two wary gangs from waiting for ever."""
URGENCY = 0.04
"""How much more that counts against waiting, for each point a turn that the gang has to make up."""
NEXT_TURN = 0.7
"""How much the next turn counts beside this one, since the futures drift from the truth."""


def hard(view: View, rng: Random, style: Style = PLAIN) -> do.Command:
    scene = view.scene
    assert isinstance(scene.pending, Decision)
    if scene.pending.question in ("moving", "attacking"):
        return next_step(scene, best_plan(view, rng, style))
    return normal(view, rng, style)


def best_plan(view: View, rng: Random, style: Style = PLAIN) -> Plan:
    scene = view.scene
    plans, reflexes = Planner(scene, style).shortlist(FIELD), Reflexes(scene)
    last_turn = horizon(scene)

    def run(runner: int, luck: Luck) -> Result:
        future = Future(luck, reflexes)
        future.carry_out(plans[runner])
        future.play_to(last_turn)
        # Dice decide who falls, but adding up the odds is far less noisy.
        balance = fortune = 0.0
        for turn, stake, chance, hit in future.blows:
            balance += stake * chance * (1 if turn == scene.turn else NEXT_TURN)
            fortune += stake * (hit - chance)
        return Result(balance, fortune, future.work)

    haste = URGENCY * _arrears(scene)
    return plans[race([_head_start(plan, haste) for plan in plans], run, lucks(view, rng), TERMS)]


def _head_start(plan: Plan, haste: float) -> float:
    """What the futures do not count (places, strays and style) counts in full."""
    unseen = plan.goal + plan.extra + plan.leaning
    return unseen + INSTINCT * (plan.value - plan.leaning) + haste * min(0, plan.value)


def _arrears(scene: Scene) -> float:
    """How many points a turn the active seat needs to catch the leader."""
    return (max(scene.scores) - scene.scores[scene.active.seat]) / (scene.setup.turns - scene.turn + 1)
