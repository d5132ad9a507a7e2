"""Each objective, on a layout of plain numbered cells."""

from typing import NamedTuple

import msgspec
import pytest

from turfwar_rules.street.missions import events as ev
from turfwar_rules.street.missions import scoring
from turfwar_rules.street.missions.layout import Layout, Place
from turfwar_rules.street.missions.lures import lures, stake
from turfwar_rules.street.missions.parts import Mission
from turfwar_rules.street.missions.progress import Contest, advanced, begin, scored
from turfwar_rules.street.missions.summary import summarise

PLACES = (
    Place("side", "west", 0, (0, 1), 0),
    Place("side", "east", 30, (30, 31), 1),
    Place("centre", "the middle", 15, (14, 15, 16)),
    Place("flanks", "north", 10, (10, 11)),
    Place("flanks", "south", 20, (20, 21)),
    Place("walls", "a wall", 40, (39, 41)),
)


class Pawn(NamedTuple):
    id: int
    seat: int
    worth: int
    cell: int = 5
    where: str = "street"


def mission(*objectives, **more):
    table = {"game": "wild", "id": "test", "title": "Test", "briefing": "Go.", "objectives": objectives}
    return msgspec.convert(table | more, Mission)


class Match:
    """Figures 0 to 2 attack and 3 to 5 defend. Each gang's first is its leader, and its last the cheapest."""

    def __init__(self, *objectives, **more):
        layout = Layout(mission(*objectives, **more), PLACES, defender=1)
        figures = [Pawn(number, number // 3, (20, 24, 8)[number % 3]) for number in range(6)]
        self.contest = Contest(layout, begin(layout, figures, (0, 3)), figures, (0, 0), 1, 4)

    def __getitem__(self, figure):
        return self.contest.figures[figure]

    def emit(self, events):
        for event in events:
            _, progress, figures, scores, *_ = self.contest
            self.contest = self.contest._replace(
                progress=advanced(progress, event, figures), scores=scored(scores, event, figures)
            )
        return events

    def move(self, figure, cell, where="street"):
        self.contest.figures[figure] = self[figure]._replace(cell=cell, where=where)
        return self.emit(scoring.arrived(self.contest, self[figure], cell)) if where == "street" else []

    def take_out(self, figure, by):
        events = self.emit(scoring.fell(self.contest, self[figure], by))
        self.move(figure, -1, "out")
        return events

    def end_turn(self):
        self.emit(scoring.turn_ended(self.contest))
        self.contest = self.contest._replace(turn=self.contest.turn + 1)
        return self.contest.scores


def test_a_place_scores_for_the_most_figures_on_the_street_and_for_nobody_in_a_tie():
    match = Match({"kind": "hold", "at": ["centre"], "points": 2})
    match.move(0, 14)
    assert match.end_turn() == (2, 0)
    match.move(3, 15)
    assert match.end_turn() == (2, 0)
    match.move(4, 16, "hidden")
    assert match.end_turn() == (2, 0)
    match.move(4, 16)
    assert summarise(match.contest, None).income == (0, 2)
    assert match.end_turn() == (2, 2)


def test_a_prize_opens_late_rises_and_pays_more_to_whoever_is_behind():
    match = Match({"kind": "hold", "at": ["centre"], "points": 2, "first_turn": 2, "rise": 1, "comeback": 10})
    match.move(0, 14)
    assert [match.end_turn(), match.end_turn(), match.end_turn()] == [(0, 0), (2, 0), (5, 0)]
    match.move(0, 5)
    match.move(3, 14)
    assert match.end_turn() == (5, 14)


@pytest.mark.parametrize(("first_turn", "opens"), [(-1, 4), (-2, 3), (9, 4), (-9, 1), (0, 1)])
def test_a_first_turn_falls_within_the_game(first_turn, opens):
    contest = Match({"kind": "hold", "at": ["centre"], "points": 1, "first_turn": first_turn}).contest
    assert scoring.first_turn(contest, contest.layout.mission.objectives[0]) == opens


def test_a_moving_place_is_shown_a_turn_ahead_to_players_and_bots():
    match = Match({"kind": "hold", "at": ["flanks"], "points": 1, "moves_every": 1})
    match.move(0, 10)
    match.move(3, 20)
    shown = [(marker.kind, marker.name, marker.seat) for marker in summarise(match.contest, 0).markers]
    assert shown == [("hold", "north", 0), ("next", "south", None)]
    offered = [(lure.name, lure.opens, lure.closes, lure.wanted) for lure in lures(match.contest, match[1])]
    assert offered == [("north", 1, 1, 1), ("south", 2, 2, 2)]
    assert [match.end_turn(), match.end_turn(), match.end_turn()] == [(1, 0), (1, 1), (2, 1)]


def test_only_the_role_that_an_objective_is_for_scores_it():
    match = Match({"kind": "hold", "at": ["flanks"], "points": 1, "role": "defender"})
    match.move(0, 10)
    match.move(3, 20)
    assert match.end_turn() == (0, 1)


GRAB = {"kind": "grab", "at": ["flanks"], "to": ["side"], "points": 4}


def test_a_figure_carries_one_loot_and_scores_it_at_its_own_side():
    match = Match(GRAB)
    assert match.move(0, 11) == []
    assert match.move(0, 10) == [ev.LootTaken(0, 0)]
    assert match.move(0, 20) == match.move(0, 30) == []
    assert [lure.cells for lure in lures(match.contest, match[0]) if lure.kind == "deliver"] == [0b11]
    assert match.move(0, 1) == [ev.LootDelivered(0, 0, 4)]
    assert match.end_turn() == (4, 0)
    assert match.move(1, 10) == []


def test_delivered_loot_may_return_as_the_turn_ends():
    match = Match(GRAB | {"returns": True})
    match.move(0, 10)
    match.move(0, 0)
    assert match.move(1, 10) == []
    match.end_turn()
    assert match.move(2, 10) == [ev.LootTaken(2, 0)]


@pytest.mark.parametrize(("snatch", "carrier"), [(True, 3), (False, 0)])
def test_a_wound_takes_the_loot_if_the_mission_says_so(snatch, carrier):
    match = Match(GRAB | {"snatch": snatch})
    match.move(0, 10)
    match.emit(scoring.wounded(match.contest, match[0], match[3]))
    assert [badge.figure for badge in summarise(match.contest, 0).badges] == [carrier]


def test_loot_lies_where_its_carrier_fell():
    match = Match(GRAB)
    match.move(0, 10)
    match.move(0, 7)
    assert stake(match.contest, match[0], 1) == 4
    assert match.take_out(0, 1) == [ev.LootDropped(0, 0, 7)]
    assert match.move(3, 7) == [ev.LootTaken(3, 0)]


def test_loot_with_nowhere_to_go_scores_each_turn_that_it_is_on_the_street():
    match = Match({"kind": "grab", "at": ["centre"], "points": 3})
    match.move(3, 15)
    assert match.end_turn() == (0, 3)
    match.move(3, 15, "riding")
    assert match.end_turn() == (0, 3)


def test_an_escape_scores_by_cost_and_leaves_any_loot_behind():
    match = Match({"kind": "escape", "to": ["centre"], "points": 1, "cost_a_point": 5}, GRAB)
    match.move(1, 10)
    assert match.move(1, 14) == [ev.LootDropped(1, 0, 14), ev.GotHome(1, 6)]


def test_only_the_marked_figure_escapes_once_the_way_is_open_and_that_ends_the_game():
    escape = {
        "kind": "escape",
        "to": ["centre"],
        "points": 9,
        "who": "marked",
        "final": True,
        "first_turn": 2,
    }
    match = Match(escape, mark={"figure": "cheapest", "role": "defender"})
    assert match.move(5, 14) == []
    match.end_turn()
    assert match.move(3, 15) == match.move(2, 16) == []
    match.move(5, 14)
    assert (match.contest.scores, match.contest.progress.settled) == ((0, 9), True)


def test_a_mark_scores_for_a_rival_only_and_passes_to_the_dearest_figure_left():
    match = Match({"kind": "take-down", "points": 7, "passes": True}, mark={})
    assert match.contest.progress.marked == (0, 3)
    assert match.take_out(5, 0) == []
    assert match.take_out(3, 0) == [ev.MarkDown(3, 0, 7, 4)]
    assert match.take_out(4, 1) == [ev.MarkDown(4, None, 0, None)]
    assert (match.contest.scores, match.contest.progress.marked) == ((7, 0), (0,))


def test_painting_over_a_tag_takes_its_points_and_its_income():
    match = Match({"kind": "tag", "points": 3, "each_turn": 1})
    assert [scoring.walls_from(match.contest, 0, cell) for cell in (38, 39)] == [[], [40]]
    match.emit([scoring.tagged(match.contest, match[0], 40)])
    assert (scoring.walls_from(match.contest, 0, 39), match.end_turn()) == ([], (4, 0))
    match.emit([scoring.tagged(match.contest, match[3], 40)])
    assert match.end_turn() == (1, 4)


@pytest.mark.parametrize(("falls", "points"), [(4, 10), (3, 0)])
def test_a_marked_figure_scores_by_lasting_to_the_end(falls, points):
    match = Match({"kind": "survive", "role": "defender", "points": 10}, mark={"role": "defender"})
    assert [match.end_turn() for _ in range(3)] == [(0, 0)] * 3
    match.take_out(falls, 0)
    assert match.end_turn() == (0, points)


def test_a_mission_scales_the_points_for_take_outs():
    layout = Match({"kind": "tag", "points": 1}, takeouts=50).contest.layout
    assert [scoring.takeout_points(layout, points) for points in (0, 5, 6)] == [0, 3, 3]


@pytest.mark.parametrize(
    ("objectives", "more", "told"),
    [
        ([], {"seats": [4, 2]}, "the fewest gangs first"),
        ([], {"takeouts": 0}, "nothing scores"),
        ([{"kind": "tag", "points": 1}] * 2, {}, "at most one tag"),
        ([{"kind": "take-down", "points": 1}], {}, "has no mark"),
        (
            [{"kind": "survive", "points": 1, "role": "attacker"}],
            {"mark": {"role": "defender"}},
            "attacker has no",
        ),
        ([{"kind": "hold", "points": 1, "at": ["moon"]}], {}, "moon"),
    ],
)
def test_a_mission_that_makes_no_sense_is_refused(objectives, more, told):
    with pytest.raises(msgspec.ValidationError, match=told):
        mission(*objectives, **more)
