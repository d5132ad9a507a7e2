"""What an event card can do: a small set of typed effects with parameters."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from turfwar_rules.core.text import counted

Stat = Literal["move", "fight", "throw", "dodge"]
Window = Literal["draw", "act", "before-dice", "after-dice"]

Shift = Annotated[int, Meta(ge=-10, le=10)]
Amount = Annotated[int, Meta(ge=1, le=10)]


class _Effect(Struct, frozen=True, forbid_unknown_fields=True):
    windows: ClassVar[tuple[Window, ...]] = ("draw",)
    """When it makes sense. Whatever can be played before a draw can also be immediate."""


class Boost(_Effect, frozen=True, tag="boost"):
    """Raises a stat of one of the player's figures, or lowers an enemy's, for the turn."""

    windows = ("draw", "act")
    stat: Stat
    amount: Shift

    def describe(self) -> str:
        who = "One of your figures" if self.amount >= 0 else "One enemy"
        return f"{who} has {self.amount:+} {self.stat.title()} this turn."


class Mood(_Effect, frozen=True, tag="mood"):
    stat: Stat
    amount: Shift
    who: Literal["own", "enemy", "all"]

    def describe(self) -> str:
        who = {"own": "Your figures have", "enemy": "Enemies have", "all": "Everyone has"}[self.who]
        return f"{who} {self.amount:+} {self.stat.title()} this turn."


class Heal(_Effect, frozen=True, tag="heal"):
    amount: Amount = 1

    def describe(self) -> str:
        return f"One of your figures heals {counted(self.amount, 'wound')}."


class Hazard(_Effect, frozen=True, tag="hazard"):
    attack: Shift

    def describe(self) -> str:
        return f"One enemy in sight must dodge an attack of d10{self.attack:+} or take a wound."


class Spur(_Effect, frozen=True):
    """An effect that gets figures to act."""

    bonus: Annotated[int, Meta(ge=0, le=10)] = 0
    """Added to their Fight and Throw for the turn."""

    def _sentence(self, text: str) -> str:
        return f"{text}, at +{self.bonus} to attack." if self.bonus else f"{text}."


class Encore(Spur, frozen=True, tag="encore"):
    def describe(self) -> str:
        return self._sentence("A figure of yours that has acted acts again")


class CutIn(Spur, frozen=True, tag="cut-in"):
    def describe(self) -> str:
        return self._sentence("One of your cards in the deck is drawn next")


class Stun(_Effect, frozen=True, tag="stun"):
    windows = ("act",)

    def describe(self) -> str:
        return "The enemy about to act loses that activation."


class Edge(_Effect, frozen=True, tag="edge"):
    windows = ("before-dice",)
    roll: Literal["fight", "throw", "dodge"]
    amount: Amount
    wounds: Annotated[int, Meta(ge=0, le=10)] = 0
    """Dealt on top of the usual one."""

    def __post_init__(self) -> None:
        if self.wounds and self.roll == "dodge":
            raise ValueError("a dodge deals no wounds")

    def describe(self) -> str:
        harder = f" If it wounds, it deals {self.wounds} more." if self.wounds else ""
        return f"Add {self.amount} to one {self.roll} roll of yours.{harder}"


class Reroll(_Effect, frozen=True, tag="reroll"):
    windows = ("after-dice",)
    whose: Literal["own", "enemy"]

    def describe(self) -> str:
        return (
            f"When the dice go against you, {'your' if self.whose == 'own' else 'their'} die is rolled again."
        )


class Shrug(_Effect, frozen=True, tag="shrug"):
    windows = ("after-dice",)

    def describe(self) -> str:
        return "An attack that would wound one of your figures misses."


class Brutal(_Effect, frozen=True, tag="brutal"):
    windows = ("after-dice",)
    amount: Amount = 1

    def describe(self) -> str:
        return f"An attack of yours that wounds deals {self.amount} more."


Effect = Boost | Mood | Heal | Hazard | Encore | CutIn | Stun | Edge | Reroll | Shrug | Brutal
