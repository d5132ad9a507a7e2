"""The cards, as they are written in TOML and embedded in a saved game."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from turfwar_rules.core.text import Name

Colour = Literal["red", "orange", "gold", "green", "teal", "blue", "violet", "pink", "white", "exxta"]
Effect = Literal["draw", "swap", "hand", "burn", "anywhere", "revive", "double", "none"]

FULL_HAND = 5
SMALLEST_COMBO = 3
SMALLEST_DECK = 44
"""What the city and four hands can hold between them, so that the deck never runs out."""
LARGEST_DECK = 120

EFFECTS: dict[Effect, str] = {
    "draw": "Draw two cards, up to a hand of five.",
    "swap": "May replace any live card, which goes to your hand.",
    "hand": "Score 1 for each card in your hand, this one too.",
    "burn": "Burn two live cards of your choice, for no points.",
    "anywhere": "Any three in the city are a combo, touching or not.",
    "revive": "Turn one burnt card face up again.",
    "double": "Doubles a combo that it touches.",
    "none": "No effect.",
}


class Card(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    colour: Colour
    effect: Effect
    value: Annotated[int, Meta(ge=0, le=20)]

    def __post_init__(self) -> None:
        if (self.colour == "exxta") != (self.effect == "double"):
            raise ValueError('the colour "exxta" and the effect "double" go only with each other')
        if self.colour == "exxta" and self.value:
            raise ValueError("an Exxta card is worth 0")

    @property
    def label(self) -> str:
        """All that matters in play: "RED 4", or "EXXTA"."""
        return "EXXTA" if self.colour == "exxta" else f"{self.colour.upper()} {self.value}"

    @property
    def footnote(self) -> str:
        """What its effect means, for the foot of a list of cards."""
        return f"{self.effect}: {EFFECTS[self.effect]}"


def check_deck(cards: Sequence[Card]) -> None:
    """Raises ValueError, with the cause, unless a game can be played and won with these cards."""
    if not SMALLEST_DECK <= len(cards) <= LARGEST_DECK:
        raise ValueError(f"a deck needs {SMALLEST_DECK} to {LARGEST_DECK} cards, and this has {len(cards)}")
    first_of: dict[Colour, Card] = {}
    for card in cards:
        first = first_of.setdefault(card.colour, card)
        if first.effect != card.effect:
            raise ValueError(
                f'a colour has one effect, but among the {card.colour} cards "{first.name}" has '
                f'{first.effect} and "{card.name}" has {card.effect}'
            )
    if all(card.effect == "burn" for card in cards):
        raise ValueError("no combo could form, because every card would burn itself")
    scoring = Counter(card.colour for card in cards if card.value)
    if max(scoring.values(), default=0) < SMALLEST_COMBO:
        raise ValueError("no combo could score: some colour needs three cards that are worth 1 or more")
