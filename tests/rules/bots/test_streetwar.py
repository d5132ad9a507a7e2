from random import Random

import pytest
from msgspec.structs import replace

from tests.rules.streetwar.city import CARDS, Play, row
from turfwar_rules.bots import bot
from turfwar_rules.bots.arena import Series, play_out, play_series, win_rate
from turfwar_rules.bots.streetwar.expert.level import expert
from turfwar_rules.bots.streetwar.levels import easy, hard, normal
from turfwar_rules.streetwar import combos
from turfwar_rules.streetwar.game import GAME
from turfwar_rules.streetwar.state import Setup

skilled = pytest.mark.parametrize("policy", [normal, hard, expert])


def turn_by(policy, play):
    rng = Random(1)
    while play.scene.turn.seat == 0:
        play.do(policy(play.view, rng))
    return play


@skilled
def test_it_plays_gold_first_and_then_builds_and_doubles_a_combo(policy):
    assert turn_by(policy, Play(row("t7"), "t5 x1 t6 g1 p1")).scene.scores[0] == 5 + 2 * 18


@skilled
def test_it_revives_the_card_that_completes_a_combo(policy):
    assert turn_by(policy, Play("(t1) . . . . r7 (r6) r5 (b1)", "p1 x1")).scene.scores[0] == 2 * 18


@skilled
def test_it_swaps_for_the_card_that_it_lacks(policy):
    assert (
        turn_by(policy, Play("p7 . . . . . . . . . . . # . . . . . . . . . . p6 p5", "s1")).scene.scores[0]
        == 18
    )


@skilled
def test_it_spoils_the_combo_that_it_cannot_burn(policy):
    play = turn_by(policy, Play("p5 p6 p7 . . . . . . . . . # . . b5 b6 b7", "r1 x1"))
    assert play.scene.scores[0] >= 18
    assert combos.standing(play.scene) == []


@skilled
def test_it_does_not_complete_a_second_combo_for_the_next_player(policy):
    assert combos.standing(turn_by(policy, Play("p5 p6 p7 . . t5 t6", "t1 t2")).scene) == []


@skilled
def test_it_keeps_a_large_card_that_it_cannot_score(policy):
    play = Play("", "p7 t1 r1")
    cards = tuple(replace(card, value=20 if card.name == "p7" else min(card.value, 1)) for card in CARDS)
    play.change(setup=Setup(cards, 2))
    assert "p7" in turn_by(policy, play).hand()


@pytest.mark.parametrize("policy", [easy, normal, hard, expert])
def test_it_meets_an_obligation_to_play(policy):
    assert turn_by(policy, Play(row("s1"), "s2 s3 s4 s5 s6").end(2)).scene.idle_turns == 1


@pytest.mark.parametrize(
    ("levels", "games", "least"),
    [(("normal", "random"), 10, 0.9), (("normal", "easy"), 30, 0.7), (("easy", "random"), 10, 0.8)],
)
def test_the_levels_are_in_order(levels, games, least):
    outcomes = [result.outcome for result in play_series(Series("streetwar", levels, seed=7), games)]
    assert win_rate(outcomes, 0).share >= least


def test_the_bots_can_play_a_deck_without_exxta_or_effects():
    cards = tuple(replace(card, effect="none") for card in CARDS[:42] + CARDS[:2])
    outcome, _ = play_out(
        GAME, Setup(cards, 4, target=30), [easy, expert, hard, bot("streetwar", "random")], 1
    )
    assert max(outcome.scores) >= 30
