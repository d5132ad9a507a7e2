"""Gang lists, maps and deployment."""

import pytest

from tests.rules.mean.sketch import Dice
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.errors import Refusal
from turfwar_rules.mean import commands as do
from turfwar_rules.mean.board import board_of, check_map
from turfwar_rules.mean.game import GAME
from turfwar_rules.mean.gang import Gang, Member, judge
from turfwar_rules.street.grid import mask_of
from turfwar_rules.street.maps import StreetMap

KIT = GAME.kit()


def gang(*ranks, weapon="club"):
    return Gang(name="Test", figures=tuple(Member(f"N{n}", rank, weapon) for n, rank in enumerate(ranks)))


def problems(listed, limit=100):
    return [problem.message for problem in judge(listed, KIT.cards, limit).problems]


def test_the_usual_five_cost_the_usual_limit():
    usual = gang("BOSS", "Warchief", "punk", "punk", "punk")
    assert (judge(usual, KIT.cards, 100).points, problems(usual)) == (100, [])
    assert problems(usual, 90) == ["The gang costs 100 of 90 points: drop 10."]


@pytest.mark.parametrize(
    ("listed", "told"),
    [
        (gang(), "exactly 1 Boss, and this has 0"),
        (gang("boss", "boss"), "this has 2 (N0, N1)"),
        (gang("boss", "pnuk"), 'N1: there is no rank named "pnuk". Did you mean "punk"?'),
        (gang("boss", weapon="gun"), "Choose from: club, blade, chain, fists"),
        (gang("boss", *["wimp"] * 35), "36 figures, and may have 35"),
    ],
)
def test_an_illegal_gang_is_told_why(listed, told):
    (message,) = problems(listed, 1000)
    assert told in message


def test_there_is_a_legal_ready_gang_for_every_seat_and_no_name_is_used_twice():
    names = [member.name for ready in KIT.gangs for member in ready.figures]
    assert [problems(ready) for ready in KIT.gangs] == [[]] * 6
    assert len(names) == len(set(names))


@pytest.mark.parametrize("street", KIT.maps, ids=lambda street: street.name)
def test_each_map_is_playable_and_has_every_kind_of_terrain(street):
    check_map(street)
    assert set("*_DW^Hflc") <= set(street.plan)
    assert board_of(street).tag_walls.bit_count() >= street.gangs


def test_any_number_of_gangs_get_a_map_drawn_for_their_number():
    assert [make_setup(GAME, seats).map.gangs for seats in range(2, 7)] == [2, 3, 4, 5, 6]


def test_one_map_is_four_feet_square_for_six_gangs():
    assert (48, 48, 6) in [(street.grid.width, street.grid.height, street.gangs) for street in KIT.maps]


@pytest.mark.parametrize(
    ("game", "plan", "error"),
    [
        ("wild", "1.2", 'is for "wild"'),
        ("mean", "1.2\n.?.", r'plan row 2, column 2: "\?" is none of'),
        ("mean", "1..", 'no cell is in zone "2"'),
        ("mean", "1.2.3", "plan row 1, column 5: the map holds 2 gangs, so it has no zone 3"),
        ("mean", "1D2", "plan row 1, column 2: a door needs a wall at each end"),
        ("mean", "1.2\n#W#\n###", "plan row 2, column 2: a window needs"),
        ("mean", "1H2", "plan row 1, column 2: a ladder needs exactly one roof cell"),
        ("mean", "1.2#.", "plan row 1, column 5: this cell is cut off"),
        ("mean", "1.2#*", "plan row 1, column 5: a wall to tag needs a street cell"),
    ],
)
def test_an_unplayable_map_is_refused_with_the_place(game, plan, error):
    with pytest.raises(ValueError, match=error):
        check_map(StreetMap(game, "Bad", 2, 2, plan))


@pytest.mark.parametrize(
    ("seats", "plan", "options", "told"),
    [
        (2, "11.22", {"points": 40}, "Test: The gang costs 49 of 40 points"),
        (3, "11.22", {}, "Yard holds 2 gangs, not 3"),
        (2, "1.222", {}, "Test has 2 figures, but its zone on Yard holds 1"),
        (2, "11.22", {"mission": "tagging"}, "Yard cannot host Tag the Turf: it has no wall to tag"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused(seats, plan, options, told):
    street, gangs = StreetMap("mean", "Yard", 2, 4, plan), [gang("boss", "punk")] * seats
    with pytest.raises(Refusal, match=told):
        GAME.start(make_setup(GAME, seats, gangs=gangs, street=street, options=options), Dice())


def test_in_initiative_order_each_gang_places_all_its_figures_in_its_zone():
    street = StreetMap("mean", "Yard", 2, 4, "111.222")
    setup = make_setup(GAME, 2, gangs=[gang("boss", "punk")] * 2, street=street)
    scene = GAME.start(setup, Dice([1, 1, 6, 6])).state
    for seat, cell, wrong in ((1, 4, 0), (1, 6, 4), (0, 0, 3), (0, 1, -1)):
        assert (scene.turn, scene.pending.seat, scene.pending.question) == (0, seat, "deployment")
        with pytest.raises(Refusal, match="empty cell of its gang's zone"):
            GAME.decide(scene, do.Place(wrong), Dice())
        scene = GAME.decide(scene, do.Place(cell), Dice()).state
    assert (scene.turn, [figure.cell for figure in scene.figures]) == (1, [0, 1, 4, 6])
    assert GAME.rematch(scene).zone(0) == mask_of([4, 5, 6])
