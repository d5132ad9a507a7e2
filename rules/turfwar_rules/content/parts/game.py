"""What one game supplies, so that lists and packs need know nothing else about it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from turfwar_rules.content.parts.cards import Cards
from turfwar_rules.content.parts.face import Face
from turfwar_rules.content.parts.lines import Line
from turfwar_rules.content.parts.tables import Table

GangT = TypeVar("GangT")


@dataclass(frozen=True, kw_only=True)
class GangPart(Generic[GangT]):
    """The lists of one skirmish game."""

    gang_type: type[GangT]
    card_names: Callable[[GangT], Sequence[str]]
    """The name of each card that a list uses, in order, once for each use."""
    respelled: Callable[[GangT, Cards, Callable[[str], str]], GangT]
    """The list with each card name passed through a function, then spelled and placed as its card is."""
    card_face: Callable[[Any], Face]
    faces: Callable[[GangT, Cards], list[Face]]
    """A face for each entry of a list, in its order, at what the list pays for it."""
    completions: Callable[[GangT, Cards, Random], Iterator[GangT]]
    """Endless random ways to spend what a list has left. They only add, and need not be legal."""
    trimmings: Callable[[GangT, Cards], Iterator[GangT]]
    """The list without its unknown cards, and then with one entry fewer each time, down to none."""
    is_entry: Callable[[Line, Cards], bool]
    read_body: Callable[[Sequence[Line], Cards, dict[str, int]], dict[str, object]]
    write_body: Callable[[GangT, Callable[[str], str]], Iterator[str]]
    """The lines of the text form below its head, given how each name is to be written."""


@dataclass(frozen=True, kw_only=True)
class CardPart:
    """The cards of one game, as a pack gives them."""

    read: Callable[[Table, Any], list[Any]]
    """Every copy of the card that a table describes, given the card that it overrides, if any."""
    check: Callable[[Cards], None]
    """Raises ValueError if the game could not be played with these cards."""


@dataclass(frozen=True, kw_only=True)
class GameContent:
    gangs: GangPart[Any] | None = None
    cards: CardPart | None = None
