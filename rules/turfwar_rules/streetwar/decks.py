"""The built-in decks, and the head start that evens out the seats with each."""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from turfwar_rules.core.files import load_folder
from turfwar_rules.streetwar.cards import Card

CLASSIC = "classic"
"""The default deck, and the one that packs change."""

_LARGEST_SHARE = 4
"""A head start is at most a quarter of the target, so that a very short game is still a game."""


class Deck(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    about: str
    head_starts: tuple[tuple[int, ...], ...]
    cards: tuple[Card, ...]


@cache
def decks() -> dict[str, Deck]:
    return {deck.id: deck for deck in load_folder("turfwar_rules.streetwar", "decks", Deck)}


def head_start(deck: Deck, cards: Sequence[Card], seats: int, target: int) -> tuple[int, ...]:
    """Each player's points, in turn order. They scale with the values of a deck that a pack has changed."""
    scale = _mean_value(cards) / _mean_value(deck.cards)
    usual = next(points for points in deck.head_starts if len(points) == seats)
    return tuple(min(round(points * scale), target // _LARGEST_SHARE) for points in usual)


def _mean_value(cards: Sequence[Card]) -> float:
    return sum(card.value for card in cards) / max(1, len(cards))
