"""Moving, doors, windows, climbing, levels and leaving a melee."""

import pytest

from tests.rules.mean.sketch import Sketch
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev


def in_contact(game):
    return game.targets(do.Melee)


@pytest.mark.parametrize(("x", "pace"), [(1, "move"), (6, "move"), (7, "run"), (9, "run")])
def test_an_action_moves_six_inches_or_runs_nine(x, pace):
    game = Sketch("A...........P").move(x)
    assert (game.spent, game.at("A")) == ((pace, 1), (x, 0))


def test_ten_inches_is_out_of_reach():
    assert Sketch("A...........P").refusal(do.Move(10)).rule == "moving"


def test_a_diagonal_step_is_an_inch_and_a_half():
    drawing = "A......#P\n" + ".......##\n" * 6
    assert [Sketch(drawing).move(n, n).spent[0] for n in (4, 5, 6)] == ["move", "run", "run"]


def test_a_figure_passes_through_friends_but_does_not_stop_on_them():
    game = Sketch("AB.#P")
    assert game.offered(do.Move) == {(2, 0)}
    assert game.refusal(do.Move(1)).rule == "passing"


def test_coming_into_contact_stops_a_move():
    assert Sketch("A.....\n###P##").offered(do.Move) == {(1, 0), (2, 0)}


def test_a_figure_may_run_into_a_melee_and_attack():
    assert in_contact(Sketch("A.........P").move(9)) == {"P"}


@pytest.mark.parametrize("symbol", "#*WDflcdt^")
def test_terrain_that_cannot_be_walked_onto_or_through(symbol):
    game = Sketch(f"A{symbol}..P")
    assert game.offered(do.Move) == set()
    assert game.refusal(do.Move(1)).rule == ("moving" if symbol == "^" else "terrain")


def test_a_wall_s_corner_cannot_be_cut_and_two_that_touch_part_fighters():
    assert Sketch("A##\n#.#\n##P").offered(do.Move) == set()
    assert in_contact(Sketch("A#\n#P")) == set()
    assert in_contact(Sketch("A#\n.P")) == {"P"}


def test_a_prone_figure_can_only_crawl_two_inches_or_stand():
    game = Sketch("A.....P", A="boss prone armed")
    assert set(game.legal) == {do.Move(1), do.Move(2), do.StandUp(), do.Pass(), do.EndPhase()}
    assert game.refusal(do.Missile(1)).rule == "prone"
    assert game.move(2).spent == ("crawl", 1)
    assert game["A"].prone


def test_standing_up_takes_an_action_and_is_allowed_in_contact():
    game = Sketch(".AP", A="prone")
    assert game.offered(do.Move | do.LeaveMelee) == set()
    assert game.do(do.StandUp()).spent == ("stand", 1)
    assert in_contact(game) == {"P"}
    assert game.refusal(do.StandUp()).rule == "prone"


@pytest.mark.parametrize("opening", "DW")
def test_opening_takes_an_action_and_the_figure_through_and_stays_open(opening):
    game = Sketch(f"A{opening}__#P").do(do.Open(1))
    assert (game.spent, game.at("A")) == (("open", 1), (2, 0))
    assert game.refusal(do.Open(1)).rule == "openings"


@pytest.mark.parametrize("opening", "DW")
def test_opening_onto_an_enemy_leaves_the_figure_where_it_is_and_in_contact(opening):
    game = Sketch(f"A{opening}P")
    assert in_contact(game) == set()
    game.do(do.Open(1))
    assert (game.at("A"), in_contact(game)) == ((0, 0), {"P"})


def test_a_door_is_opened_from_straight_in_front():
    assert Sketch("A#_#P\n.D_##\n.#_##").offered(do.Open) == set()


def test_an_open_door_is_walked_through_and_an_open_window_climbed():
    assert Sketch("AD_#P", opened=True).offered(do.Move | do.Climb) == {(1, 0), (2, 0)}
    window = Sketch("AW_#P", opened=True)
    assert (window.offered(do.Move), window.offered(do.Climb)) == (set(), {(2, 0)})


def test_a_figure_in_a_doorway_parts_those_on_either_side():
    assert in_contact(Sketch("ABP", B="on=D", opened=True)) == set()


@pytest.mark.parametrize(
    ("between", "opened", "seen"),
    [("#", False, False), ("D", False, False), ("D", True, True), ("W", False, True), ("f", False, True)],
)
def test_what_blocks_sight(between, opened, seen):
    assert Sketch(f"A.{between}.BP", A="armed", opened=opened).targets(do.Missile) == (
        {"P"} if seen else set()
    )


@pytest.mark.parametrize("obstacle", "fl")
def test_a_fence_or_low_wall_is_climbed_in_one_action_and_fought_across(obstacle):
    game = Sketch(f"A{obstacle}...P").do(do.Climb(2))
    assert (game.spent, game.at("A")) == (("climb", 1), (2, 0))
    assert in_contact(Sketch(f"A{obstacle}P")) == {"P"}
    assert Sketch(f"A{obstacle}B..P").refusal(do.Climb(2)).rule == "climbing"


@pytest.mark.parametrize(("drawing", "start"), [("A^^#P", "H"), ("AH.#P", "^")])
def test_a_ladder_takes_two_actions_either_way(drawing, start):
    assert Sketch(drawing, A=f"on={start} actions=1").refusal(do.Climb(1)).rule == "climbing"
    game = Sketch(drawing, A=f"on={start}").do(do.Climb(1))
    assert (game.spent, game.at("A")) == (("climb", 2), (1, 0))


def test_a_figure_on_a_roof_cannot_step_off():
    assert Sketch(".A^..P", A="on=^").offered(do.Move | do.Climb) == {(2, 0)}


def test_contact_crosses_levels_only_at_a_ladder():
    assert in_contact(Sketch("AP", P="on=^")) == set()
    assert in_contact(Sketch("AP\n.Q", A="on=H", P="on=^", Q="on=^")) == {"P"}


def test_the_street_sees_only_the_edge_of_a_roof_and_roofs_see_each_other():
    roofs = {"P": "on=^", "Q": "on=^"}
    assert Sketch("A..PQ", A="armed", **roofs).targets(do.Missile) == {"P"}
    assert Sketch("A^..PQ", A="armed on=^", **roofs).targets(do.Missile) == {"P", "Q"}


def test_an_engaged_figure_moves_only_by_leaving_the_melee():
    game = Sketch("..AP\n##f#\n##.#")
    assert game.offered(do.Move | do.Climb) == set()
    assert game.refusal(do.Move(0)).rule == "leaving"
    assert game.refusal(do.LeaveMelee(0)).rule == "leaving"
    assert game.offered(do.LeaveMelee) == {(1, 0)}


@pytest.mark.parametrize(("faces", "x"), [((4, 3), 0), ((3, 3), 0), ((2, 3), 1)])
def test_leaving_a_melee_takes_an_action_and_a_tie_or_better(faces, x):
    game = Sketch(".AP").do(do.LeaveMelee(0), *faces)
    assert (game.spent, game.at("A")) == (("leave", 1), (x, 0))


def test_leaving_is_rolled_less_wounds_against_the_best_enemy():
    game = Sketch("..P\n.AQ\n..R", A="wounds=1 inspired", P="punk", Q="boss wounds=3", R="warchief")
    (rolled,) = game.do(do.LeaveMelee(game.cell(0, 1)), 6, 1).told(ev.LeaveRolled)
    assert (rolled.enemy, rolled.roll.total, rolled.against.total) == (game.ids["R"], 7, 5)


def test_even_a_prone_enemy_forces_the_roll():
    game = Sketch(".AP", P="boss prone").do(do.LeaveMelee(0), 4, 1)
    assert ([rolled.escaped for rolled in game.told(ev.LeaveRolled)], game.at("A")) == ([False], (1, 0))


def test_there_is_no_leaving_without_a_cell_clear_of_every_enemy():
    assert Sketch("Q.AP").offered(do.LeaveMelee) == set()
    assert Sketch(".A.P").refusal(do.LeaveMelee(0)).rule == "leaving"
