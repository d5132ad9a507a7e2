"""Mean Streets traits, as a pack gives them. Ranks and weapons are printed, and stay as they are."""

from typing import Any, get_args

import msgspec

from turfwar_rules.content.parts.cards import Cards
from turfwar_rules.content.parts.tables import Table, read_table
from turfwar_rules.mean.cards import Weapon, ranks, weapons
from turfwar_rules.mean.traits import RANKS, TraitCard

_FIXED = "the ranks and weapons cannot be changed, only the traits"


def read_card(table: Table, old: Any = None) -> TraitCard:
    """Whatever is left out comes from the trait that it overrides."""
    if (old and not isinstance(old, TraitCard)) or str(table.get("kind")).lower() in ("rank", "weapon"):
        raise ValueError(_FIXED)
    card: TraitCard = read_table((msgspec.to_builtins(old) or {}) | table, TraitCard)
    return card


def check_cards(cards: Cards) -> None:
    if len(ranks(cards)) < len(RANKS) or len(weapons(cards)) < len(get_args(Weapon)):
        raise ValueError(_FIXED)
