from random import Random

import pytest

from tests.rules.analysis.coach.test_trials import last_blow
from tests.rules.mean.sketch import Sketch
from tests.rules.streetwar.city import Play as City
from turfwar_rules import bots
from turfwar_rules.analysis.coach.hints import hint
from turfwar_rules.wild.odds import wound_chance

VIEWS = {
    "wild": last_blow().view,
    "mean": Sketch("A...P", A="boss", P="wounds=2", turns=1).view,
    "streetwar": City(". . . . . t5 t6 t7", "p1", scores=(70, 80)).view,
}


@pytest.mark.parametrize("game", VIEWS)
def test_a_hint_is_what_expert_does_and_is_worth_more_than_doing_nothing(game):
    found = hint(game, VIEWS[game], 3)
    assert found.advice.commands[0] == bots.bot(game, "expert")(VIEWS[game], Random(3))
    assert found.chance > found.idle


def test_its_chance_is_that_of_the_blow_which_wins_the_game():
    found = hint("wild", VIEWS["wild"], 0)
    assert found.advice.reason.startswith("Walk and fight P: 70%")
    assert (found.chance, found.idle) == (pytest.approx(wound_chance(3), abs=0.06), 0)


def test_nothing_is_said_of_idling_where_there_is_no_such_choice():
    assert hint("mean", Sketch("AB..P", B="actions=1", turns=1).view, 0).idle is None
