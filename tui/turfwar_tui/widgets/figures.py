"""How the figures of a skirmish are named, and listed beside the map."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, Protocol, TypeVar

from turfwar_tui.drawing.lines import Line, Span, styled
from turfwar_tui.drawing.look import side


class Piece(Protocol):
    """What the figures of both skirmish games have."""

    @property
    def seat(self) -> int: ...
    @property
    def mark(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def cell(self) -> int: ...


FigureT = TypeVar("FigureT", bound=Piece)
GoTo = Callable[[int], Callable[[], object]]
"""Gives the tap that takes the cursor to a cell."""


class Names(Generic[FigureT]):
    def __init__(
        self, figures: Sequence[FigureT], gangs: Sequence[str], letters: Sequence[str], marks: dict[str, str]
    ) -> None:
        self._figures, self._gangs = figures, gangs
        self.letters, self.marks = letters, marks

    def label(self, figure: FigureT) -> str:
        return self.letters[figure.seat] + figure.mark

    def who(self, figure: FigureT | int) -> Span:
        figure = self._figures[figure] if isinstance(figure, int) else figure
        return Span(f"{self.label(figure)} {figure.name}", f"bold {side(figure.seat)}")

    def gang(self, seat: int) -> Span:
        return Span(self._gangs[seat], f"bold {side(seat)}")

    def turn(self, turn: int, turns: int) -> Span:
        rule = self.marks["rule"] * 2
        return Span(f"{rule} Turn {turn} of {turns} {rule}", "accent")


def roll_call(
    figures: Sequence[FigureT], entry: Callable[[FigureT, int], Line], width: int, height: int, go_to: GoTo
) -> list[Line]:
    """In as few columns as fit the height. `entry` gives a figure's line at exactly a width."""
    columns = min(-(-len(figures) // max(1, height)), width // 7) or 1
    each, rows = (width + 1) // columns - 1, -(-len(figures) // columns)

    def tappable(figure: FigureT) -> list[Span]:
        return [*styled(entry(figure, each), tap=go_to(figure.cell) if figure.cell >= 0 else None), Span(" ")]

    return [[span for figure in figures[row::rows] for span in tappable(figure)][:-1] for row in range(rows)]


def stacked(blocks: Iterable[Sequence[Line]], foot: Sequence[Line], height: int) -> list[Line]:
    """Blocks from the top, and a list at the foot. It keeps its place, so a cursor move does not repaint it.

    A list that does not fit loses its last rows, and says so.
    """
    lines = [line for block in blocks if block for line in (*block, "")][:-1]
    room = height - len(lines)
    if room >= len(foot):
        return [*lines, *[""] * (room - len(foot)), *foot]
    return [*lines, "", *foot[: room - 2], [Span("and more", "dim")]] if room > 3 else lines
