"""Tagging walls and getting home."""

import pytest

from tests.rules.mean.sketch import Sketch
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.board import Board
from turfwar_rules.mean.terrain import terrain_of
from turfwar_rules.street.maps import StreetMap
from turfwar_rules.street.missions.sides import opposite_of


def test_a_bare_wall_takes_one_action_and_scores_three_once():
    game = Sketch("*A..P", mission="tagging").do(do.Tag(0))
    assert (game.spent, game.scene.scores) == (("tag", 1), (3, 0))
    assert game.refusal(do.Tag(0)).rule == "missions"


def test_painting_over_a_rival_takes_two_actions_and_takes_the_points():
    def tagged():
        return Sketch("A*P", mission="tagging").do(do.Tag(1))

    assert tagged().end_phase(3).refusal(do.Tag(1)).rule == "missions"
    game = tagged().end_phase(4).do(do.Tag(1))
    assert (game.spent, game.scene.scores, game.scene.tagger(1)) == (("tag", 2), (0, 3), 1)


@pytest.mark.parametrize(
    ("drawing", "told"),
    [
        ("*.A.P", {}),
        ("#A..P", {}),
        ("*AP", {}),
        ("*A..P", {"A": "prone"}),
        ("*A..P", {"A": "on=_"}),
        ("*A..P", {"A": "on=^"}),
        ("*A..P", {"mission": "rumble"}),
    ],
)
def test_a_tag_needs_a_free_figure_standing_in_the_street_beside_a_marked_wall(drawing, told):
    assert Sketch(drawing, **{"mission": "tagging"} | told).refusal(do.Tag(0))


def test_in_a_mission_a_gang_left_alone_wins_only_once_it_leads():
    game = Sketch("*AP.*", mission="tagging", A="boss", P="wimp").melee("P", 6, 1)
    assert game.asked == (0, "actions")
    assert game.do(do.Tag(0)).scene.pending.winners == (0,)


def test_in_a_mission_a_gang_that_was_wiped_out_can_win_on_points():
    game = Sketch("*A.P", mission="tagging", A="wimp", P="boss").do(do.Tag(0)).move(2).melee("P", 1, 6)
    assert game.finish().winners == (0,)


@pytest.mark.parametrize(("rank", "points"), [("boss", 7), ("warchief", 5), ("punk", 3), ("wimp", 2)])
def test_a_figure_that_ends_a_move_in_the_far_zone_leaves_and_scores(rank, points):
    game = Sketch("1BA.2#P", mission="home", A=rank).move(4)
    assert (game["A"].where, game.scene.scores, game.told(ev.Shaken)) == ("home", (points, 0), [])


def test_neither_its_own_zone_nor_any_in_a_rumble_is_home():
    assert Sketch("1.A.2#P", mission="home").move(0)["A"].where == "street"
    assert Sketch("1.A.2#P").move(4)["A"].where == "street"


def test_figures_that_got_home_count_as_standing():
    game = Sketch("12A.B.CP.E", mission="home", B="actions=1", C="wimp actions=1", P="boss")
    game.activate("A").move(1).activate("B").move(1).melee("P", 1, 6)
    assert (game["C"].where, game.told(ev.Shaken)) == ("out", [])


def test_with_nobody_left_on_the_map_points_decide():
    game = Sketch("2A#P1", mission="home", A="wimp").move(0).move(4)
    assert (game.scene.pending.winners, game.scene.pending.scores) == ((1,), (2, 3))


@pytest.mark.parametrize(("plan", "homes"), [("12", "21"), ("123", "231"), ("1234", "2143")])
def test_every_zone_is_the_home_of_one_gang(plan, homes):
    board = Board(StreetMap("mean", "Yard", len(plan), len(plan), plan))
    terrain = terrain_of(board.map)
    across = [opposite_of(terrain, board.zones, zone) for zone in range(len(plan))]
    assert across == [*map(board.map.cells, homes)]
