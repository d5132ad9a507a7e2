"""`expert` plans the rest of its turn afresh for each command, and takes the plan likeliest to win."""

from random import Random
from statistics import fmean

from turfwar_rules.bots.streetwar.expert.lines import Scales, Weighed
from turfwar_rules.bots.streetwar.expert.outlook import Outlook, fitted, weigh
from turfwar_rules.bots.streetwar.expert.search import Effort, plans
from turfwar_rules.bots.style import PLAIN, Style
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar.referee import legal
from turfwar_rules.streetwar.state import View

WIDE = Effort(beam=16, polished=2)
CONTENDERS = 40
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
    if not (found := plans(scales, WIDE)):
        return (legal(view)[0],)
    if wins := [plan.line for plan in found if scales.stakes.wins(plan.line.state.scene)]:
        # It does not keep the losers waiting while it draws for more.
        return (*min(wins, key=lambda line: (len(line.draws), -line.points)).commands, do.EndTurn())

    def merit(plan: Weighed) -> float:
        line = plan.line
        chance = scales.stakes.chance(line.state.scene, line.hope, plan.city, plan.hand + plan.liking)
        return round(chance + A_POINT * plan.worth, 9)

    return (*max(found[:CONTENDERS], key=merit).line.commands, do.EndTurn())


def _keep_or_change(view: View, rng: Random) -> do.Command:
    outlook, unseen = Outlook(view, shown=()), view.unseen

    def worth(hand: tuple[int, ...]) -> float:
        return weigh(outlook.kept(hand), fitted().hand)

    usual = fmean(worth(tuple(rng.sample(unseen, len(view.hand)))) for _ in range(OTHER_HANDS))
    return do.Mulligan() if worth(view.hand) < usual else do.Keep()
