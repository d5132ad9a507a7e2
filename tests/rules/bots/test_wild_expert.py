"""What Wild's `expert` sees that the other levels do not. The positions that all must solve are elsewhere."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.rules.wild.sketch import Sketch, event, mission
from tests.rules.wild.test_missions import HOLD
from tests.rules.wild.test_traits import having
from turfwar_rules.bots import bot
from turfwar_rules.bots.arena import play_out
from turfwar_rules.bots.wild import expert as level
from turfwar_rules.bots.wild.expert import expert
from turfwar_rules.bots.wild.glance import glance, standing
from turfwar_rules.bots.wild.plans import Planner
from turfwar_rules.bots.wild.policy import normal
from turfwar_rules.bots.wild.search import hard
from turfwar_rules.bots.wild.skills import skills
from turfwar_rules.content.library import make_setup
from turfwar_rules.street.missions.parts import Hold
from turfwar_rules.wild import combat
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild.game import GAME


def choice(player, game):
    return player(game.view, Random(0))


def test_on_the_last_move_it_takes_the_one_chance_that_wins():
    game = Sketch("F.......R\n.........\nPEQ......", "P", turns=1, P={"cost": 9}, Q={"cost": 11, "dodge": 4})
    game.stay().decline().stay()
    game.state = replace(game.state, scene=replace(game.scene, deck=(), scores=(0, 10)))
    assert (choice(hard, game), choice(expert, game)) == (do.Fight(game["P"].id), do.Fight(game["Q"].id))


def test_it_adds_the_event_that_keeps_the_enemy_from_the_prize():
    cards = [
        event(fx.Hazard(-10), name="Pebble"),
        event(fx.Mood("move", -3, "enemy"), name="Rain"),
    ]
    prize = mission(Hold(at=("centre",), points=30))
    game = Sketch("E...=......P", None, mission=prize, turns=1, stash={0: cards}, P={"move": 4, "dodge": 9})
    assert (choice(normal, game), choice(expert, game)) == (do.AddEvent("Pebble"), do.AddEvent("Rain"))


def test_it_stops_an_enemy_that_is_about_to_take_the_prize():
    game = Sketch("E..........=..P", "P", mission=HOLD, turns=1, held={0: event(fx.Stun(), "act")})
    assert (choice(normal, game), choice(expert, game)) == (do.Pass(), do.PlayEvent(game["P"].id))


def test_a_glance_weighs_a_hit_and_a_miss_by_their_exact_odds():
    game = Sketch(".EP", E={"fight": 2}).stay()
    [plan] = Planner(game.scene).attacks()
    chance, missed = combat.chance(plan.attack), replace(game.scene, activation=None, pending=None)
    won = standing(game.fight("P", 9, 1).scene, 0)
    assert won > 1
    assert glance(Sketch(".EP", E={"fight": 2}).stay().scene, plan) == pytest.approx(
        chance * won + (1 - chance) * standing(missed, 0)
    )


@pytest.mark.parametrize(
    ("trait", "came_from", "expected"),
    [
        ("Stage Dive", "street", (0, 2, 0, 1)),
        ("Lurker", "street", (0, 0, 0, 1)),
        ("Lurker", "hidden", (3, 3, 3, 1)),
        ("Backup", "street", (0, 0, 0, 3)),
    ],
)
def test_rough_skills_count_the_traits_that_need_nobody_else(trait, came_from, expected):
    assert skills(Sketch("E...P", E=having(trait))["E"], came_from) == expected


@pytest.mark.parametrize("name", [each.id for each in GAME.kit().missions])
def test_it_plays_every_mission_legally_and_repeats(name, monkeypatch):
    monkeypatch.setattr(level, "TERMS", level.TERMS._replace(budget=4, lap=2))
    monkeypatch.setattr(level, "FIELD", 2)
    seats = next(each.seats[0] for each in GAME.kit().missions if each.id == name)
    setup, asked = make_setup(GAME, seats, options={"mission": name, "turns": 2}), []

    def checked(view, rng):
        command = expert(view, Random(len(asked)))
        assert command in GAME.legal(view)
        asked.append((view, command))
        return command

    play_out(GAME, setup, [checked, *[bot("wild", "normal")] * (seats - 1)], 3)
    number = max(number for number, (view, _) in enumerate(asked) if view.scene.pending.question == "moving")
    assert expert(asked[number][0], Random(number)) == asked[number][1]
