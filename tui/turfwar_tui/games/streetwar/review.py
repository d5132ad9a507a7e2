"""A finished game in figures: its best combo, its least likely draw and each player's luck."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.cards import Card, Colour
from turfwar_rules.streetwar.evolve import evolve
from turfwar_rules.streetwar.odds import at_least
from turfwar_rules.streetwar.state import Setup, initial
from turfwar_tui.drawing.lines import Line, Span, percent
from turfwar_tui.games.streetwar.faces import combo_sum
from turfwar_tui.play.review import Luck, Review

_PRIZED = ("hand", "double")
"""The effects that bring in most of a game's points."""


class Draw(NamedTuple):
    seat: int
    cards: list[Card]
    deck: list[Card]
    """What they were drawn from."""

    def streaks(self) -> Iterator[tuple[float, int, Colour]]:
        """For each colour drawn: the chance of so many of it or more, and how many."""
        for colour, count in Counter(card.colour for card in self.cards).items():
            there = sum(card.colour == colour for card in self.deck)
            yield at_least(count, there, len(self.deck), len(self.cards)), count, colour


def review(setup: Setup, events: Sequence[ev.Event], players: Sequence[Span]) -> Review:
    """`events` are those of the whole game, with nothing hidden."""
    draws, highlights = list(_draws(setup, events)), list[tuple[str, Line]]()
    if burnt := [event for event in events if isinstance(event, ev.ComboBurnt)]:
        best = max(burnt, key=lambda combo: combo.points)
        combo = combo_sum([setup.cards[card] for card in best.cards], best.exxta is not None)
        highlights.append(("Best combo", [players[best.seat], " burnt ", *combo, f" for {best.points}."]))
    (chance, count, colour), rarest = min(
        ((streak, draw) for draw in draws for streak in draw.streaks()), key=lambda pair: pair[0]
    )
    streak = Span(f"{count} {colour.upper()}", f"bold {colour}")
    odds = f" in {len(rarest.cards)} cards. That many of that colour: {percent(chance)}."
    highlights.append(("Rarest draw", [players[rarest.seat], " drew ", streak, odds]))
    actual, expected = ([0.0] * setup.seats for _ in range(2))
    for seat, cards, deck in draws:
        actual[seat] += sum(card.effect in _PRIZED for card in cards)
        expected[seat] += len(cards) * sum(card.effect in _PRIZED for card in deck) / len(deck)
    return Review(highlights, "Cash in and Exxta drawn", list(map(Luck, actual, expected)))


def _draws(setup: Setup, events: Sequence[ev.Event]) -> Iterator[Draw]:
    state, card_at = initial(setup), setup.cards.__getitem__
    for event in events:
        if isinstance(event, ev.Drew):
            yield Draw(event.seat, [*map(card_at, event.cards)], [*map(card_at, state.deck)])
        state = evolve(state, event)
