"""Tries the best plans against many deals of the hidden cards: the reply to each, and the turn after that."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from turfwar_rules.bots.streetwar.judge import Judge, Line
from turfwar_rules.bots.streetwar.prospects import Holding, best_combo, hand_points, live_with
from turfwar_rules.streetwar.cards import FULL_HAND
from turfwar_rules.streetwar.secrecy import sample
from turfwar_rules.streetwar.state import View

CONTENDERS = 24
DEALS_A_HEAT = 24
MOST_HEATS = 6
SURVIVAL = 0.4
"""Roughly the share of what is left in the city that is still there, and usable, a turn later."""
LATER = 0.9
"""What a point next turn is worth now."""


class Deal:
    """One guess at the hidden cards."""

    def __init__(self, view: View, rival: int, rng: Random) -> None:
        state, setup = sample(view, rng), view.scene.setup
        deck = rng.sample(state.deck, min(len(state.deck), 3 * FULL_HAND))
        self.setup, self.refill, self.spare = setup, deck[:FULL_HAND], deck[FULL_HAND:]
        self.reply = self._with_draws(state.hands[rival], self.spare[::2])
        self._mine: dict[tuple[int, ...], Holding] = {}

    def _with_draws(self, hand: Sequence[int], deck: list[int]) -> Holding:
        """A hand with what its blue cards would bring: the first draws one, as the hand is full."""
        draws = sum([self.setup.cards[card].effect == "draw" for card in hand])
        return Holding.of(self.setup, (*hand, *deck[: draws + (draws > 0)]))

    def next_hand(self, kept: tuple[int, ...]) -> Holding:
        if kept not in self._mine:
            self._mine[kept] = self._with_draws((*kept, *self.refill)[:FULL_HAND], self.spare[1::2])
        return self._mine[kept]


def _margins(line: Line, judge: Judge, deals: list[Deal]) -> list[float]:
    """For each deal: this turn's points, less the reply's, plus the next turn's."""
    scene = line.state.scene
    limited, golds = scene.setup.limited, live_with(scene, "hand").bit_count()
    caution, later = judge.fear(scene), LATER * judge.another_turn(scene)
    margins = []
    for deal in deals:
        combo, colour = best_combo(line.prospects, deal.reply)
        margin = line.gain - caution * (combo + hand_points(deal.reply, golds, limited))
        if later:
            hand = deal.next_hand(line.hand)
            left = [prospect for prospect in line.prospects if prospect.colour != colour]
            combos = (1 - SURVIVAL) * best_combo((), hand)[0] + SURVIVAL * best_combo(left, hand)[0]
            gold = (hand_points(hand, 0, limited) + hand_points(hand, 1, limited)) / 2
            margin += later * (combos + gold)
        margins.append(margin)
    return margins


def best_plan(view: View, judge: Judge, lines: list[Line], rng: Random) -> Line:
    """Runs heats, dropping the plans that are clearly behind, until those left agree on the next command."""
    field: list[tuple[Line, list[float]]] = [(line, []) for line in lines[:CONTENDERS]]
    for _ in range(MOST_HEATS):
        if len({line.commands[:1] for line, _ in field}) == 1:
            break
        deals = [Deal(view, judge.rival, rng) for _ in range(DEALS_A_HEAT)]
        for line, margins in field:
            # The rule of thumb knows things that the deals miss, so each has half a say.
            margins += [(margin + line.worth) / 2 for margin in _margins(line, judge, deals)]
        field.sort(key=lambda entry: -sum(entry[1]))
        field = [entry for entry in field if _is_close(field[0][1], entry[1])]
    return field[0][0]


def _is_close(leader: list[float], other: list[float]) -> bool:
    gaps = [ahead - behind for ahead, behind in zip(leader, other, strict=True)]
    mean = fmean(gaps)
    variance = fmean([(gap - mean) ** 2 for gap in gaps])
    return mean**2 <= 2 * variance / len(gaps)
