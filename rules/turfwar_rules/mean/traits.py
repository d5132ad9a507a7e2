"""Traits, a house rule: the parts that they are made of, and what a figure's traits add up to.

Distances in a part are whole inches, as on a card.
"""

from functools import cached_property
from typing import Annotated, Literal, NamedTuple, TypeVar

from msgspec import Meta, Struct

from turfwar_rules.core.text import Name

Rank = Literal["Boss", "Warchief", "Punk", "Wimp"]
RANKS: tuple[Rank, ...] = ("Boss", "Warchief", "Punk", "Wimp")

RollKind = Literal["attack", "follow-up", "defence", "throw", "leave"]
Condition = Literal[
    "always", "charging", "unseen", "holding", "above", "on-roof", "hunted", "unaided",
    "wounded", "foe-wounded", "foe-prone", "foe-holding",
]  # fmt: skip

Amount = Annotated[int, Meta(ge=1, le=6)]
Inches = Annotated[int, Meta(ge=1, le=24)]


class _Part(Struct, frozen=True, forbid_unknown_fields=True, tag_field="does"):
    pass


class Edge(_Part, frozen=True, tag="edge"):
    """A modifier to one kind of roll, under a condition."""

    roll: RollKind
    amount: Annotated[int, Meta(ge=-6, le=6)]
    when: Condition = "always"


class Guard(_Part, frozen=True, tag="guard"):
    """While it stands, friends in contact with it defend better in melee."""

    amount: Amount


class Pin(_Part, frozen=True, tag="pin"):
    """While it stands, an enemy that it helps to outnumber fights worse still."""

    amount: Amount


class Steady(_Part, frozen=True, tag="steady"):
    """It ignores so many of the enemies that outnumber it."""

    enemies: Amount


class Shove(_Part, frozen=True, tag="shove"):
    """Any win with its own attack earns the knockback, and the loser lands prone."""


class Vault(_Part, frozen=True, tag="vault"):
    """Its moves pass over fences, low walls, cars and dumpsters."""


class Climb(_Part, frozen=True, tag="climb"):
    """A ladder takes it one action."""


class Pace(_Part, frozen=True, tag="pace"):
    run: Annotated[int, Meta(ge=6, le=18)]


class Armed(_Part, frozen=True, tag="armed"):
    """It always has something to throw."""


class Loner(_Part, frozen=True, tag="loner"):
    """The fewest actions that it has when it rolls alone."""

    actions: Annotated[int, Meta(ge=2, le=3)]


class Voice(_Part, frozen=True, tag="voice"):
    """It inspires and intimidates for one action, whatever its rank, to at least this range."""

    range: Inches


class Rally(_Part, frozen=True, tag="rally"):
    """It, and its friends within range, need less to pass a morale test."""

    range: Inches
    amount: Amount


Part = Edge | Guard | Pin | Steady | Shove | Vault | Climb | Pace | Armed | Loner | Voice | Rally
PartT = TypeVar("PartT", bound=_Part)


class TraitCard(Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind", tag="trait"):
    name: Name
    cost: Annotated[int, Meta(ge=-50, le=500)]
    """A flaw costs less than nothing."""
    text: Annotated[str, Meta(max_length=120)]
    parts: Annotated[tuple[Part, ...], Meta(min_length=1, max_length=4)]
    ranks: tuple[Rank, ...] = RANKS
    """Who may take it."""


class Named(NamedTuple):
    """What a part adds to a roll, under the name of its card."""

    name: str
    amount: int


class Traits(Struct, frozen=True, dict=True):
    """A figure's trait cards, its weapon's last. Where two give the same part, the first counts."""

    cards: tuple[TraitCard, ...] = ()

    def _first(self, kind: type[PartT]) -> tuple[str, PartT] | None:
        found = ((card.name, part) for card in self.cards for part in card.parts if isinstance(part, kind))
        return next(found, None)

    def _part(self, kind: type[PartT]) -> PartT | None:
        found = self._first(kind)
        return found[1] if found else None

    @cached_property
    def edges(self) -> dict[RollKind, list[tuple[str, Edge]]]:
        """These all count, each under the name of its card."""
        edges: dict[RollKind, list[tuple[str, Edge]]] = {}
        for card in self.cards:
            for part in card.parts:
                if isinstance(part, Edge):
                    edges.setdefault(part.roll, []).append((card.name, part))
        return edges

    @cached_property
    def guard(self) -> Named | None:
        found = self._first(Guard)
        return Named(found[0], found[1].amount) if found else None

    @cached_property
    def pin(self) -> Named | None:
        found = self._first(Pin)
        return Named(found[0], -found[1].amount) if found else None

    @cached_property
    def steady(self) -> Named | None:
        found = self._first(Steady)
        return Named(found[0], found[1].enemies) if found else None

    @cached_property
    def shove(self) -> str | None:
        found = self._first(Shove)
        return found[0] if found else None

    @cached_property
    def vaults(self) -> bool:
        return self._part(Vault) is not None

    @cached_property
    def climbs(self) -> bool:
        return self._part(Climb) is not None

    @cached_property
    def armed(self) -> bool:
        return self._part(Armed) is not None

    @cached_property
    def pace(self) -> Pace | None:
        return self._part(Pace)

    @cached_property
    def loner(self) -> Loner | None:
        return self._part(Loner)

    @cached_property
    def voice(self) -> Voice | None:
        return self._part(Voice)

    @cached_property
    def rally(self) -> Rally | None:
        return self._part(Rally)


NO_TRAITS = Traits()
