"""The imagined futures that Wild's `hard` and `expert` share, and the race between choices."""

from itertools import count, islice
from random import Random

import pytest

from tests.rules.wild.sketch import Sketch, event
from turfwar_rules.bots.wild.futures import Future
from turfwar_rules.bots.wild.luck import FixedDice, lucks
from turfwar_rules.bots.wild.plans import Planner
from turfwar_rules.bots.wild.race import Result, Terms, race
from turfwar_rules.bots.wild.reflexes import Reflexes
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import effects as fx


def some_lucks(game, number):
    return list(islice(lucks(game.view, Random(0)), number))


def played(game, plan, luck):
    future = Future(luck, Reflexes(game.scene))
    future.carry_out(plan)
    future.play_to(game.scene.turn)
    return future


def test_futures_have_each_event_that_the_enemy_might_have_added():
    cards = [event(fx.Hazard(5), name="Brick"), event(fx.Mood("fight", 3, "own"), name="Chant")]
    game = Sketch("E...P", None, stash={1: cards}).do(do.AddEvent("Brick"))
    assert game.view.viewer == 0
    assert {luck.state.secrets[1] for luck in some_lucks(game, 20)} == {"Brick", "Chant"}


def test_a_figure_has_the_same_dice_whatever_was_rolled_before():
    [luck] = some_lucks(Sketch("E...P"), 1)
    busy, idle = FixedDice(luck, 1, 0), FixedDice(luck, 1, 0)
    first = [busy.roll(10) for _ in range(5)]
    for dice in (busy, idle):
        dice.hand_to(1, 3)
    assert [busy.roll(10) for _ in range(5)] == [idle.roll(10) for _ in range(5)] != first


def test_cards_keep_their_order_when_one_leaves_the_deck():
    for luck in some_lucks(Sketch("E...P"), 6):
        dice = FixedDice(luck, 1, 0)
        first = dice.draw(range(6))
        for gone in set(range(6)) - {first}:
            assert dice.draw([card for card in range(6) if card != gone]) == first


def test_the_second_future_of_a_pair_has_the_opposite_dice():
    one, other = (FixedDice(luck, 1, 0) for luck in some_lucks(Sketch("E...P"), 2))
    assert {one.roll(10) + other.roll(10) for _ in range(20)} == {11}


def test_a_future_wounds_as_often_as_the_odds_say():
    game = Sketch(".EP", E={"fight": 3}).stay()
    [plan] = Planner(game.scene).attacks()
    blows = [played(game, plan, luck).blows[0] for luck in some_lucks(game, 300)]
    assert sum(blow.hit for blow in blows) / 300 == pytest.approx(blows[0].chance, abs=0.06)
    assert 0.6 < blows[0].chance < 0.8


def test_the_enemy_replies_in_a_future_unless_it_has_fallen():
    game = Sketch(".EP").stay()
    [plan] = Planner(game.scene).attacks()
    seen = set()
    for luck in some_lucks(game, 10):
        own, *replies = played(game, plan, luck).blows
        seen.add((own.hit, tuple(blow.stake < 0 for blow in replies)))
    assert seen == {(True, ()), (False, (True,))}


TERMS = Terms(budget=400, lap=4, doubt=1.5, trifle=0.01)


def test_a_race_sees_through_luck_that_it_is_told_of():
    def run(runner, luck):
        fortune = Random(f"{runner}/{luck}").gauss(0, 50)
        return Result(runner % 3 + fortune, fortune, 1)

    assert {race([0.0] * 4, run, count(100 * seed), TERMS._replace(lap=16)) for seed in range(5)} == {2}


def test_a_head_start_decides_between_equals_at_once():
    runs = []
    winner = race([0.0, 0.5, 0.0], lambda *given: runs.append(given) or Result(1.0, 0.0, 1), count(), TERMS)
    assert (winner, len(runs)) == (1, 3 * TERMS.lap)


def test_a_race_that_stays_close_stops_at_its_budget():
    runs = []

    def run(runner, luck):
        runs.append(runner)
        return Result(1.0 if (runner + luck) % 2 else -1.0, 0.0, 1)

    race([0.0, 0.0], run, count(), TERMS)
    assert len(runs) == TERMS.budget
