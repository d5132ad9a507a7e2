"""How the figures and gangs of a skirmish are named."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Generic, Protocol, TypeVar

from turfwar_tui.drawing.lines import Span
from turfwar_tui.drawing.look import side
from turfwar_tui.widgets.tokens import Token, face, initials, lettering


class Named(Protocol):
    """What the figures of both skirmish games have."""

    @property
    def id(self) -> int: ...
    @property
    def seat(self) -> int: ...
    @property
    def name(self) -> str: ...


FigureT = TypeVar("FigureT", bound=Named)
GoTo = Callable[[int], Callable[[], object]]
"""Gives the tap that takes the cursor to a cell."""

_gang_letters = lru_cache(maxsize=256)(initials)


class Names(ABC, Generic[FigureT]):
    def __init__(
        self, figures: Sequence[FigureT], gangs: Sequence[str], marks: dict[str, str], home: int
    ) -> None:
        """`home` is the seat whose figures have capital letters."""
        self._figures, self.gang_names, self.home = figures, gangs, home
        self.marks = marks

    @abstractmethod
    def token(self, figure: FigureT) -> Token: ...

    @cached_property
    def tokens(self) -> list[Token]:
        """By figure."""
        return [self.token(figure) for figure in self._figures]

    def group(self, figure: FigureT) -> int:
        """Figures of one group are alike, and share a letter."""
        return figure.id

    @cached_property
    def letters(self) -> Sequence[str]:
        """Of the gangs."""
        return _gang_letters(tuple(self.gang_names))

    @cached_property
    def _lettering(self) -> dict[int, str]:
        groups = {self.group(figure): (figure.seat, figure.name) for figure in self._figures}
        return dict(zip(groups, lettering(tuple(groups.values()), self.home), strict=True))

    @cached_property
    def _shared_names(self) -> set[str]:
        gangs = Counter(name for name, _ in {(figure.name, figure.seat) for figure in self._figures})
        return {name for name, count in gangs.items() if count > 1}

    def seat_of(self, figure: int) -> int:
        return self._figures[figure].seat

    def letter(self, figure: FigureT) -> str:
        return self._lettering[self.group(figure)]

    def face(self, seat: int) -> str:
        return face(seat, self.home)

    def who(self, figure: FigureT | int) -> Span:
        """A figure's name, with its letter if another gang has one of that name too."""
        figure = self._figures[figure] if isinstance(figure, int) else figure
        name = f"{figure.name} ({self.letter(figure)})" if figure.name in self._shared_names else figure.name
        return Span(name, f"bold {side(figure.seat)}")

    def gang(self, seat: int) -> Span:
        return Span(self.gang_names[seat], f"bold {side(seat)} {self.face(seat)}".rstrip())

    def turn(self, turn: int, turns: int) -> Span:
        rule = self.marks["rule"] * 2
        return Span(f"{rule} Turn {turn} of {turns} {rule}", "accent")
