"""Each kind of objective, as Mean Streets plays it."""

import pytest
from msgspec import ValidationError, convert, to_builtins
from msgspec.structs import replace

from tests.rules.mean.sketch import Dice, Sketch
from turfwar_rules.content.library import make_setup
from turfwar_rules.mean import flow
from turfwar_rules.mean.events import Placed
from turfwar_rules.mean.game import GAME
from turfwar_rules.mean.routes import Planner
from turfwar_rules.mean.setup import Setup
from turfwar_rules.street.grid import cells_of
from turfwar_rules.street.maps import StreetMap
from turfwar_rules.street.missions import events as ev
from turfwar_rules.street.missions.parts import Escape, Grab, Hold, Mark, Mission, Survive, TakeDown


def mission(*objectives, **others):
    return Mission(game="mean", id="test", title="Test", briefing="A test.", objectives=objectives, **others)


BOX = mission(Grab(at=("centre",), to=("side",), points=4))
HIT = mission(
    TakeDown(role="attacker", points=10, final=True),
    Survive(role="defender", points=7),
    mark=Mark("cheapest", "defender"),
    takeouts=50,
)


def test_a_place_scores_as_every_turn_ends_and_the_last_turn_counts():
    game = Sketch("A_#P", A="on=_", mission=mission(Hold(at=("interior",), points=2)), turns=3)
    assert game.until(0, 2).scene.scores == (2, 0)
    assert (game.finish().winners, game.scene.pending.scores) == ((0,), (6, 0))


def test_loot_is_picked_up_by_ending_a_move_on_it_and_scores_on_its_own_side():
    game = Sketch("1.A=.#P", mission=BOX).move(4)
    assert game.scene.progress.carried_by(0) is None
    assert game.move(3).told(ev.LootTaken) == [ev.LootTaken(0, 0)]
    assert (game.move(0).scene.scores, game["A"].where) == ((4, 0), "street")


@pytest.mark.parametrize(("faces", "carrier"), [((3, 4), "P"), ((4, 4), "A"), ((4, 3), "A")])
def test_whoever_wounds_the_carrier_in_melee_takes_the_loot(faces, carrier):
    game = Sketch("A=P", mission=BOX).move(1).melee("P", *faces)
    assert game.scene.progress.loot[0].carrier == game.ids[carrier]


def test_a_throw_snatches_nothing_but_a_fallen_carrier_drops_its_loot():
    def thrown_at(*faces):
        game = Sketch("A=..P#B", mission=BOX, P="boss armed").move(1).end_phase(6)
        return game.throw("A", *faces).scene.progress.loot[0]

    assert thrown_at(1, 4).carrier == 0
    assert (thrown_at(6, 1).carrier, thrown_at(6, 1).cell) == (None, 1)


def test_a_gang_that_concedes_leaves_its_loot_behind():
    assert Sketch("A=.P.X", mission=BOX).move(1).concede(0).scene.progress.loot[0].cell == 1


def test_taking_down_the_mark_ends_the_game_at_once():
    outcome = Sketch("AP.Q", mission=HIT, A="boss", Q="boss").melee("P", 6, 1).scene.pending
    assert (outcome.winners, outcome.scores, outcome.rounds) == ((0,), (10 + 1, 0), 1)


def test_a_mark_that_flees_counts_as_taken_down():
    game = (
        Sketch("AP.QR", mission=HIT, A="boss", P="boss wounds=5", Q="wimp").melee("P", 6, 1).end_phase(1, 6)
    )
    assert game.told(ev.MarkDown) == [ev.MarkDown(game.ids["Q"], 0, 10)]


def test_a_mark_that_lasts_scores_on_the_last_turn():
    assert Sketch("A.P", mission=HIT, turns=2).finish().scores == (0, 7)


def test_only_the_marked_figure_gets_out_and_no_route_goes_on_through_the_exit():
    out = mission(Escape(to=("opposite",), who="marked", points=9), mark=Mark("leader"))
    drawing = "BA" + "." * 8 + "2...#P"
    boss, punk = Sketch(drawing, mission=out, A="boss"), Sketch(drawing, mission=out, B="boss")
    assert (Planner(boss.scene).exits, Planner(punk.scene).exits) == (1 << 10, 0)
    assert (boss.move(10)["A"].where, punk.move(10)["A"].where) == ("home", "street")


def test_defenders_set_up_inside_and_those_who_do_not_fit_on_their_own_side():
    plan = "11111.#####.22222\n......D___#......\n......#___#......\n......#####......\n................."
    crowd = next(gang for gang in GAME.kit().gangs if len(gang.figures) == 6)
    gangs = [GAME.kit().gangs[0], replace(crowd, figures=(*crowd.figures, crowd.figures[-1]))]
    street = StreetMap("mean", "Yard", 2, 10, plan)
    setup = make_setup(GAME, 2, gangs=gangs, street=street, options={"mission": "siege", "points": 200})
    scene = replace(GAME.initial(setup), seat=1)
    assert flow.deployment_cells(scene, 1) == street.cells("_")
    for cell in cells_of(street.cells("_")):
        scene = GAME.evolve(scene, Placed(scene.yet_to_deploy()[0].id, cell))
    assert flow.deployment_cells(scene, 1) == street.cells("2")


def test_a_rematch_swaps_the_sides_and_the_roles():
    setup = make_setup(GAME, 2, options={"mission": "siege"})
    again = GAME.rematch(GAME.start(setup, Dice()).state)
    assert (again.zone(0), again.staged.defender) == (setup.zone(1), 1 - setup.staged.defender)


def test_a_setup_that_holds_only_an_id_gets_the_parts_that_its_mission_first_had():
    stored = to_builtins(make_setup(GAME, 2, options={"mission": "home"})) | {"layout": None}
    setup = convert(stored, Setup)
    assert (setup.home(0), setup.staged.mission.objectives[0].cost_a_point) == (setup.zone(1), 5)
    with pytest.raises(ValidationError, match='the parts of the mission "siege" are missing'):
        convert(stored | {"mission": "siege"}, Setup)


@pytest.mark.parametrize(("drawing", "winner"), [("1B#AP", 0), ("1..AP", 1)])
def test_a_fugitive_who_never_gets_out_wins_only_by_outlasting_every_attacker(drawing, winner):
    game = Sketch(drawing, mission="breakout", turns=1, P="boss").melee("P", 1, 6)
    assert game.finish().winners == (winner,)
