"""Each player's chance of winning a game of Streetwar."""

from math import sqrt
from typing import NamedTuple

from turfwar_rules.bots.judgement import Judgement
from turfwar_rules.bots.streetwar.judge import Judge
from turfwar_rules.bots.streetwar.prospects import Holding, best_combo, hand_points, live_with, prospects
from turfwar_rules.streetwar.cards import FULL_HAND
from turfwar_rules.streetwar.state import View

POINTS_A_TURN = 6.5
"""For each point of the deck's mean value."""
LEAST_A_TURN = 8
"""What gold brings in, whatever the cards are worth."""


class Position(NamedTuple):
    """One seat. Each number is divided by how far the scores can still move apart."""

    score: float
    turn_to_come: float
    """It has yet to begin its turn of this round."""
    later_in_order: float
    """How many play before it in the rounds after this one."""
    cards_to_play: float
    combo_to_score: float
    """It is playing, and has not scored this turn's combo."""
    city_now: float
    """What the city offers it in the turn that it is playing."""
    city_next: float
    """What the city offers it as the next to play."""
    known_hand: float
    """1 for the viewer, if its hand may still be played."""
    combo_in_hand: float
    cash_in_hand: float
    draws_in_hand: float
    exxta_in_hand: float
    pairs_in_hand: float


def features(view: View) -> list[Position | None]:
    scene = view.scene
    setup, order, turn = scene.setup, scene.playing, scene.turn
    playing = order.index(turn.seat) if scene.round and turn.seat in order else -1
    pace = max(LEAST_A_TURN, POINTS_A_TURN * sum(card.value for card in setup.cards) / len(setup.cards))
    rounds_left = 0 if scene.last_round else max(0.0, (setup.target - max(scene.scores)) / pace - 0.3)
    in_hand = view.hand_sizes[turn.seat] / FULL_HAND
    this_turn = in_hand * (0.15 if turn.combo_burnt else 1) if playing >= 0 else 0
    turns_left = rounds_left + (len(order) - 1 - playing + this_turn) / len(order)
    scale = 1 / sqrt(turns_left + 0.01)
    found = prospects(scene)
    before = order[playing]
    offer = Judge(View(scene, before, view.hand, view.hand_sizes)).threat(scene, found) / pace
    rows: list[Position | None] = [None] * setup.seats
    for place, seat in enumerate(order):
        plays_again = place > playing or not scene.last_round
        may_score = place == playing and not turn.combo_burnt
        is_next = place == (playing + 1) % len(order) and plays_again
        known = seat == view.viewer and (plays_again or place == playing)
        hand = Holding.of(setup, view.hand if known else ())
        combo = best_combo(found if may_score or is_next else (), hand)[0] if plays_again or may_score else 0
        row = Position(
            score=scene.scores[seat] / pace,
            turn_to_come=place > playing,
            later_in_order=place * min(1, rounds_left),
            cards_to_play=in_hand if place == playing else 0,
            combo_to_score=in_hand if may_score else 0,
            city_now=offer if may_score and not known else 0,
            city_next=offer * (1 - this_turn) if is_next else 0,
            known_hand=known,
            combo_in_hand=combo / pace if known else 0,
            cash_in_hand=hand_points(hand, live_with(scene, "hand").bit_count(), setup.limited) / pace,
            draws_in_hand=hand.draws,
            exxta_in_hand=hand.exxta,
            pairs_in_hand=hand.pairs,
        )
        rows[seat] = Position._make([number * scale for number in row])
    return rows


JUDGEMENT = Judgement(__package__, Position._fields, features, lambda view: view.scene.pending)
