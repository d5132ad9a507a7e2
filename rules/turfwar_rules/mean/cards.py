"""Ranks, weapons and traits, as they are written in TOML and embedded in a saved game."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from turfwar_rules.mean.traits import Rank, TraitCard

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


class WeaponCard(
    Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, tag_field="kind", tag="weapon"
):
    name: Weapon
    cost: Cost
    ability: Annotated[str, Meta(max_length=120)]
    trait: TraitCard | None = None
    """Comes free with the weapon, at a table that plays with traits."""


Card = RankCard | WeaponCard | TraitCard


def ranks(cards: Iterable[Card]) -> list[RankCard]:
    return [card for card in cards if isinstance(card, RankCard)]


def weapons(cards: Iterable[Card]) -> list[WeaponCard]:
    return [card for card in cards if isinstance(card, WeaponCard)]


def traits(cards: Iterable[Card]) -> list[TraitCard]:
    return [card for card in cards if isinstance(card, TraitCard)]
