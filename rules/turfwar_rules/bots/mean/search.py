"""`hard`: tries the best few plans against imagined dice and replies, until one is clearly ahead."""

from random import Random
from statistics import fmean
from typing import NamedTuple

from turfwar_rules.bots.mean.luck import Fortune
from turfwar_rules.bots.mean.plans import Options, Plan
from turfwar_rules.bots.mean.policy import normal
from turfwar_rules.bots.mean.replies import Replies
from turfwar_rules.core.game import Decision
from turfwar_rules.mean import commands as do
from turfwar_rules.mean.state import Scene, View

SHORTLIST = 8
BUDGET = 160
"""Playouts for one decision, at most."""
ROUND = 5
"""Playouts of each plan between one weeding and the next."""
CONFIDENCE = 1.5
"""A plan is dropped once it trails by so many standard errors."""
INSTINCT = 0.3
"""The weight of the rule of thumb beside the playouts."""


class Trial(NamedTuple):
    plan: Plan
    values: list[float]


def hard(view: View, rng: Random) -> do.Command:
    if not has_plans(view.scene):
        return normal(view, rng)
    options = Options(view.scene)
    return options.next_command(best_plan(options, rng))


def has_plans(scene: Scene) -> bool:
    """Whether the decision is what a figure on its feet should do."""
    assert isinstance(scene.pending, Decision)
    return scene.pending.question == "actions" and not scene.active.prone


def best_plan(options: Options, rng: Random) -> Plan:
    trials = [Trial(plan, []) for plan in options.plans()[:SHORTLIST]]
    replies, fortune, spent = Replies(options.scene), Fortune(options.scene, rng), 0
    # Plans that begin alike need not be told apart yet.
    first = {trial.plan: options.next_command(trial.plan) for trial in trials}
    while len({first[trial.plan] for trial in trials}) > 1 and spent + ROUND * len(trials) <= BUDGET:
        for _ in range(ROUND):
            luck = fortune.roll()
            for plan, values in trials:
                values.append(
                    (1 - INSTINCT) * (plan.lasting + replies.play(plan, luck)) + INSTINCT * plan.value
                )
        spent += ROUND * len(trials)
        trials.sort(key=lambda trial: -sum(trial.values))
        trials[1:] = [trial for trial in trials[1:] if _close(trials[0], trial)]
    return trials[0].plan


def _close(leader: Trial, rival: Trial) -> bool:
    """Both met the same dice, so it is their difference, run by run, that has to be clear."""
    leads = [ahead - behind for ahead, behind in zip(leader.values, rival.values, strict=True)]
    mean = fmean(leads)
    variance = sum([(lead - mean) ** 2 for lead in leads]) / (len(leads) - 1)
    return bool(mean < CONFIDENCE * (variance / len(leads)) ** 0.5)
