from itertools import combinations
from random import Random

import pytest

from tests.rules.mean.sketch import Sketch
from tests.rules.streetwar.city import CARD, CARDS
from turfwar_rules.analysis.debrief import mean, streetwar, wild
from turfwar_rules.analysis.debrief.luck import Luck, by_seat
from turfwar_rules.analysis.debrief.turning_points import turning_points
from turfwar_rules.api import RandomDice, bot, load, make_setup
from turfwar_rules.core.game import Outcome, Standing
from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.odds import at_least
from turfwar_rules.streetwar.state import Setup


@pytest.mark.parametrize("need", range(6))
def test_the_chance_of_a_draw_agrees_with_enumeration(need):
    hands = list(combinations([1] * 3 + [0] * 6, 4))
    assert at_least(need, 3, 9, 4) == pytest.approx(sum(sum(hand) >= need for hand in hands) / len(hands))


def test_a_figure_has_the_credit_for_loot_and_for_a_marked_enemy():
    game = Sketch("1A_#P", mission="smash").move(2).move(0)
    assert mean.deeds(game.scene, game.events)[game.ids["A"]].points == 4
    game = Sketch("AP", A="boss", mission="snitch").melee("P", 6, 1)
    assert mean.deeds(game.scene, game.events)[game.ids["A"]].points == 11


def numbers(names):
    return tuple(CARD[name] for name in names.split())


def cards(names):
    return [CARDS[number] for number in numbers(names)]


@pytest.mark.parametrize(
    ("hand", "city", "points"),
    [
        ("t1 t2 r7", "", 0),
        ("t1 t2 t7", "", 10),
        ("t7 x1", "t1 t2 t3", 24),
        ("g1 g2", "", 9),
        ("r1", "t1 t2 t3", 0),
    ],
)
def test_a_hand_promises_its_best_combo_and_its_cash(hand, city, points):
    assert streetwar.promise(cards(hand), cards(city)) == points


def test_luck_counts_the_card_that_makes_a_combo_and_not_a_hand_that_was_changed():
    events = [
        ev.Drew(0, "deal", 5, numbers("g1 g2 g3 x1 x2")),
        ev.Drew(1, "deal", 5, numbers("t5 t6 t7 b2 p2")),
        ev.Mulliganed(0),
        ev.Drew(0, "deal", 5, numbers("r7 b7 p7 t1 r1")),
    ]
    draws = streetwar.draws(Setup(CARDS, 2), events)
    unlucky, lucky = streetwar.luck(draws, 2)
    assert (unlucky.trials, unlucky.actual, lucky.actual) == (5, 0, 18)
    assert unlucky.deviations < 0 < lucky.deviations
    assert streetwar.rarest_streak(draws)[1:3] == (3, "teal")


def test_luck_adds_up_by_seat():
    rolls = [(0, Luck.of_roll(True, 0.5))] * 4
    assert [(luck, luck.deviations) for luck in by_seat(rolls, 2)] == [((4, 4, 2, 1), 2), (Luck(), 0)]


def test_turning_points_are_the_largest_swings_and_taking_the_lead_counts_double():
    scores = [(0, 0), (2, 0), (2, 0), (9, 0), (9, 5), (9, 10), (9, 16)]
    found = turning_points([Standing(1, each) for each in scores], 2)
    assert found == [(3, 0, 7, False), (5, 1, 5, True)]


def test_the_small_score_that_won_the_game_is_a_turning_point():
    scores = [(0, 0), (20, 0), (20, 30), (31, 30), (31, 32)]
    found = turning_points([Standing(1, each) for each in scores], 2)
    assert found == [(2, 1, 30, True), (4, 1, 2, True)]


@pytest.mark.parametrize(("name", "debrief"), [("wild", wild), ("mean", mean)])
def test_the_deeds_agree_with_how_the_game_ended(name, debrief):
    game, rng = load(name), Random(3)
    step = game.start(make_setup(game, 2), RandomDice(rng))
    events = list(step.events)
    while not isinstance(pending := game.pending(step.state), Outcome):
        command = bot(name, "normal")(game.view(step.state, pending.seat), rng)
        step = game.decide(step.state, command, RandomDice(rng))
        events += step.events
    scene = game.view(step.state, None).scene
    done = debrief.deeds(scene, events)
    victims = [(victim, figure) for figure, deeds in enumerate(done) for victim in deeds.victims]
    assert victims
    for victim, by in victims:
        assert (scene.figures[victim].where, done[victim].taken_out_by) == ("out", by)
    assert all(done[figure.id].left_on_turn for figure in scene.figures if figure.where == "out")
    one, other = debrief.luck(scene, events)
    assert one.trials == other.trials >= one.actual + other.actual > 0
