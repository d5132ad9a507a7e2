"""The deck, activations and how a game is won."""

import pytest

from tests.rules.wild.sketch import Dice, Sketch
from turfwar_rules.core.game import Outcome
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.game import GAME


@pytest.mark.parametrize(("face", "drawn", "seat"), [(1, "F", 0), (2, "P", 1), (3, "Q", 1)])
def test_any_card_left_in_the_shared_deck_can_come_next_and_its_owner_activates_it(face, drawn, seat):
    game = Sketch("E.F....P.Q").stay(face)
    assert (game.acting, game.asked) == (drawn, (seat, "moving"))


def test_a_turn_ends_when_every_card_is_drawn_and_the_next_has_them_all_again():
    game = Sketch("E.F....P").stay(2).stay()
    assert (game.scene.turn, [card.name for card in game.scene.drawn]) == (1, ["E", "P", "F"])
    assert game.stay().told(ev.TurnStarted) == [ev.TurnStarted(2, (0, 1, 2))]


def test_the_owner_orders_a_cards_figures_and_each_finishes_before_the_next():
    game = Sketch("EF.G.P", squads=["EFG"], P={"wounds": 3})
    assert game.legal == [do.Activate(0), do.Activate(1), do.Activate(2)]
    game.do(do.Activate(2)).move(4)
    assert game.refusal(do.Activate(0)).rule == "attacking"
    game.fight("P", 5, 4)
    assert game.legal == [do.Activate(0), do.Activate(1)]
    assert game.refusal(do.Activate(2)).rule == "activating"


def test_a_figure_moves_first_and_then_attacks_once():
    game = Sketch(".EP.", P={"wounds": 3})
    assert game.refusal(do.Fight(1)).rule == "moving"
    assert game.stay().refusal(do.Move(0)).rule == "attacking"
    assert game.fight("P", 5, 4).acting == "P"


def test_an_attack_is_optional():
    game = Sketch(".EP.").stay().decline()
    assert (game.acting, game["P"].wounds) == ("P", 1)


def test_a_card_with_no_figure_left_leaves_the_deck():
    game = Sketch(".EP....Q").stay().fight("P", 5, 4)
    assert game.acting == "Q"
    assert game.stay().told(ev.TurnStarted) == [ev.TurnStarted(2, (0, 2))]


def test_a_card_stays_in_the_deck_for_its_survivors():
    game = Sketch(".EP....Q", squads=["PQ"]).stay().fight("P", 5, 4)
    assert game.told(ev.CardDrawn) == [ev.CardDrawn(1, (game["Q"].id,))]


def test_a_figure_takes_its_wounds_without_penalty_and_is_removed_at_none():
    game = Sketch(".EP....Q", P={"wounds": 2, "fight": 3}).stay().fight("P", 5, 4)
    assert (game["P"].wounds, game.scene.scores) == (1, (0, 0))
    assert game.stay().attack_on("E").attack.bonus == 3
    game.until("E").stay().fight("P", 5, 4)
    assert (game["P"].where, game.scene.scores) == ("out", (10, 0))


def test_a_figure_is_worth_its_share_of_its_card():
    game = Sketch("E...PQR", squads=["PQR"], P={"cost": 20})
    assert [game[letter].worth for letter in "PQR"] == [7, 7, 6]


def test_the_last_gang_standing_wins_whatever_the_points():
    game = Sketch(".EPF. \n .....", "P", F={"cost": 50}).stay().fight("F", 5, 4).stay().fight("P", 5, 4)
    assert game.scene.pending == Outcome((0,), (10, 50), 1, "Last gang standing")


def test_a_gang_in_hiding_is_still_standing():
    game = Sketch("dE.FP.").stay().hide(0).until("P").stay().fight("F", 5, 4)
    assert game.asked == (0, "moving")


def test_after_the_last_turn_most_points_taken_out_wins():
    game = Sketch(".EP....Q", turns=2, Q={"cost": 90}).stay().fight("P", 5, 4)
    assert game.finish() == Outcome((0,), (10, 0), 2, "Most points taken out")


def test_level_points_go_to_the_gang_with_more_left_and_then_are_shared():
    assert Sketch("E......P", turns=1, P={"cost": 11}).finish().winners == (1,)
    assert Sketch("E......P", turns=1).finish().winners == (0, 1)


def test_play_goes_on_while_two_gangs_stand():
    game = Sketch(".EP....X").stay().fight("P", 5, 4)
    assert (game.scene.eliminated, game.acting) == ((1,), "X")


def test_a_gang_that_was_wiped_out_can_still_win_on_points():
    game = Sketch(".EPF....X \n .........", "P", turns=1, F={"cost": 50}).stay().fight("F", 5, 4)
    assert game.stay().fight("P", 5, 4).finish().winners == (1,)


def test_a_conceding_gang_leaves_the_map_and_nobody_scores_it():
    step = GAME.concede(Sketch(".EP....X").stay().state, 1, Dice())
    assert (step.state.scene.figures[1].where, step.state.scene.scores) == ("out", (0, 0, 0))
    assert GAME.concede(step.state, 0, Dice()).state.scene.pending == Outcome(
        (2,), (0, 0, 0), 1, "By concession"
    )
