"""`expert` plans the rest of its turn afresh for each command, and takes the plan likeliest to win."""

from random import Random
from statistics import fmean

from turfwar_rules.bots.streetwar.expert.lines import Scales, Weighed
from turfwar_rules.bots.streetwar.expert.outlook import Outlook, fitted, weigh
from turfwar_rules.bots.streetwar.expert.polish import polish
from turfwar_rules.bots.streetwar.expert.search import plans
from turfwar_rules.bots.style import PLAIN, Style
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar.referee import legal
from turfwar_rules.streetwar.state import View

BEAM = 7
CONTENDERS = 40
"""How many of the plans that are worth most have their chance of winning worked out."""
POLISHED = 3
WITHIN_REACH = 3.0
"""A plan that is more points than this behind the best will not catch up by being polished."""
A_POINT = 0.001
"""What a point adds to a chance of winning, so that a game that is all but decided is still played well."""
OTHER_HANDS = 100
"""How many the opening hand is compared with."""


def expert(view: View, rng: Random, style: Style = PLAIN) -> do.Command:
    return expert_plan(view, rng, style)[0]


def expert_plan(view: View, rng: Random, style: Style = PLAIN) -> tuple[do.Command, ...]:
    """What `expert` means to do with the rest of its turn, with the cards that it knows."""
    if view.scene.round == 0:
        return (_keep_or_change(view, rng),)
    scales = Scales(view, fitted(), rng, style)
    if not (found := plans(scales, BEAM)):
        return (legal(view)[0],)
    return (*_choose(scales, found).line.commands, do.EndTurn())


def _choose(scales: Scales, found: list[Weighed]) -> Weighed:
    if wins := [plan for plan in found if scales.stakes.wins(plan.line.state.scene)]:
        # It does not keep the losers waiting while it draws for more.
        return min(wins, key=lambda plan: (len(plan.line.draws), -plan.line.points))

    def merit(plan: Weighed) -> float:
        line = plan.line
        chance = scales.stakes.chance(line.state.scene, line.hope, plan.city, plan.hand + plan.liking)
        return round(chance + A_POINT * plan.worth, 9)

    best = sorted(found[:CONTENDERS], key=merit, reverse=True)[:POLISHED]
    close = [plan for plan in best if plan.worth > best[0].worth - WITHIN_REACH]
    return max([*best, *(polish(scales, plan) for plan in close)], key=merit)


def _keep_or_change(view: View, rng: Random) -> do.Command:
    outlook, unseen = Outlook(view, shown=()), view.unseen

    def worth(hand: tuple[int, ...]) -> float:
        return weigh(outlook.kept(hand), fitted().hand)

    usual = fmean(worth(tuple(rng.sample(unseen, len(view.hand)))) for _ in range(OTHER_HANDS))
    return do.Mulligan() if worth(view.hand) < usual else do.Keep()
