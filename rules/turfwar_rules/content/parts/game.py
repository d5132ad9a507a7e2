"""What one game supplies, so that lists and packs need know nothing else about it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, Protocol, TypeVar

import msgspec

from turfwar_rules.content.parts.cards import Cards
from turfwar_rules.content.parts.face import Face
from turfwar_rules.content.parts.tables import Table
from turfwar_rules.content.pasted.body import Body
from turfwar_rules.content.pasted.lines import Line

GangT = TypeVar("GangT")


class ListReader(Protocol):
    """Reads the entries of a pasted list, with one game's cards."""

    def is_entry(self, line: Line) -> bool:
        """Whether the line plainly belongs to a list of this game."""

    def could_be_title(self, line: Line, following: Line | None) -> bool:
        """False for an entry, even a misspelt one, and for a heading among entries."""

    def is_faction(self, words: str) -> bool: ...

    def is_whole_list(self, before: Line, after: Line) -> bool:
        """Whether the two sides of a colon are a gang's name and its entries."""

    def read(self, body: Body, name: str) -> Any:
        """The gang. Every line is used, refused, or named in one of the body's notices."""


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
    reader: Callable[[Cards], ListReader]
    write_body: Callable[[GangT, Callable[[str], str]], Iterator[str]]
    """The lines of the text form below its head, given how each name is to be written."""


@dataclass(frozen=True, kw_only=True)
class CardPart:
    """The cards of one game, as a pack gives them."""

    read: Callable[[Table, Any], list[Any]]
    """Every copy of the card that a table describes, given the card that it overrides, if any."""
    check: Callable[[Cards], None]
    """Raises ValueError if the game could not be played with these cards."""
    write: Callable[[Any], Table] = msgspec.to_builtins


@dataclass(frozen=True, kw_only=True)
class GameContent:
    gangs: GangPart[Any] | None = None
    cards: CardPart | None = None
