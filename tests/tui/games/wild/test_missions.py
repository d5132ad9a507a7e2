"""What the screen offers and says in a mission."""

from random import Random

import pytest

from tests.rules.table.playing import play_one
from tests.rules.wild.sketch import Sketch
from tests.rules.wild.sketch import mission as made
from tests.rules.wild.test_missions import FLEE, HOLD, KEEP, SELL, TAG
from tests.rules.wild.test_traits import having
from tests.tui.games.battlefield import at_table, panel
from tests.tui.games.wild.seating import seated
from turfwar_rules.analysis.threats.wild import WildThreats
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.dice import RandomDice
from turfwar_rules.core.game import Decision
from turfwar_rules.host.names import name_players
from turfwar_rules.street.missions.parts import Mark, Survive
from turfwar_rules.table.table import Table
from turfwar_rules.wild import commands as do
from turfwar_rules.wild.game import GAME
from turfwar_tui.drawing.lines import paragraphs
from turfwar_tui.games.wild.mover import GRAVE
from turfwar_tui.games.wild.plans import plans_for

LAST = made(Survive(role="defender", points=30), mark=Mark(role="defender"))
LAST_OUT = made(Survive(role="attacker", points=30), mark=Mark(role="attacker"))
MISSIONS = GAME.kit().missions[1:]


def table_for(mission):
    seats = mission.seats[0]
    setup = make_setup(GAME, seats, options={"mission": mission.id, "turns": 3})
    return Table.open(GAME, setup, name_players(["human", *["normal"] * (seats - 1)]), 3)


@pytest.mark.parametrize(
    ("sketch", "asked"),
    [
        (Sketch("=...E...P", mission=KEEP), 'E: run 4" and pick up the loot?'),
        (Sketch("=...E.......P", mission=HOLD), 'E: run 4" to hold the centre?'),
        (Sketch("=......E.......P", mission=HOLD), 'E: run 4" towards the centre?'),
        (Sketch("=S.........ES.......P", mission=HOLD), 'E: walk 1" and ride towards the centre?'),
        (Sketch("SS.....E.........P", mission=FLEE), 'E: run 4" towards P?'),
        (Sketch("=E.........S.......S.P", mission=SELL).move(0).until("E"), 'E: run 4" towards the subway?'),
        (Sketch("P.........E......", mission=LAST_OUT), 'E: run 4" and keep well away?'),
        (Sketch("P.........F......E", mission=LAST_OUT, F={"cost": 20}), 'E: run 4" towards F?'),
        (Sketch("S..=E....S.P", mission=SELL).move(3).until("E"), 'E: run 3" and deliver the loot (+7)?'),
    ],
)
async def test_the_first_offer_serves_the_mission_and_says_how(tmp_path, sketch, asked):
    async with seated(tmp_path, sketch) as (user, _):
        assert panel(user, "prompt") == asked


async def test_one_key_tags_a_wall_though_there_is_someone_to_throw_at(tmp_path):
    async with seated(tmp_path, Sketch("#.E.\n...P", mission=TAG, E={"move": 3})) as (user, table):
        assert panel(user, "prompt") == 'E: walk 1" and tag the wall (+7)?'
        await user.press("enter")
        assert (table.commands, table.timeline.state.scene.scores) == ([do.Move(1), do.Pass()], (7, 0))


async def test_enter_never_hides_a_carrier_and_hiding_warns_of_the_loot(tmp_path):
    drawing = "d=.E.........P"
    assert plans_for(Sketch(drawing, mission=KEEP).view, "moving")[0].commands == (do.Move(1), do.Pass())
    async with seated(tmp_path, Sketch(drawing, mission=KEEP).move(1)) as (user, _):
        assert panel(user, "prompt") == "E: finish here?"
        await user.press("tab")
        assert panel(user, "prompt") == "E: hide in the dumpster? That drops the loot."


def test_an_attack_is_made_from_the_place_to_hold_if_the_odds_are_as_good():
    game = Sketch("E.P.\n...=", mission=HOLD)
    assert plans_for(game.view, "moving")[0].commands == (do.Move(game.cell(3, 1)), do.Fight(1))


STRONG = {letter: {"fight": 9, "move": 1} for letter in "PQR"}


def test_the_first_offer_does_not_walk_into_almost_certain_loss_but_the_second_attacks():
    game = Sketch("E....PQ\n.....R.", **STRONG)
    first, second, *_ = plans_for(game.view, "moving")
    assert WildThreats(game.view, 0).at(first.path[-1]).out < GRAVE
    assert second.attack
    assert plans_for(Sketch("E....P").view, "moving")[0].attack


def test_a_figure_in_the_thick_of_it_is_offered_a_fight_unless_it_is_marked():
    drawing, stats = "S........PEF.S\n..........G...", dict.fromkeys("EFG", STRONG["P"])
    assert plans_for(Sketch(drawing, "P", **stats).view, "moving")[0].attack
    assert not plans_for(Sketch(drawing, "P", mission=LAST, **stats).view, "moving")[0].attack


async def test_the_way_out_of_hiding_that_is_nearest_to_the_objective_comes_first(tmp_path):
    sketch = Sketch("Ed...=.......P\n..............", mission=HOLD).stay().hide(1).until("E")
    async with seated(tmp_path, sketch) as (user, _):
        assert panel(user, "prompt") == 'E: come out here, 3" from the centre?'


async def test_a_throw_that_could_hit_a_friend_says_so(tmp_path):
    async with seated(tmp_path, Sketch("E.PF", E={"throw": 5})) as (user, _):
        assert panel(user, "prompt").endswith("may stray")


async def test_the_total_risk_says_what_it_supposes(tmp_path):
    async with seated(tmp_path, Sketch("E.PQ\n..R.")) as (user, _):
        assert "If all 3 attack: p q r" in panel(user, "sidebar")


def test_the_marked_enemy_is_offered_before_a_softer_one():
    game = Sketch("S.Q.E..P.S", mission=FLEE, P={"cost": 11, "dodge": 3})
    assert plans_for(game.view, "moving")[0].attack.defender == game["P"].id


async def test_a_fight_that_would_cost_more_than_it_earns_is_not_the_first_offer(tmp_path):
    sketch = Sketch("..EP", P=having("Hits Back", dodge=9))
    assert plans_for(sketch.view, "moving")[0].attack.kind == "throw"
    async with seated(tmp_path, sketch.stay()) as (user, table):
        assert panel(user, "prompt").startswith("E: finish?")
        await user.press("enter")
        assert table.commands == [do.Pass()]


@pytest.mark.parametrize("mission", MISSIONS, ids=lambda mission: mission.id)
def test_every_plan_of_a_mission_is_legal(mission):
    table, purposes = table_for(mission), 0
    while isinstance(pending := table.pending, Decision):
        if pending.question == "moving" and pending.seat == 0:
            for plan in plans_for(table.seat(0).update().view, "moving"):
                purposes += bool(plan.purpose)
                state = GAME.decide(table.timeline.state, plan.commands[0], RandomDice(Random(0))).state
                assert set(plan.commands[1:]) <= set(GAME.legal(GAME.view(state, 0)))
        play_one(table)
    assert purposes


async def test_the_briefing_stays_up_through_the_set_up(tmp_path):
    table = table_for(MISSIONS[0])
    while table.pending.seat:
        play_one(table)
    async with at_table(tmp_path, table) as user:
        assert panel(user, "story") == f"{MISSIONS[0].title}. {MISSIONS[0].briefing}"
        await user.press("o")
        assert "Take-outs score 25%" in " ".join((await user.sees()).split())


def test_each_briefing_fits_the_three_rows_of_the_smallest_window():
    for mission in MISSIONS:
        assert len(paragraphs([f"{mission.title}. {mission.briefing}"], 78)) <= 3, mission.id
