from typing import get_args

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rules.street.missions.test_scoring import mission
from turfwar_rules import catalog
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.text import find_named
from turfwar_rules.mean import board as mean
from turfwar_rules.mean.terrain import terrain_of as mean_terrain
from turfwar_rules.street.grid import INCH, cells_of
from turfwar_rules.street.maps import Point, StreetMap
from turfwar_rules.street.missions.layout import Layout
from turfwar_rules.street.missions.parts import Site
from turfwar_rules.street.missions.sides import distances, even_order, sides_of
from turfwar_rules.street.missions.staging import shift_for, stage, why_not
from turfwar_rules.street.reach import Reach
from turfwar_rules.street.terrain import FAR, walk_from
from turfwar_rules.wild import board as wild
from turfwar_rules.wild.terrain import terrain_of as wild_terrain


def built_in(game, name):
    rules = catalog.load(game)
    return rules.skirmish.terrain(find_named(name, rules.kit().maps))


def holding(site, **more):
    return mission({"kind": "hold", "at": [site], "points": 1} | more)


def test_a_walk_costs_what_a_move_does():
    terrain = built_in("wild", "Back Alleys")
    board = wild.board_of(terrain.map)
    reach = Reach(board.grid, 0, 200, board.floor, board.walls)
    assert walk_from(terrain, 1).costs == {cell: reach.cost(cell) for cell in cells_of(reach.cells)}


def test_a_walk_climbs_ladders_and_nothing_else():
    terrain = mean_terrain(StreetMap("mean", "Lane", 2, 2, "1H^^#^\n2.####"))
    walk = walk_from(terrain, 1)
    assert [walk.to(1 << cell) for cell in (1, 2, 3, 5)] == [INCH, 11 * INCH, 12 * INCH, FAR]


def test_a_lone_room_is_on_the_defenders_side_and_is_named_by_its_sign():
    terrain = built_in("mean", "Mercer Street")
    layout = stage(holding("interior", role="defender"), terrain, 2)
    (room,) = layout.at(["interior"])
    attacker, defender = distances(terrain, [layout.start(0), layout.start(1)], room.mask)
    assert (room.name, layout.defender) == ("the Pool Hall", 1)
    assert defender < attacker


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_sides_and_the_defence_go_round_the_seats(seats):
    terrain, raid = built_in("mean", "Four Ways"), holding("centre", role="defender")
    layouts = [stage(raid, terrain, seats, shift_for(seat, seats)) for seat in range(seats)]
    assert [layout.defender for layout in layouts] == list(range(seats))
    assert len({layout.start(layout.defender) for layout in layouts}) == 1
    assert len({layout.start(0) for layout in layouts}) == seats


@pytest.mark.parametrize("game", ["wild", "mean"])
def test_a_rematch_swaps_sides_and_roles(game):
    rules = catalog.load(game)
    raid = next(each for each in rules.kit().missions if each.has_roles)
    first = make_setup(rules, 2, options={"mission": raid.id})
    second = rules.rematch(rules.initial(first))
    assert (first.layout.defender, second.layout.defender) == (1, 0)
    assert first.layout.start(0) == second.layout.start(1)


def test_a_rising_prize_does_not_end_at_one_sides_places():
    near_each = [(0, 40), (2, 38), (40, 0), (38, 2)]
    owners = [index // 2 for index in even_order(near_each, [10, 20, 30, 40])]
    assert owners in ([0, 1, 1, 0], [1, 0, 0, 1])
    terrain, party = built_in("wild", "Downtown"), holding("stops", rise=5, moves_every=1)
    moving, still = (stage(each, terrain, 3).at(["stops"]) for each in (party, holding("stops")))
    assert moving != still
    assert set(moving) == set(still)


def test_three_gangs_take_every_other_one_of_six_zones():
    terrain = built_in("mean", "Six Corners")
    assert [terrain.zones.index(side) + 1 for side in sides_of(terrain, 3)] in ([1, 3, 6], [2, 4, 5])


def test_a_map_without_zones_may_say_where_its_sides_are():
    street = StreetMap("wild", "Lane", 2, 2, "........\n" * 8, sides=(Point(3, 0), Point(4, 7)))
    north, south = sides_of(wild_terrain(street), 2)
    assert (north >> 3 & 1, south >> street.grid.cell(4, 7) & 1) == (1, 1)
    with pytest.raises(ValueError, match="side 2 lies outside the plan"):
        StreetMap("wild", "Lane", 2, 2, "..", sides=(Point(0, 0), Point(2, 0)))


def test_a_map_says_all_that_it_lacks():
    terrain = wild_terrain(StreetMap("wild", "Lane", 2, 2, "........"))
    wanting = mission({"kind": "grab", "at": ["caches"], "to": ["subways"], "points": 1})
    with pytest.raises(Refusal, match="Lane cannot host Test: it has no hiding place and no subway station"):
        stage(wanting, terrain, 2)
    assert why_not(wanting, terrain, 3) == "Lane holds 2 gangs, not 3."
    assert why_not(mission(seats=[3, 6]), terrain, 2) == "Test is for 3 to 6 gangs, not 2."


@settings(max_examples=60, deadline=None)
@given(st.data(), st.booleans(), st.integers(2, 4), st.integers(1, 9))
def test_any_plan_gives_places_or_a_reason(data, is_wild, seats, width):
    symbols = "....." + "".join(wild.LEGEND if is_wild else mean.LEGEND)
    rows = data.draw(st.lists(st.text(symbols, min_size=width, max_size=width), min_size=1, max_size=7))
    if is_wild:
        terrain = wild_terrain(StreetMap("wild", "Odd", seats, 2, "\n".join(rows)))
    else:
        zones = [zone * width for zone in mean.ZONES[:seats]]
        terrain = mean_terrain(StreetMap("mean", "Odd", seats, 2, "\n".join([*zones[1:], *rows, zones[0]])))
    for site in get_args(Site):
        if why_not(holding(site), terrain, seats) is None:
            layout = stage(holding(site), terrain, seats)
            assert layout.at([site])
            assert msgspec.json.decode(msgspec.json.encode(layout), type=Layout) == layout
