from random import Random

import pytest

from tests.rules.streetwar.city import GRIDLOCK, Play, row
from turfwar_rules.bots.arena import play_out
from turfwar_rules.bots.streetwar.advice import explain
from turfwar_rules.bots.streetwar.expert.level import expert_plan
from turfwar_rules.bots.streetwar.levels import easy, hard_plan
from turfwar_rules.content.library import make_setup
from turfwar_rules.streetwar.game import GAME


@pytest.mark.parametrize(
    ("city", "hand", "reason"),
    [
        ("r1 r2 r4 x1", "x2", "Score the RED combo with Exxta: it is worth 14."),
        (row("(b1) p6 p7"), "p5", "it builds a combo worth 18."),
        (row("(x1) p6 p7 . (b1)"), "p5", "it builds a combo worth 36."),
        (row("t7 t6 t5"), "x1", "it doubles a combo to 36."),
        (row("(b1) (t7) t6 t5"), "p1", "it revives a card that your combo needs."),
        (GRIDLOCK.replace("b1", "(b1)").replace("g1", "(g1)"), "g7 b7", "Clear the burnt cards"),
        ("", "g1 g2 t1 p1 r1", "it scores 5 now"),
    ],
)
def test_a_hint_says_why(city, hand, reason):
    view = Play(city, hand).view
    assert reason in explain(view, hard_plan(view, Random(1)))


def test_each_of_experts_plans_fits_a_line_and_following_them_wins():
    def follow(view, rng):
        plan = expert_plan(view, rng)
        assert len(explain(view, plan)) <= 75
        return plan[0]

    outcome, _ = play_out(GAME, make_setup(GAME, 2, options={"target": 40}), [follow, easy], 1)
    assert outcome.winners == (0,)
