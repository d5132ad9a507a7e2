"""Ranks and weapons, as they are written in TOML and embedded in a saved game."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

Rank = Literal["Boss", "Warchief", "Punk", "Wimp"]
Weapon = Literal["Club", "Blade", "Chain", "Fists"]

Cost = Annotated[int, Meta(ge=0, le=500)]
Small = Annotated[int, Meta(ge=0, le=24)]


class RankCard(Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind", tag="rank"):
    name: Rank
    cost: Cost
    combat_rating: Small
    morale: Small
    """The lowest die that passes a morale test."""
    victory_points: Small
    command_in_sight: Small = 0
    """In inches. A rank with no command range leads nobody."""
    command_out_of_sight: Small = 0


class WeaponCard(Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind", tag="weapon"):
    name: Weapon
    cost: Cost
    ability: Annotated[str, Meta(max_length=120)]


Card = RankCard | WeaponCard


def ranks(cards: Iterable[Card]) -> list[RankCard]:
    return [card for card in cards if isinstance(card, RankCard)]


def weapons(cards: Iterable[Card]) -> list[WeaponCard]:
    return [card for card in cards if isinstance(card, WeaponCard)]
