from random import Random

import pytest
from msgspec.structs import replace

from tests.rules.bots.advising import following
from tests.rules.wild.sketch import Sketch, event
from turfwar_rules.bots.arena import play_out
from turfwar_rules.bots.wild import search
from turfwar_rules.bots.wild.advice import advise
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
    assert advise(game.view, Random(0)).reason == reason


def test_advice_is_what_hard_does_and_fits_a_line_with_every_event_and_the_longest_names(monkeypatch):
    monkeypatch.setattr(search, "TERMS", search.TERMS._replace(budget=1, lap=2))
    monkeypatch.setattr(search, "FIELD", 4)
    events = [card for card in GAME.kit().cards if isinstance(card, EventCard)]
    questions = set()
    advised = following(advise, hard, questions)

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
