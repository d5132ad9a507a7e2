from random import Random

import pytest
from msgspec.structs import replace

from tests.rules.bots.advising import explaining, plan_of
from tests.rules.wild.sketch import Sketch, event
from tests.rules.wild.test_missions import FLEE, HOLD, KEEP, TAG
from turfwar_rules.bots.arena import play_out
from turfwar_rules.bots.wild.advice import explain
from turfwar_rules.bots.wild.policy import normal
from turfwar_rules.bots.wild.search import hard
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.text import MAX_NAME
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild.cards import EventCard
from turfwar_rules.wild.game import GAME


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (Sketch("E....P"), "Run and fight P: 45% to take them out before they act."),
        (Sketch(".EPF", P={"wounds": 2}).stay(), "Fight P: 55% to wound, with +1 support."),
        (Sketch("E.P", E={"throw": 3}, P={"wounds": 2}), "Stay and throw at P: 70% to wound."),
        (Sketch("E..............P"), "Run: nobody is in reach yet, so take up a better position."),
        (
            Sketch("S.E..........................S.P"),
            "Walk to the subway station: ride in safety, and act on getting off.",
        ),
        (
            Sketch(".EP", held={0: event(fx.Edge("fight", 3), "before-dice")}).stay().fight("P"),
            "Play Card: the chance of a wound goes from 45% to 70%.",
        ),
    ],
)
def test_advice_says_what_to_do_and_why(game, reason):
    assert explain(game.view, plan_of("wild", hard, game.view, Random(0))) == reason


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (Sketch("=...E............P", mission=KEEP), "Run and pick up the loot."),
        (Sketch("=...E............P", mission=HOLD), "Run: help to hold the centre."),
        (Sketch("=......E............P", mission=HOLD), "Run: make for the centre."),
        (Sketch("#..E............P", mission=TAG), "Walk and finish beside the wall, to tag it."),
        (Sketch("S.E........P.S", "P", mission=FLEE), "Walk and get away, for 50 points."),
    ],
)
def test_advice_speaks_of_the_mission(game, reason):
    assert explain(game.view, plan_of("wild", hard, game.view, Random(0))) == reason


def test_advice_fits_a_line_with_every_event_and_the_longest_names():
    events = [card for card in GAME.kit().cards if isinstance(card, EventCard)]
    questions = set()
    advised = explaining("wild", normal, explain, questions)

    def lengthened(card):
        return card.name.ljust(MAX_NAME, "w")

    for seed in range(3):
        setup = make_setup(GAME, 2, options={"points": 150})
        crews = [
            replace(
                crew,
                cards=tuple(replace(card, figure_name=lengthened(card)) for card in crew.cards),
                events=tuple(replace(card, name=lengthened(card)) for card in events[2 * seed + seat :: 6]),
            )
            for seat, crew in enumerate(setup.crews)
        ]
        play_out(GAME, replace(setup, crews=tuple(crews)), [advised] * 2, seed)
    assert questions >= {"setup", "events", "windows", "activating", "hiding", "moving", "attacking"}
