"""The results table, and previews against the referee's own dice."""

from collections import Counter
from itertools import product

import pytest
from msgspec.structs import astuple

from tests.rules.mean.sketch import Sketch
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.cards import ranks
from turfwar_rules.mean.game import GAME
from turfwar_rules.mean.movement import Surroundings, chance_to_leave
from turfwar_rules.mean.odds import melee_odds, odds, result

RANKS = {card.name: card for card in ranks(GAME.kit().cards)}
ROLLS = list(product(range(1, 7), repeat=2))


def in_36(chances):
    """Ties, then each side's wins by beating, doubling and tripling."""
    shares = (chances.tie, *astuple(chances.attacker_wins), *astuple(chances.defender_wins))
    return tuple(round(36 * share, 9) for share in shares)


def test_the_printed_numbers_of_each_rank():
    printed = {"Boss": (6, 2, 8, 4), "Warchief": (4, 3, 4, 2), "Punk": (2, 4, 0, 0), "Wimp": (0, 5, 0, 0)}
    assert printed == {
        name: (card.combat_rating, card.morale, card.command_in_sight, card.command_out_of_sight)
        for name, card in RANKS.items()
    }


def test_punk_against_punk():
    assert in_36(melee_odds(RANKS["Punk"], RANKS["Punk"])) == (6, 11, 4, 0, 11, 4, 0)


def test_a_punk_attacking_a_boss_wins_once_and_is_put_out_five_times():
    chances = melee_odds(RANKS["Punk"], RANKS["Boss"])
    assert (chances.attacker_wins.any, chances.defender_wins.tripled) == (1 / 36, 5 / 36)


def test_two_fresh_bosses_cannot_double():
    assert in_36(melee_odds(RANKS["Boss"], RANKS["Boss"])) == (6, 15, 0, 0, 15, 0, 0)


def test_each_modifier_goes_to_its_own_side():
    assert melee_odds(RANKS["Punk"], RANKS["Boss"], 3, -2) == odds(5, 4)


@pytest.mark.parametrize(
    ("winner", "loser", "expected"),
    [
        (4, 4, "tie"),
        (0, 0, "tie"),
        (-2, -2, "tie"),
        (7, 4, "beaten"),
        (8, 4, "doubled"),
        (11, 4, "doubled"),
        (12, 4, "tripled"),
        (1, 0, "tripled"),
        (-1, -2, "tripled"),
    ],
)
def test_the_results_table(winner, loser, expected):
    assert result(winner, loser) == expected


@pytest.mark.parametrize("risky", [True, False])
def test_the_odds_match_enumeration(risky):
    for attack, defence in product(range(-7, 11), repeat=2):
        counts = [0] * 7
        for die, against in ROLLS:
            low, high = sorted((attack + die, defence + against))
            won = attack + die == high
            margin = 3 if low <= 0 else min(3, high // low)
            counts[0 if low == high or not (won or risky) else margin + 3 * (not won)] += 1
        assert in_36(odds(attack, defence, risky)) == tuple(counts), (attack, defence)


@pytest.mark.parametrize(("drawing", "kind"), [("AfP", do.Melee), ("A....cP", do.Missile)])
def test_a_preview_is_what_the_referee_makes_of_all_36_rolls(drawing, kind):
    start = Sketch(drawing, A="armed", P="wimp wounds=1")
    counts = Counter()
    for faces in ROLLS:
        (rolled,) = Sketch(drawing, A="armed", P="wimp wounds=1").do(kind(1), *faces).told(ev.AttackRolled)
        counts[rolled.loser, rolled.result] += 1
    margins = [counts[loser, margin] for loser in (1, 0) for margin in ("beaten", "doubled", "tripled")]
    assert in_36(start.attack_on("P").odds) == (counts[None, "tie"], *margins)


def test_the_chance_to_leave_a_melee_is_what_the_referee_makes_of_all_36_rolls():
    start = Sketch(".AP", P="warchief")
    left = [Sketch(".AP", P="warchief").do(do.LeaveMelee(0), *faces).at("A") == (0, 0) for faces in ROLLS]
    assert chance_to_leave(Surroundings(start.scene, start["A"])) == sum(left) / 36 == 10 / 36
