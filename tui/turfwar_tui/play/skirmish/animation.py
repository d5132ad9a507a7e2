"""Plays an update's cues out on the map, over the position before it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from turfwar_rules.street.sight import between
from turfwar_tui.play.skirmish.cues import Blow, Cue, Fall, Flash, Sparkle, Walk
from turfwar_tui.play.skirmish.position import Piece
from turfwar_tui.widgets.battlefield import Battlefield
from turfwar_tui.widgets.canvas import Canvas


class Animation:
    def __init__(self, field: Battlefield) -> None:
        self._field = field
        self.moved: dict[int, int] = {}
        """The cell that each figure has got to, while the position still has it where it was."""
        self.spark: tuple[int, str] | None = None
        """A cell, and what flashes on it."""

    def reset(self) -> None:
        self.moved, self.spark = {}, None

    def frames(self, cues: Iterable[Cue], pieces: Mapping[int, Piece]) -> Iterator[float]:
        """Sets up each frame, and yields its length in beats."""
        marks, cells = self._field.look.marks, {figure: piece.cell for figure, piece in pieces.items()}
        for cue in cues:
            match cue:
                case Walk(figure, path):
                    self._field.reveal(path[0], path[-1])
                    for cell in path:
                        self.moved[figure] = cells[figure] = cell
                        yield min(0.25, 2 / len(path))
                case Blow(attacker, defender) if {attacker, defender} <= cells.keys():
                    flight = between(self._field.grid, cells[attacker], cells[defender])
                    yield from self._flash(flight, marks["missile"], 1)
                    yield from self._flash([cells[defender]], marks["hit"], 1)
                case Flash(figure, text) if figure in cells:
                    yield from self._flash([cells[figure]], text, 1)
                case Fall(figure) if figure in cells:
                    yield from self._flash([cells[figure]], marks["fallen"] * 2, 1.5)
                case Sparkle(cell):
                    yield from self._flash([cell], marks["missile"], 1)

    def _flash(self, cells: Sequence[int], text: str, beats: float) -> Iterator[float]:
        """On each of the cells in turn, in so many beats altogether."""
        for cell in cells:
            self._field.reveal(cell)
            self.spark = cell, text
            yield beats / len(cells)
        self.spark = None

    def paint(self, canvas: Canvas, pieces: Iterable[Piece]) -> None:
        """The figures, wherever they have got to, and the spark."""
        for piece in sorted(pieces, key=lambda piece: piece.figure in self.moved):
            canvas.tokens[self.moved.get(piece.figure, piece.cell)] = piece.token
        if self.spark:
            canvas.put(*self.spark, "bold text", "background/threat/65")
