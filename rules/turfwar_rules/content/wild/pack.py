"""Wild in the Streets cards, as a pack gives them."""

from typing import Any

import msgspec

from turfwar_rules.content.parts.cards import Cards
from turfwar_rules.content.parts.tables import Table, by_tag, read_table
from turfwar_rules.core.errors import FileError
from turfwar_rules.core.text import fold
from turfwar_rules.wild.cards import Card, EventCard, Personality, with_traits_spelt_out
from turfwar_rules.wild.effects import Effect
from turfwar_rules.wild.traits import built_in

KINDS = by_tag(Card)
EFFECTS = by_tag(Effect)


def read_card(table: Table, old: Any = None) -> Any:
    """A card from its table. Whatever is left out comes from the card that it overrides."""
    is_event = fold(str(table.get("kind"))) == "event"
    if old and ("kind" not in table or is_event == isinstance(old, EventCard)):
        table = msgspec.to_builtins(old) | table
    if isinstance(faction := table.get("faction"), str):
        table = table | {"faction": fold(faction)}
    if isinstance(trait := table.get("traits"), str):
        table = table | {"traits": [trait]}
    try:
        table = with_traits_spelt_out(table)
    except ValueError as error:
        raise FileError("", "traits", str(error)) from error
    return read_table(table, Card)


def card_table(card: Card) -> Table:
    """A card as a pack gives it. Built-in traits go by name, so that they follow any later change."""
    table: Table = {"name": card.name} | msgspec.to_builtins(card)
    if not isinstance(card, EventCard):
        table["traits"] = [
            each.name if each in built_in() else msgspec.to_builtins(each) for each in card.traits
        ]
    return {key: value for key, value in table.items() if value is not None}


def check_cards(cards: Cards) -> None:
    if not any(isinstance(card, Personality) for card in cards):
        raise ValueError("no personality would be left to lead a gang")
