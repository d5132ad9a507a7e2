"""Wild in the Streets cards, as a pack gives them."""

from typing import Any

import msgspec

from turfwar_rules.content.parts.cards import Cards
from turfwar_rules.content.parts.tables import Table, by_tag, chosen_kind, lowered
from turfwar_rules.core.errors import FileError
from turfwar_rules.core.lenient_toml import convert_typed
from turfwar_rules.wild.cards import Card, EventCard, Personality
from turfwar_rules.wild.effects import Effect

KINDS = by_tag(Card)
EFFECTS = by_tag(Effect)


def read_card(table: Table, old: Any = None) -> Any:
    """A card from its table. Whatever is left out comes from the card that it overrides."""
    table = lowered(table)
    if old and ("kind" not in table or (table["kind"] == "event") == isinstance(old, EventCard)):
        table = msgspec.to_builtins(old) | table
    kind = chosen_kind(table, "kind", KINDS, "kind")
    if isinstance(effect := table.get("effect"), dict):
        try:
            convert_typed(effect, chosen_kind(effect, "type", EFFECTS, "type"), "")
        except FileError as error:
            raise FileError("", f"effect, {error.place}".strip(", "), error.cause) from error
    return convert_typed(table, kind, "")


def check_cards(cards: Cards) -> None:
    if not any(isinstance(card, Personality) for card in cards):
        raise ValueError("no personality would be left to lead a gang")
