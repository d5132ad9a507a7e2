"""Combos, Exxta and the effects."""

import pytest

from tests.rules.streetwar.city import BLOCK, GRIDLOCK, Play, combo, row
from turfwar_rules.core.game import Decision
from turfwar_rules.streetwar import commands as do


def combos_in(play):
    return [command for command in play.legal if isinstance(command, do.Combo)]


def burn(block):
    return do.Burn(BLOCK[block])


def test_a_combo_of_any_shape_and_owner_scores_its_sum_and_the_turn_goes_on():
    play = Play("r1 r2 . . . . r4").do(combo("A1 B1 B2"))
    assert play.scene.scores == (7, 0)
    assert [play.at(block) for block in ("A1", "B1", "B2")] == ["(r1)", "(r2)", "(r4)"]
    assert play.scene.pending == Decision(0, "placing")


@pytest.mark.parametrize(
    "city",
    [
        pytest.param("r1 r2", id="two cards"),
        pytest.param("r1 r2 . . . . . r3", id="a corner"),
        pytest.param("r1 r2 b1", id="two colours"),
        pytest.param("r1 (r2) r3 r4", id="a burnt card"),
        pytest.param(". . . r1 r2 r3", id="round the edge"),
        pytest.param(". . . . . . . . . . r1 r2 # r3", id="through the deck"),
        pytest.param("r1 r2 x1 r3", id="through an Exxta"),
        pytest.param("x1 x2 x3", id="three Exxta"),
        pytest.param("t1 t2 (t3)", id="two live teal"),
    ],
)
def test_these_are_no_combo(city):
    assert combos_in(Play(city)) == []


def test_the_whole_group_burns():
    play = Play("r1 r2 r3 r4")
    assert combos_in(play) == [combo("A1 B1 C1 D1")]
    assert play.refusal(combo("A1 B1 C1")) == "combos"


def test_one_combo_a_turn_and_the_other_is_left_for_the_next_player():
    play = Play("r1 r2 r3 . . b1 b2 b3").do(combo("A1 B1 C1"))
    assert play.refusal(combo("A2 B2 C2")) == "combos"
    assert play.end().do(combo("A2 B2 C2")).scene.scores == (6, 6)


def test_a_combo_is_optional():
    assert Play("r1 r2 r3").end().scene.scores == (0, 0)


def test_one_touching_exxta_doubles_a_combo_and_burns_with_it():
    play = Play("r1 r2 r4 x1 . x2 . . x3")
    assert combos_in(play) == [combo("A1 B1 C1", exxta) for exxta in (None, "D1", "A2")]
    assert play.refusal(combo("A1 B1 C1", "D2")) == "exxta"
    play.do(combo("A1 B1 C1", "D1"))
    assert (play.scene.scores[0], play.at("D1"), play.at("A2")) == (14, "(x1)", "x2")


def test_an_exxta_may_be_left_out_and_a_burnt_one_is_no_use():
    play = Play("r1 r2 r4 x1 . (x2)")
    assert play.refusal(combo("A1 B1 C1", "A2")) == "exxta"
    assert play.do(combo("A1 B1 C1")).at("D1") == "x1"


def test_teal_makes_a_combo_anywhere_all_of_it_and_takes_an_exxta_that_touches_any_card():
    play = Play("t1 . t2 . t3 . . . . x1 t4")
    assert play.refusal(combo("A1 C1 E1")) == "combos"
    assert play.do(combo("A1 C1 E1 A3", "E2")).scene.scores[0] == 20


def test_teal_is_placed_like_any_other_card():
    assert Play("", "t1").refusal("t1", "A1") == "placing"


@pytest.mark.parametrize(
    ("hand", "after"),
    [("b7 t1", "t1 b1 b2"), ("b7 t1 t2 t3", "t1 t2 t3 b1 b2"), ("b7 t1 t2 t3 t4", "t1 t2 t3 t4 b1")],
)
def test_draw_two_stops_at_a_hand_of_five(hand, after):
    assert Play("", hand).place("b7", "C2").hand() == after


def test_a_drawn_card_can_be_placed_in_the_same_turn():
    assert Play("", "b7").place("b7", "C2").place("b1", "C1").at("C1") == "b1"


def test_a_swap_takes_any_live_card_which_fires_again_when_placed():
    play = Play("g7", "s1 t1").place("s1", "A1")
    assert (play.at("A1"), play.hand()) == ("s1", "g7 t1")
    assert play.place("g7", "B1").scene.scores[0] == 2


def test_a_swap_works_in_a_full_city():
    assert Play(GRIDLOCK, "s1 s2").place("s1", "E5").hand() == "x1 s2"


def test_a_swap_cannot_take_a_burnt_card():
    assert Play("(g7)", "s1").refusal("s1", "A1") == "swap"


def test_a_swap_card_on_a_free_block_does_nothing():
    assert Play("g7", "s1 t1").place("s1", "B1").hand() == "t1"


def test_gold_scores_the_hand_including_itself_and_exxta_never_doubles_that():
    play = Play(row("x1"), "g1 g2 t1 t2 t3").place("g1", "B2")
    assert play.scene.scores[0] == 5
    assert play.place("g2", "A1").scene.scores[0] == 9


def test_burn_two_takes_two_chosen_live_cards_scores_nothing_and_leaves_the_combo_open():
    play = Play(row("b1 b2 b3 t1"), "r1").place("r1", "A1").do(burn("D2"))
    assert play.refusal(burn("D2")) == "burn"
    play.do(burn("A1"))
    assert (play.at("A1"), play.at("D2"), play.scene.scores) == ("(r1)", "(t1)", (0, 0))
    assert combos_in(play) == [combo("A2 B2 C2")]


def test_an_effect_comes_before_any_combo_and_cannot_be_skipped():
    play = Play(row("r2 r3"), "r1").place("r1", "C2")
    assert play.refusal(combo("A2 B2 C2")) == play.refusal(do.EndTurn()) == "burn"


@pytest.mark.parametrize("city", ["", row("b1")])
def test_with_two_live_cards_or_fewer_all_burn_unasked(city):
    play = Play(city, "r1 t1").place("r1", "C2")
    assert (play.scene.live, play.scene.pending.question) == (0, "placing")


def test_revive_turns_a_chosen_burnt_card_face_up_without_its_effect():
    play = Play(row("(g1) (g2) b1"), "p1 t1").place("p1", "A1")
    assert play.refusal(do.Revive(BLOCK["C2"])) == "revive"
    play.do(do.Revive(BLOCK["B2"]))
    assert (play.at("A2"), play.at("B2"), play.scene.scores) == ("(g1)", "g2", (0, 0))


@pytest.mark.parametrize(("card", "after"), [("(g1)", "g1"), ("g1", "g1")])
def test_revive_asks_nothing_with_one_burnt_card_or_none(card, after):
    play = Play(row(card), "p1 t1").place("p1", "A1")
    assert (play.at("A2"), play.scene.pending.question) == (after, "placing")


def test_limited_fires_each_colour_once_a_turn():
    play = Play("", "g1 g2 g3 b7 t1", limited=True).place("g1", "C2").place("g2", "B3").place("b7", "D3")
    assert (play.scene.scores[0], play.hand()) == (5, "g3 t1 b1 b2")
    assert play.end(2).place("g3", "C4").scene.scores[0] == 10


def test_limited_allows_one_swap_and_a_swap_card_on_a_free_block_is_not_it():
    play = Play(row("b1 b2"), "s1 s2 s3", limited=True).place("s1", "A1").place("s2", "A2")
    assert play.refusal("s3", "B2") == "alternates"
    assert play.place("s3", "B1").at("B1") == "s3"


def test_limited_leaves_teal_and_exxta_alone():
    play = Play("", "t1 t2 t3 x1 x2", limited=True)
    play.place("x1", "D3").place("t1", "C2").place("t2", "B3").place("t3", "C4")
    assert play.place("x2", "C1").do(combo("C2 B3 C4", "C1")).scene.scores[0] == 12
