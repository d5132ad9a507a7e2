"""What Wild's `expert` sees that the other levels do not. The positions that all must solve are elsewhere."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.rules.wild.sketch import Sketch, event, mission
from tests.rules.wild.test_missions import HOLD
from turfwar_rules.bots import bot
from turfwar_rules.bots.arena import play_out
from turfwar_rules.bots.wild.expert import level, prospects, trial
from turfwar_rules.bots.wild.expert.instinct import Instinct
from turfwar_rules.bots.wild.expert.level import expert, expert_plan
from turfwar_rules.bots.wild.policy import normal
from turfwar_rules.bots.wild.search import hard
from turfwar_rules.content.library import make_setup
from turfwar_rules.street.missions.parts import Hold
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


def test_its_plan_for_a_move_says_how_it_means_to_finish():
    game = Sketch("E....P", E={"fight": 4})
    assert expert_plan(game.view, Random(0)) == (do.Move(game.cell(4)), do.Fight(game["P"].id))


def test_its_prospects_rise_with_the_score_and_with_its_numbers():
    def chance(drawing, scores):
        scene = replace(Sketch(drawing).scene, scores=scores)
        return prospects.chance(scene, 0, Instinct(scene))

    assert chance("EF........PQ", (0, 0)) == pytest.approx(0.5, abs=0.05)
    assert chance("EF........PQ", (0, 20)) < 0.45 < 0.55 < chance("EFG.......PQ", (0, 0))


def test_it_keeps_a_healing_event_until_somebody_is_hurt():
    cards = [event(fx.Heal(2), "draw", name="Plaster"), event(fx.Hazard(9), "draw", name="Van")]
    assert choice(expert, Sketch("EF......PQ", None, stash={0: cards}, turns=2)) == do.AddEvent("Van")


@pytest.mark.parametrize("name", [each.id for each in GAME.kit().missions])
def test_it_plays_every_mission_legally_and_repeats(name, monkeypatch):
    monkeypatch.setattr(trial, "TERMS", trial.TERMS._replace(budget=4, lap=2))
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
