from itertools import combinations

import pytest

from tests.rules.streetwar.city import CARD, CARDS
from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.odds import at_least
from turfwar_rules.streetwar.state import Setup
from turfwar_tui.drawing.lines import Span, plain
from turfwar_tui.games.streetwar.review import review


@pytest.mark.parametrize("need", range(6))
def test_the_chance_of_a_draw_agrees_with_enumeration(need):
    hands = list(combinations([1] * 3 + [0] * 6, 4))
    assert at_least(need, 3, 9, 4) == pytest.approx(sum(sum(hand) >= need for hand in hands) / len(hands))


def test_the_review_finds_the_best_combo_the_rarest_draw_and_the_luck():
    def cards(names):
        return tuple(CARD[name] for name in names.split())

    events = [
        ev.Drew(0, "deal", 5, cards("g1 x1 r1 b1 p1")),
        ev.Drew(1, "deal", 5, cards("t1 t2 t3 b2 p2")),
        ev.ComboBurnt(1, cards("t1 t2 t3"), (0, 1, 2), 3, 12),
        ev.ComboBurnt(0, cards("r1 r2 r7"), (5, 6, 7), None, 10),
    ]
    found = review(Setup(CARDS, 2), events, [Span("Ann"), Span("Bo")])
    assert [plain(line) for _, line in found.highlights] == [
        "Bo burnt TEAL 1+2+3 x2 for 12.",
        "Bo drew 3 TEAL in 5 cards. That many of that colour: 2%.",
    ]
    assert found.luck == [(2, pytest.approx(5 * 13 / 48)), (0, pytest.approx(5 * 11 / 43))]
