"""Jumping: one key puts a label on every figure and objective, and the label's key goes there."""

from collections.abc import Sequence
from string import ascii_letters, digits, punctuation

from turfwar_rules.street.grid import Grid
from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.drawing.look import side
from turfwar_tui.play.skirmish.position import Piece
from turfwar_tui.widgets.canvas import Canvas

_KEYS = digits[1:] + digits[0] + ascii_letters + punctuation


class Finder:
    def __init__(self, grid: Grid, start: int, pieces: Sequence[Piece], places: Sequence[int]) -> None:
        """Places are numbered in order. Of the figures that share a letter, the nearest to `start` has it."""
        self.cells = dict(zip(_KEYS, places[:9], strict=False))
        """By label."""
        self.places = len(self.cells)
        self._seats = {piece.cell: piece.token.seat for piece in pieces}
        unlabelled = list(places[9:])
        for piece in sorted(
            pieces, key=lambda piece: (piece.cell == start, grid.distance(start, piece.cell))
        ):
            if self.cells.setdefault(piece.token.letter, piece.cell) != piece.cell:
                unlabelled.append(piece.cell)
        taken = {label.swapcase() for label in self.cells} | self.cells.keys()
        spare = sorted((key for key in _KEYS if key not in self.cells), key=lambda key: key in taken)
        self.cells |= dict(zip(spare, unlabelled, strict=False))

    def find(self, key: str) -> int | None:
        """A letter in the wrong case will do, unless it is another label."""
        return self.cells.get(key, self.cells.get(key.swapcase()))

    def prompt(self) -> Line:
        numbers = ", or an objective's number" if self.places else ""
        return [Span("Go to whom? ", "bold"), f"Press a figure's label{numbers}."]

    def paint(self, canvas: Canvas) -> None:
        for label, cell in self.cells.items():
            colour = side(self._seats[cell]) if cell in self._seats else "objective"
            canvas.put(cell, f"{label} ", f"bold reverse {colour}", "background")


def next_after(cells: Sequence[int], cell: int) -> int | None:
    """Going round, or the first if `cell` is none of them."""
    return cells[(cells.index(cell) + 1) % len(cells)] if cell in cells else next(iter(cells), None)
