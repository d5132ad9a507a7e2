"""One moment of a skirmish, in the terms that the shared parts of its screen understand."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Generic, NamedTuple

from turfwar_rules.analysis.threats import Threats
from turfwar_rules.core.game import EventT
from turfwar_rules.street.maps import StreetMap
from turfwar_rules.street.missions.summary import Summary
from turfwar_tui.drawing.lines import Line
from turfwar_tui.play.skirmish.cues import Cue
from turfwar_tui.widgets.canvas import Canvas
from turfwar_tui.widgets.figures import Names
from turfwar_tui.widgets.tokens import Token


class Piece(NamedTuple):
    """A figure that shows on the map."""

    figure: int
    cell: int
    token: Token


class Entry(NamedTuple):
    """A line of the roster: one figure, or a group of them that share a letter."""

    token: Token
    name: str
    brief: Sequence[Line]
    """Its columns in a narrow panel: strength, then wounds, then anything else."""
    full: Sequence[Line]
    """And in a wide one."""
    cell: int | None
    """None while it is not on the map."""
    gone: bool = False


class News(NamedTuple):
    """A few words of a recap, without a full stop."""

    line: Line
    weight: int
    """When there is no room for everything, the lightest goes first."""


ROUTINE, NOTABLE, SERIOUS, GRAVE = range(4)
"""The weights of a move, a miss, a wound or a card, and a loss."""


class Position(ABC, Generic[EventT]):
    """Each game has one, built on a view."""

    naming: Names[Any]
    street: StreetMap
    floor: int
    """The cells that a figure can stand on."""
    buildings: int
    """The cells that the minimap draws solid."""

    @abstractmethod
    def kind_of(self, cell: int) -> str:
        """The name of the glyph set's tile for a cell."""

    @abstractmethod
    def seen_from(self, cell: int) -> int: ...

    @abstractmethod
    def list_pieces(self) -> Iterable[Piece]: ...

    @abstractmethod
    def roster(self) -> Sequence[Entry]: ...

    @abstractmethod
    def summarise(self) -> Summary:
        """The mission, from which come the objective's line, its marks and the points to come."""

    @abstractmethod
    def threats(self, figure: int) -> Threats: ...

    @abstractmethod
    def cues(self, events: Sequence[EventT]) -> Iterable[Cue]:
        """What there is to see of some events."""

    @abstractmethod
    def news(self, events: Sequence[EventT], seat: int) -> Iterable[News]:
        """What a seat should hear of the events that led here, since it last moved."""

    def paint_street(self, canvas: Canvas) -> None:
        """Whatever play has changed of the terrain."""

    @cached_property
    def summary(self) -> Summary:
        return self.summarise()

    @cached_property
    def pieces(self) -> dict[int, Piece]:
        """By figure."""
        return {piece.figure: piece for piece in self.list_pieces()}

    def token(self, figure: int) -> Token:
        return self.naming.tokens[figure]

    def piece_at(self, cell: int) -> Piece | None:
        return self._by_cell.get(cell)

    @cached_property
    def _by_cell(self) -> dict[int, Piece]:
        """Of several who hide in one place, the first."""
        return {piece.cell: piece for piece in reversed(self.pieces.values())}
