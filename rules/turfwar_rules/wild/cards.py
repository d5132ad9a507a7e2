"""The cards, as they are written in TOML and embedded in a saved game."""

from typing import Annotated, Any

from msgspec import Meta, Struct, to_builtins

from turfwar_rules.core.text import Name
from turfwar_rules.wild.effects import Effect, Window
from turfwar_rules.wild.traits import Traits, named

Cost = Annotated[int, Meta(ge=1, le=500)]
Skill = Annotated[int, Meta(ge=0, le=10)]
Flavour = Annotated[str, Meta(max_length=120)]


class FigureCard(Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind"):
    name: Name
    faction: Name
    cost: Cost
    move: Annotated[int, Meta(ge=1, le=12)]
    fight: Skill
    throw: Skill
    dodge: Skill
    wounds: Annotated[int, Meta(ge=1, le=6)]
    figures: Annotated[int, Meta(ge=1, le=10)] = 1
    figure_name: Name | None = None
    """What one of its figures is called, if not by the card's name."""
    flavour: Flavour = ""
    traits: Traits = ()
    """Each of its figures has them all."""


class Personality(FigureCard, frozen=True, tag="personality"):
    """Someone with a name."""


class Character(FigureCard, frozen=True, tag="character"):
    """The rank and file."""


class EventCard(Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind", tag="event"):
    name: Name
    cost: Cost
    effect: Effect
    windows: tuple[Window, ...] = ()
    """When it may be played. With none, it is played the moment that it is drawn."""
    flavour: Flavour = ""

    def __post_init__(self) -> None:
        if not set(self.windows or ("draw",)) <= set(self.effect.windows):
            raise ValueError(f"this effect needs its windows to be from: {', '.join(self.effect.windows)}")

    @property
    def immediate(self) -> bool:
        return not self.windows


Card = Personality | Character | EventCard


def with_traits_spelt_out(table: dict[str, Any]) -> dict[str, Any]:
    """A card as written, with the traits that it names looked up. Raises ValueError for a strange name."""
    traits = table.get("traits")
    if not isinstance(traits, list | tuple):
        return table
    return table | {
        "traits": [to_builtins(named(item)) if isinstance(item, str) else item for item in traits]
    }
