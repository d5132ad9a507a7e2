from itertools import combinations
from random import Random
from statistics import fmean

import pytest
from msgspec.structs import replace

from tests.rules.streetwar.city import CARD, CARDS, GRIDLOCK, Play, row
from turfwar_rules.bots import bot
from turfwar_rules.bots.arena import play_out
from turfwar_rules.bots.streetwar.expert import level
from turfwar_rules.bots.streetwar.expert.deals import SWAP_COST, Unseen
from turfwar_rules.bots.streetwar.expert.level import expert, expert_plan
from turfwar_rules.bots.streetwar.expert.lines import Scales
from turfwar_rules.bots.streetwar.expert.outlook import fitted
from turfwar_rules.bots.streetwar.expert.polish import polish
from turfwar_rules.bots.streetwar.expert.recipes import from_the_hand, recipes, shares
from turfwar_rules.bots.streetwar.expert.search import plans
from turfwar_rules.bots.streetwar.expert.stakes import Stakes
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.game import Decision
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar.game import GAME
from turfwar_rules.streetwar.state import Setup

SCATTERED = "p7 . . . . . . . . . . . # . . . . . . . . . . p6 p5"


def turn_of(play):
    while isinstance(play.scene.pending, Decision) and play.scene.turn.seat == 0:
        play.do(expert(play.view, Random(1)))
    return play


@pytest.mark.parametrize(
    ("city", "hand", "points"),
    [
        ("", "g1 g2", 0),
        ("", "g1 g2 g3", 6),
        ("", "g1 g2 g3 x1", 12),
        (row("g5 g6"), "g1", 12),
        (row("g5 . g6"), "g1", 12),
        (row("g5 g6 x1"), "g1", 24),
        (row("g5 g6 (g7)"), "p1", 18),
        (row("g5 g6 g7 (x1)"), "p1", 36),
        (SCATTERED, "s1", 18 - SWAP_COST),
        (SCATTERED.replace("p", "t"), "b1", 18),
        ("g5 g6 (b1) . . (b2) (b3)", "g1", 0),
        ("", "r5 r6 r7", 0),
    ],
)
def test_a_hand_s_best_combo_is_read_from_the_city(city, hand, points):
    play = Play(city, hand)
    setup, nothing_more = play.scene.setup, Unseen(play.scene.setup, tuple(play.view.unseen)).dealt[0]
    held = shares(setup, play.view.hand)
    assert nothing_more.best_combo(recipes(play.scene), held) == pytest.approx(points, abs=1)
    assert nothing_more.best_combo(recipes(play.scene, held), held) == pytest.approx(points, abs=1)


def test_the_deals_agree_with_counting_every_hand():
    setup = Setup(tuple(replace(card, effect="none", value=2) if card.value else card for card in CARDS), 2)
    unseen = [
        CARD[name]
        for name in ["g2", "g3", "g4", "g5", "t1", "t2", "t3", "p1", "p2", "b1", "b2", "r1", "x1", "x2"]
    ]

    def best(hand):
        colours = [CARDS[card].colour for card in hand]
        most = min(4, max(map(colours.count, colours)))
        return 0 if most < 3 else 2 * most * (2 if "exxta" in colours else 1)

    exact = fmean(best((CARD["g1"], *drawn)) for drawn in combinations(unseen, 4))
    deals = Unseen(setup, tuple(unseen)).dealt[4]
    found = deals.best_combo(from_the_hand(len(setup.colours)), shares(setup, [CARD["g1"]]))
    assert found == pytest.approx(exact, rel=0.15)


def test_it_fears_a_card_that_it_saw_the_next_player_take():
    def cost(taken):
        play = Play(row("p6 p7"), "g1", "p5 b1 b2 r1 t1")
        play.change(taken=taken)
        scales = Scales(play.view, fitted(), Random(1))
        return -scales.weigh(scales.root).city

    assert cost(((1, CARD["p5"]),)) > cost(((1, CARD["t1"]),)) + 1


def test_it_builds_on_a_burnt_card_that_it_then_revives():
    assert turn_of(Play(row("(t1) (g7) . . (r1)"), "g5 g6 p1")).scene.scores[0] >= 18 + 3 + 2


def test_it_trades_a_dear_swap_card_into_a_combo():
    city = "s1 s2 s3 (b1) . (b2) (b3) (b4)"
    assert turn_of(Play(city, "s7")).scene.scores[0] == 7 + 2 + 3


def test_it_draws_before_it_settles_for_a_small_combo():
    plan = expert_plan(Play("t1 . . . . t2 . t3", "b1 r1").view, Random(1))
    kinds = [type(command) for command in plan]
    draw = next(at for at, command in enumerate(plan) if getattr(command, "card", None) == CARD["b1"])
    assert draw < kinds.index(do.Combo)


def test_moving_the_cards_of_a_plan_improves_it():
    view = Play("g5 . t6 . . . b4 . p7 . . . # r5", "g1 p2 r3 x1 t1").view
    scales = Scales(view, fitted(), Random(1))
    rough = plans(scales, 4)[0]
    assert polish(scales, rough).worth > rough.worth


def test_it_plays_gold_before_the_cards_that_would_shrink_its_hand():
    city = "r4 (g1) (b1) b4 (b3) p3 (g2) r2 (g4) (b5) (t1) p2 # (x2) (b2) . r5"
    play = Play(city, "g3 x1 s4 p1 g5")
    assert turn_of(play).scene.scores[0] >= 5 + 4 + 2 + 2 * (3 + 5 + 4)


def test_it_fills_the_city_with_live_cards_to_cost_the_next_player_a_turn():
    city = GRIDLOCK.replace("b1", ".").replace("g1", ".").replace("x1", "(x1)")
    play = turn_of(Play(city, "t7 p7 x2", "s1 t1 t2 x3 x4"))
    assert play.scene.turn.gridlock


def test_it_knows_that_a_gridlock_which_it_leaves_unbroken_empties_the_city():
    def city_left(city):
        scales = Scales(Play(city, "t1").view, fitted(), Random(1))
        return scales.outlook.city(scales.root.state.scene, recipes(scales.root.state.scene))

    assert city_left(GRIDLOCK).live_cards == 0
    assert city_left(GRIDLOCK.replace("b1", ".")).live_cards == 23


def test_it_takes_a_win_before_any_richer_turn(monkeypatch):
    hoarding = fitted()._replace(hand=fitted().hand._replace(cards=100))
    monkeypatch.setattr(level, "fitted", lambda: hoarding)
    play = Play(row("t1"), "g1 p2")
    play.change(scores=(98, 60), first=1)
    assert turn_of(play).scene.pending.winners == (0,)


def test_in_the_last_turn_it_draws_rather_than_lose_for_certain():
    play = Play(row("t5 t6"), "b1")
    play.change(scores=(95, 101), first=1, last_round=True)
    assert expert(play.view, Random(1)).card == CARD["b1"]


def test_reaching_the_target_counts_for_more_than_its_points_when_the_rival_is_close():
    def chance(score):
        play = Play("", "g1")
        play.change(scores=(score, 82), last_round=score >= 100)
        return Stakes(play.view).chance(play.scene, hope=0, city=0, hand=0)

    assert chance(100) - chance(99) > 3 * (chance(99) - chance(98)) > 0


@pytest.mark.parametrize(
    ("hand", "choice"), [("g3 s4 b5 b6 s5", do.Keep()), ("r1 t1 p1 x1 x2", do.Mulligan())]
)
def test_it_changes_only_a_poor_opening_hand(hand, choice):
    play = Play("", hand)
    play.change(round=0, pending=Decision(0, "mulligan"))
    assert expert(play.view, Random(1)) == choice


@pytest.mark.parametrize(
    ("seats", "options"),
    [(3, {"limited": True, "deck": "market"}), (4, {"freedom": True, "neighborhood": True})],
)
def test_it_plays_a_whole_game_at_a_larger_table(monkeypatch, seats, options):
    monkeypatch.setattr(level, "BEAM", 2)
    setup = make_setup(GAME, seats, options={"target": 50, **options})
    outcome, _ = play_out(GAME, setup, [expert, *[bot("streetwar", "random")] * (seats - 1)], 1)
    assert outcome.winners == (0,)
