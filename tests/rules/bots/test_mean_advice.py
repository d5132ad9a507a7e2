from random import Random

import pytest
from msgspec.structs import replace

from tests.rules.bots.advising import explaining, plan_of
from tests.rules.mean.sketch import Sketch
from turfwar_rules.bots.arena import play_out
from turfwar_rules.bots.mean.advice import explain
from turfwar_rules.bots.mean.policy import normal
from turfwar_rules.bots.mean.search import hard
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.text import MAX_NAME
from turfwar_rules.mean.game import GAME


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (Sketch("AP", A="actions=2"), "Attack P at +1: 58% to hurt, 28% to lose."),
        (Sketch("A...P", A="boss", P="wounds=2"), "Move and attack P at +1: 53% to put out, no risk."),
        (Sketch("A.c..P", A="actions=2"), "Ready, then throw at P: 42% to hurt, no risk."),
        (Sketch("AP", A="actions=1 armed", P="boss"), "Stay put: attacking risks more than it gains."),
        (Sketch("A" + "." * 40 + "P"), "Head for P: no attack is worth making yet."),
        (Sketch("*.A#P", mission="tagging"), "Move and tag the wall: it scores 3."),
        (Sketch("2.A#P1", mission="home"), "Get home: it scores 3."),
        (Sketch("A.=#P", mission="colours"), "Take the jacket: it is worth 14."),
        (
            Sketch("AP.", A="+bruiser").melee("P", 4, 3),
            "Shove P to the ground: +2 to hit, and an action to get up.",
        ),
        (Sketch("AP", A="blade").melee("P", 6, 1), "Cut P: one more wound, at no risk."),
    ],
)
def test_advice_says_what_to_do_and_why(game, reason):
    assert explain(game.view, plan_of("mean", hard, game.view, Random(0))) == reason


def test_advice_fits_a_line_with_the_longest_names():
    questions = set()
    advised = explaining("mean", normal, explain, questions)

    def lengthened(gang):
        return replace(
            gang, figures=tuple(replace(m, name=m.name.ljust(MAX_NAME, "w")) for m in gang.figures)
        )

    for seed, mission in enumerate(GAME.kit().missions):
        gangs = [lengthened(gang) for gang in GAME.kit().gangs[seed % 5 : seed % 5 + 2]]
        play_out(
            GAME,
            make_setup(GAME, 2, gangs=gangs, options={"mission": mission.id, "turns": 4}),
            [advised] * 2,
            seed,
        )
    assert questions == {"deployment", "command", "activating", "actions", "weapons", "knockback"}
