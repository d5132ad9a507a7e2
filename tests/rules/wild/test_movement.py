"""Moving, hiding and public transport."""

import pytest

from tests.rules.wild.sketch import Sketch
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import events as ev


def test_a_figure_may_stay():
    assert Sketch("E.......P").stay().told(ev.Moved) == [ev.Moved(0, "stay", (0,), 0)]


@pytest.mark.parametrize(("x", "pace"), [(1, "walk"), (2, "walk"), (3, "run"), (4, "run")])
def test_a_figure_walks_its_move_or_runs_twice_that(x, pace):
    assert Sketch("E.......P").move(x).told(ev.Moved) == [ev.Moved(0, pace, tuple(range(x + 1)), 2 * x)]


def test_no_figure_goes_further_than_twice_its_move():
    assert 'can run 4"' in Sketch("E.......P").refusal(do.Move(5)).message


def test_a_diagonal_step_is_an_inch_and_a_half():
    game = Sketch("E..... \n ...... \n .....P", E={"move": 1})
    assert game.offered(do.Move) == {(1, 0), (2, 0), (0, 1), (1, 1), (0, 2)}
    assert game.move(1, 1).told(ev.Moved)[0].pace == "run"


def test_a_figure_passes_friends_but_not_enemies_and_ends_on_nobody():
    game = Sketch("..P.EF...")
    assert game.offered(do.Move) == {(3, 0), (6, 0), (7, 0), (8, 0)}
    assert game.refusal(do.Move(5)).rule == "passing"


def test_a_move_does_not_cut_a_walls_corner():
    assert Sketch("E#.... \n .....P").move(1, 1).told(ev.Moved)[0].halves == 4


@pytest.mark.parametrize("obstacle", "#ctdpx")
def test_nobody_stands_on_or_crosses_an_obstacle(obstacle):
    game = Sketch(f".E{obstacle}..P")
    assert game.offered(do.Move) == {(0, 0)}
    assert game.refusal(do.Move(2)).rule == "terrain"


def test_a_figure_with_nowhere_to_go_stays_without_being_asked():
    assert Sketch("EP.").legal == [do.Fight(1), do.Pass()]


def test_leaving_contact_is_free():
    game = Sketch("....EP").move(0)
    assert (game["E"].cell, game["E"].wounds) == (0, 1)


@pytest.mark.parametrize("place", "dpx")
@pytest.mark.parametrize("start", ["E......", "..E....", "....E.."], ids=["stay", "walk", "run"])
def test_a_figure_may_hide_beside_a_place_after_any_move(place, start):
    game = Sketch(f"{place}{start}....P")
    game.stay() if game["E"].cell == 1 else game.move(1)
    assert game.legal == [do.Hide(0), do.Pass()]
    assert game.hide(0)["E"].where == "hidden"


def test_a_figure_hides_only_in_a_hiding_place_beside_it():
    game = Sketch("d.Ec \n ..P.").stay()
    assert game.refusal(do.Hide(0)).rule == game.refusal(do.Hide(3)).rule == "hiding"


def test_a_place_holds_one_figure():
    assert Sketch("EdFP \n ....").stay().hide(1).stay().refusal(do.Hide(1)).rule == "hiding"


def test_a_hidden_figure_makes_no_attack_and_cannot_be_attacked():
    game = Sketch("dE. \n PF.").stay().hide(0)
    assert game.acting == "F"
    game.until("P").stay()
    assert game.refusal(do.Fight(0)).rule == game.refusal(do.Throw(0)).rule == "hiding"


def test_a_hidden_figure_gives_no_support():
    assert Sketch("EdP \n ..F").stay().hide(1).stay().attack_on("P").attack.bonus == 0


def test_a_hidden_figure_takes_no_stray():
    game = Sketch("EdP.F \n .....").stay().hide(1).stay().throw("P", 1, 9)
    assert not game.told(ev.StrayRolled)


def test_it_must_come_out_beside_the_place_at_its_next_activation_and_acts_normally():
    game = Sketch("Ed...P \n ......").stay().hide(1).until("E")
    assert game.legal == [do.Emerge(game.cell(*xy)) for xy in [(0, 0), (2, 0), (0, 1), (1, 1), (2, 1)]]
    assert game.do(do.Emerge(2)).move(4).fight("P", 5, 4)["P"].where == "out"


def test_with_no_free_cell_beside_the_place_it_comes_out_on_the_nearest():
    game = Sketch("dE.P...").stay().hide(0).move(1).until("E")
    assert (game["E"].where, game["E"].cell) == ("street", 2)


def test_it_cannot_hide_again_in_that_activation_but_can_in_the_next():
    game = Sketch("dE.d \n #..P").stay().hide(0).until("E").do(do.Emerge(1)).move(2)
    assert "just come out" in game.refusal(do.Hide(3)).message
    assert game.until("E").stay().hide(3)["E"].where == "hidden"


def test_a_figure_that_ends_a_move_on_a_stop_boards_at_once_with_no_attack():
    game = Sketch("E.SP.....S").move(2)
    assert (game["E"].where, game.acting) == ("riding", "P")


def test_passing_over_a_stop_is_not_boarding():
    assert Sketch("E.S......SP").move(3)["E"].where == "street"


def test_a_rider_cannot_be_attacked():
    game = Sketch("E.SPF....S").move(2).until("P").stay()
    assert game.legal == [do.Fight(game["F"].id), do.Pass()]
    assert "not on the street" in game.refusal(do.Fight(0)).message


@pytest.mark.parametrize(
    ("stop", "exits"), [(1, {(5, 0), (9, 0)}), (2, {(7, 0), (11, 0)})], ids=["subway", "bus"]
)
def test_next_turn_it_must_leave_by_another_stop_of_the_same_kind(stop, exits):
    game = Sketch("ESB..S.B.S.B....P").move(stop).until("E")
    assert (game.scene.turn, len(game.legal), game.offered(do.Emerge)) == (2, 2, exits)
    assert game.refusal(do.Emerge(stop)).rule == "transit"


def test_leaving_is_not_a_move_so_it_throws_without_penalty_and_stays_on_the_street():
    game = Sketch("ES......S.P").move(1).until("E").stay()
    assert (game["E"].where, game["E"].cell, game.attack_on("P").attack.bonus) == ("street", 8, 0)


def test_standing_still_on_a_stop_is_not_boarding():
    assert Sketch("ES......S....P").move(1).until("E").until("E").stay()["E"].where == "street"


def test_it_cannot_board_again_in_the_activation_in_which_it_leaves():
    game = Sketch("ES.....S.B.B.....P").move(1).until("E").move(9)
    assert game["E"].where == "street"
    assert game.until("E").move(11)["E"].where == "riding"


def test_if_the_stop_is_taken_it_leaves_on_a_nearest_free_cell():
    game = Sketch("EFS......S.....P").move(2).move(2).until("E").until("F")
    assert (game["E"].cell, game.offered(do.Emerge)) == (9, {(8, 0), (10, 0)})
