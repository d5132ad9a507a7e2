"""Traits, all of them house rules: a name and a price for one of a small set of typed powers."""

from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from turfwar_rules.core.errors import suggestion
from turfwar_rules.core.files import load_data
from turfwar_rules.core.text import Name, counted, fold
from turfwar_rules.wild.effects import Amount, Shift

MAX_TRAITS = 8

Inches = Annotated[int, Meta(ge=1, le=12)]
Occasion = Literal["charging", "emerging", "alone", "hurt"]

ALONE_BEYOND = 3
"""A figure is alone with no friend within this many inches."""

_OCCASIONS: dict[Occasion, str] = {
    "charging": "after a run",
    "emerging": "as it comes out of hiding or off a ride",
    "alone": f'with no friend within {ALONE_BEYOND}"',
    "hurt": "while it is wounded",
}


class _Power(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Knack(_Power, frozen=True, tag="knack"):
    """A modifier that has to be earned. A negative one makes a scar."""

    roll: Literal["fight", "throw", "attack"]
    amount: Shift
    when: Occasion

    def suits(self, kind: str) -> bool:
        return self.roll in (kind, "attack")

    def describe(self) -> str:
        return f"{self.amount:+} to {self.roll} {_OCCASIONS[self.when]}."


class Backup(_Power, frozen=True, tag="backup"):
    amount: Amount = 1

    def describe(self) -> str:
        return f"Each friend who supports its fight adds {self.amount} more."


class Rally(_Power, frozen=True, tag="rally"):
    amount: Amount
    inches: Inches

    def describe(self) -> str:
        return f'Friends within {self.inches}" of it have +{self.amount} to attack.'


class Guard(_Power, frozen=True, tag="guard"):
    amount: Amount

    def describe(self) -> str:
        return f"Friends touching it have +{self.amount} to dodge."


class Shove(_Power, frozen=True, tag="shove"):
    inches: Inches
    pinned: Amount
    """Added to the fight when the defender has nowhere to go."""

    def describe(self) -> str:
        cells = counted(self.inches, "cell")
        return f"Its fights push the enemy back {cells}, or have +{self.pinned} if there is no room."


class Counter(_Power, frozen=True, tag="counter"):
    margin: Amount

    def describe(self) -> str:
        return f"Whoever fights it and loses by {self.margin} or more takes a wound."


class FollowUp(_Power, frozen=True, tag="follow-up"):
    def describe(self) -> str:
        return "When its fight takes someone out, it may fight once more."


class LongThrow(_Power, frozen=True, tag="long-throw"):
    inches: Inches

    def describe(self) -> str:
        return f'Its throws carry {self.inches}" further.'


class PointBlank(_Power, frozen=True, tag="point-blank"):
    def describe(self) -> str:
        return "It may throw while touching an enemy."


class Scatter(_Power, frozen=True, tag="scatter"):
    on: Amount
    """The face of the d10 from which a miss strays."""

    def describe(self) -> str:
        return f"Its missed throws stray on {self.on} or more, and only at enemies."


class Shroud(_Power, frozen=True, tag="shroud"):
    inches: Inches

    def describe(self) -> str:
        return f'Nobody can throw at it from further than {self.inches}".'


class Vanish(_Power, frozen=True, tag="vanish"):
    def describe(self) -> str:
        return "It may hide after attacking."


class Block(_Power, frozen=True, tag="block"):
    def describe(self) -> str:
        return "Enemies must stop on touching it, and cannot run from it."


class Cross(_Power, frozen=True, tag="cross"):
    over: Literal["obstacles", "enemies"]

    def describe(self) -> str:
        if self.over == "obstacles":
            return "It moves over cars and other low obstacles."
        return "It moves through enemies, and none can stop it."


class Transfer(_Power, frozen=True, tag="transfer"):
    def describe(self) -> str:
        return "After a ride it may get off at a stop of either kind."


class Mend(_Power, frozen=True, tag="mend"):
    amount: Amount = 1

    def describe(self) -> str:
        return f"If it neither attacks nor hides, a friend touching it heals {counted(self.amount, 'wound')}."


Power = (
    Knack | Backup | Rally | Guard | Shove | Counter | FollowUp | LongThrow | PointBlank | Scatter | Shroud
    | Vanish | Block | Cross | Transfer | Mend
)  # fmt: skip


class Trait(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    cost: Annotated[int, Meta(ge=-50, le=50)]
    """What it adds to the price of one figure. A card's cost already covers the traits printed on it."""
    power: Power

    @property
    def text(self) -> str:
        return self.power.describe()


Traits = Annotated[tuple[Trait, ...], Meta(max_length=MAX_TRAITS)]


@cache
def built_in() -> tuple[Trait, ...]:
    return load_data("turfwar_rules.wild", "traits.toml", dict[str, tuple[Trait, ...]])["traits"]


def named(name: str) -> Trait:
    """A built-in trait. Raises ValueError if there is none of that name."""
    for trait in built_in():
        if fold(trait.name) == fold(name):
            return trait
    names = [trait.name for trait in built_in()]
    raise ValueError(f'There is no trait named "{name}".{suggestion(name, names)}')
