"""A game's cards, whatever their kinds."""

from collections.abc import Callable, Sequence
from typing import Any

from turfwar_rules.core.text import fold

Cards = Sequence[Any]
CardsOf = Callable[[str], Cards]
"""A game's cards, by its id."""


def by_name(cards: Cards) -> dict[str, Any]:
    """Cards under their folded names."""
    return {fold(card.name): card for card in cards}
