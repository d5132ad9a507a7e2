"""How a player has fared at each puzzle."""

from msgspec import Struct
from msgspec.structs import replace

from turfwar_rules.storage.progress import Progress

PUZZLES = "puzzles"


class PuzzleMark(Struct, frozen=True):
    """Once a puzzle is solved, its mark no longer changes."""

    solved: bool = False
    misses: int = 0
    helped: bool = False
    """Whether the hint or the solution was seen."""

    @property
    def clean(self) -> bool:
        return self.solved and not (self.misses or self.helped)


def puzzle_marks(progress: Progress) -> dict[str, PuzzleMark]:
    """By the puzzle's id."""
    return progress.marks(PUZZLES, PuzzleMark)


def note_try(progress: Progress, puzzle: str, *, solved: bool) -> None:
    def change(mark: PuzzleMark | None) -> PuzzleMark:
        mark = mark or PuzzleMark()
        if mark.solved:
            return mark
        return replace(mark, solved=True) if solved else replace(mark, misses=mark.misses + 1)

    progress.mark(PUZZLES, puzzle, PuzzleMark, change)


def note_help(progress: Progress, puzzle: str) -> None:
    def change(mark: PuzzleMark | None) -> PuzzleMark:
        return mark if mark and mark.solved else replace(mark or PuzzleMark(), helped=True)

    progress.mark(PUZZLES, puzzle, PuzzleMark, change)
