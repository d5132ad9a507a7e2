"""The list of puzzles: one game's on the left, and the one under the cursor on the right."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from textual.containers import Horizontal
from textual.widget import Widget

from turfwar_rules import catalog
from turfwar_rules.analysis.puzzles.collection import Puzzle, puzzles_of
from turfwar_rules.core.errors import FileError
from turfwar_rules.core.text import counted
from turfwar_rules.storage.puzzle_marks import PuzzleMark, puzzle_marks
from turfwar_themes import stylesheet
from turfwar_tui.drawing.lines import Line, Span, bar, fit, paragraphs, percent
from turfwar_tui.player.keymap import Control
from turfwar_tui.puzzles import words
from turfwar_tui.puzzles.modes import open_puzzle, show_solution
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.menu import Item, Menu, stepped
from turfwar_tui.widgets.panel import Panel

_HOW = (
    "Each puzzle is one turn of a simulated game, in which the obvious play is not the best. "
    "You are judged on your line's chance, never on the dice."
)
_ROWS_ABOVE = 2


class PuzzlesPage(Page):
    STAYS_UNDER_GAMES = True
    DEFAULT_CSS = stylesheet("puzzles")

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu(self._items, id="choices")
        self._marks = puzzle_marks(self.app.profile.progress)
        unfinished = [entry for entry in catalog.GAMES if self._solved(entry.id) < len(puzzles_of(entry.id))]
        self._listing = max(unfinished or catalog.GAMES, key=lambda entry: self._solved(entry.id))
        self._point_at_next()

    def widgets(self) -> Iterable[Widget]:
        yield Horizontal(self.menu, Panel(self._draw_about, id="about"))

    def heading(self) -> tuple[Line, Line]:
        games = [entry.id for entry in catalog.GAMES]
        tally = f"{sum(map(self._solved, games))} of {sum(len(puzzles_of(game)) for game in games)} solved"
        return [Span("Puzzles", "bold accent")], [Span(tally, "dim")]

    def controls(self) -> list[Control]:
        puzzle = self._puzzle
        tried = puzzle and puzzle.id in self._marks
        return [
            Control("left", "", partial(self._step_game, -1)),
            *self.menu.controls("solve"),
            Control("right", "another game", partial(self._step_game, 1)),
            *(
                [Control("replay", "solution", partial(show_solution, self.app, puzzle))]
                if puzzle and tried
                else []
            ),
            *super().controls(),
        ]

    def on_screen_resume(self) -> None:
        before = self._solved(self._listing.id)
        # A file that cannot be read is reported when a result cannot be saved.
        with suppress(FileError):
            self._marks = puzzle_marks(self.app.profile.progress)
        if self._solved(self._listing.id) != before:
            self._point_at_next()

    @property
    def _puzzle(self) -> Puzzle | None:
        item = self.menu.current
        return item.about if item else None

    def _mark(self, puzzle: Puzzle) -> PuzzleMark:
        return self._marks.get(puzzle.id, PuzzleMark())

    def _solved(self, game: str) -> int:
        return sum(self._mark(puzzle).solved for puzzle in puzzles_of(game))

    def _point_at_next(self) -> None:
        solved = [self._mark(puzzle).solved for puzzle in puzzles_of(self._listing.id)]
        self.menu.index = 0 if all(solved) else _ROWS_ABOVE + solved.index(False)

    def _step_game(self, by: int) -> None:
        on_puzzle = self._puzzle is not None
        self._listing = stepped(catalog.GAMES, self._listing, by)
        if on_puzzle:
            self._point_at_next()

    def _items(self) -> list[Item]:
        rows = (self._row(number, puzzle) for number, puzzle in enumerate(puzzles_of(self._listing.id), 1))
        return [Item("Game", step=self._step_game, value=self._listing.title), Item(""), *rows]

    def _row(self, number: int, puzzle: Puzzle) -> Item:
        mark = self._mark(puzzle)
        if mark.solved:
            state = Span(f"solved {self.look.marks['star']}" if mark.clean else "solved", "good")
        else:
            state = Span("tried" if puzzle.id in self._marks else "", "dim")
        grade = Span(f"{puzzle.grade:<7}", words.GRADE_STYLES[puzzle.grade])
        label: Line = [Span(f"{number:>2} ", "dim"), *fit(puzzle.goal.title, 23), " ", grade, state]
        return Item(label, partial(open_puzzle, self.app, puzzle), about=puzzle)

    def _draw_about(self, width: int, height: int) -> list[Line]:
        puzzle = self._puzzle
        text: list[Line] = [*(self._about(puzzle) if puzzle else [_HOW]), ""]
        for entry in catalog.GAMES:
            solved, count = self._solved(entry.id), len(puzzles_of(entry.id))
            title = Span(entry.title, "bold" if entry == self._listing else "dim")
            text += [[title], [*bar(solved / count, 16, "good", self.look.marks), f" {solved} of {count}"]]
        text += ["", [Span(f"{self.look.marks['star']} at the first try, unaided", "dim")]]
        return [[" ", *line] for line in paragraphs(text, width - 2)]

    def _about(self, puzzle: Puzzle) -> list[Line]:
        mark, lines = self._mark(puzzle), list[Line]([[Span(f"{puzzle.goal.title} this turn", "bold")], ""])
        if mark.solved:
            return [*lines, words.point_of(puzzle)]
        if not puzzle.has_dice:
            lines.append("One line does it for certain, whatever you draw. The obvious ones fall short.")
        else:
            odds = f"The obvious line works {percent(puzzle.obvious)} of the time"
            lines.append(f"{odds}. Find the one that has {percent(puzzle.best)}.")
        return [*lines, [Span(f"Missed {counted(mark.misses, 'time')}.", "dim")]] if mark.misses else lines
