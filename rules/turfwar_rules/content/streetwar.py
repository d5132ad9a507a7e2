"""Experience: Streetwar's deck, as a pack gives it."""

from typing import Annotated, Any

import msgspec

from turfwar_rules.content.parts.game import CardPart, GameContent
from turfwar_rules.content.parts.tables import Table, read_table
from turfwar_rules.core.lenient_toml import convert_typed
from turfwar_rules.streetwar.cards import LARGEST_DECK, Card, check_deck


class _Stack(msgspec.Struct):
    copies: Annotated[int, msgspec.Meta(ge=1, le=LARGEST_DECK)]


def _read_copies(table: Table, old: Any) -> list[Card]:
    copies = convert_typed({"copies": table.pop("copies", 1)}, _Stack, "").copies
    return [read_table((msgspec.to_builtins(old) or {}) | table, Card)] * copies


CONTENT = GameContent(cards=CardPart(read=_read_copies, check=lambda cards: check_deck(tuple(cards))))
