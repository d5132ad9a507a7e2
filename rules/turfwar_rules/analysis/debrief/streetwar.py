"""The luck of a game of Streetwar: what the cards drawn were worth to the hand that they joined."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean, pvariance
from typing import NamedTuple

from turfwar_rules.analysis.debrief.luck import Luck, by_seat
from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.cards import FULL_HAND, SMALLEST_COMBO, Card, Colour
from turfwar_rules.streetwar.city import blocks_of
from turfwar_rules.streetwar.evolve import evolve
from turfwar_rules.streetwar.odds import at_least
from turfwar_rules.streetwar.state import Setup, initial


class Draw(NamedTuple):
    seat: int
    cards: list[Card]
    deck: list[Card]
    """What they were drawn from."""
    hand: list[Card]
    """What they joined."""
    city: list[Card]
    """The live cards."""


class Streak(NamedTuple):
    chance: float
    """Of drawing so many of the colour, or more."""
    cards: int
    colour: Colour
    draw: Draw


def draws(setup: Setup, events: Sequence[ev.Event]) -> list[Draw]:
    """The draws that mattered: not a hand that was changed, nor a refill after its player's last turn."""

    def cards(numbers: Sequence[int]) -> list[Card]:
        return [setup.cards[number] for number in numbers]

    found: list[Draw] = []
    state = initial(setup)
    for event in events:
        if isinstance(event, ev.Drew) and not (event.occasion == "refill" and state.scene.last_round):
            city = [state.scene.card_on(block) for block in blocks_of(state.scene.live)]
            hand = cards(state.hands[event.seat])
            found.append(Draw(event.seat, cards(event.cards), cards(state.deck), hand, city))
        elif isinstance(event, ev.Mulliganed):
            found = [draw for draw in found if draw.seat != event.seat]
        state = evolve(state, event)
    return found


def promise(hand: Sequence[Card], city: Sequence[Card]) -> int:
    """What a hand could score in a turn, if every card found a good block: one combo, and its cash."""
    combos = [0]
    for colour in dict.fromkeys(card.colour for card in hand):
        # Only so many of the city's cards can be counted on to lie together.
        lying = sorted(card.value for card in city if card.colour == colour)[1 - SMALLEST_COMBO :]
        values = [*lying, *(card.value for card in hand if card.colour == colour)]
        if len(values) >= SMALLEST_COMBO:
            combos.append(sum(values))
    doubled = any(card.effect == "double" for card in (*hand, *city))
    cash = sum(FULL_HAND - played for played in range(sum(card.effect == "hand" for card in hand)))
    return max(combos) * (2 if doubled else 1) + cash


def luck(found: Sequence[Draw], seats: int) -> list[Luck]:
    """In points: what each card added to its hand's promise, against the others that could have come."""

    def trials() -> Iterator[tuple[int, Luck]]:
        for draw in found:
            hand, deck = list(draw.hand), list(draw.deck)
            for drawn in draw.cards:
                before = promise(hand, draw.city)
                gains = [promise([*hand, card], draw.city) - before for card in deck]
                yield draw.seat, Luck(1, gains[deck.index(drawn)], fmean(gains), pvariance(gains))
                hand.append(drawn)
                deck.remove(drawn)

    return by_seat(trials(), seats)


def rarest_streak(found: Sequence[Draw]) -> Streak:
    def streaks(draw: Draw) -> Iterator[Streak]:
        for colour, count in Counter(card.colour for card in draw.cards).items():
            there = sum(card.colour == colour for card in draw.deck)
            yield Streak(at_least(count, there, len(draw.deck), len(draw.cards)), count, colour, draw)

    every = [streak for draw in found for streak in streaks(draw)]
    return min(every, key=lambda streak: (streak.cards == 1, streak.chance))
