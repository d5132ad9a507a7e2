"""A puzzle on its game's own screen: tried by the player, or with its solution played a move at a time."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Any

from turfwar_rules.analysis.puzzles.collection import Puzzle, ideas_of, puzzles_of
from turfwar_rules.analysis.puzzles.games import teller_of
from turfwar_rules.analysis.puzzles.goals import Score, quarry_of
from turfwar_rules.analysis.puzzles.lines import moves_of, play_line
from turfwar_rules.analysis.puzzles.verdict import Verdict, judge_named
from turfwar_rules.core.errors import FileError
from turfwar_rules.core.game import Viewer
from turfwar_rules.storage.puzzle_marks import note_help, note_try, puzzle_marks
from turfwar_rules.table.table import Seat
from turfwar_themes import stylesheet
from turfwar_tui.drawing.lines import Line, Span, percent
from turfwar_tui.games.registry import screen_for
from turfwar_tui.play.mode import PlayMode
from turfwar_tui.play.screen import AnyGameScreen
from turfwar_tui.play.skirmish.screen import SkirmishScreen
from turfwar_tui.player.keymap import Control
from turfwar_tui.puzzles import words
from turfwar_tui.puzzles.table import PuzzleTable
from turfwar_tui.screens.app import PageApp
from turfwar_tui.screens.dialogs import Dialog, Option

_WHILE_PLAYING_OUT = 0.05


def open_puzzle(app: PageApp, puzzle: Puzzle) -> None:
    _sit(app, Attempt(puzzle, app.profile.name))


def show_solution(app: PageApp, puzzle: Puzzle) -> None:
    note_help(app.profile.progress, puzzle.id)
    _sit(app, Solution(puzzle, app.profile.name))


def open_next(app: PageApp, after: Puzzle) -> None:
    """The game's next puzzle that is still to solve or, with none, the list."""
    puzzles, marks = puzzles_of(after.game), puzzle_marks(app.profile.progress)
    place = puzzles.index(after)
    for puzzle in (*puzzles[place + 1 :], *puzzles[:place]):
        if not (puzzle.id in marks and marks[puzzle.id].solved):
            open_puzzle(app, puzzle)
            return
    app.leave_game()


def _sit(app: PageApp, mode: PlayMode) -> None:
    app.leave_game()
    app.push_screen(screen_for(mode))


def _who(screen: AnyGameScreen, figure: int) -> Span:
    assert isinstance(screen, SkirmishScreen)
    return screen.reading.position.naming.who(figure)


class PuzzleMode(PlayMode):
    hints = False
    withheld = ("auto",)

    def __init__(self, puzzle: Puzzle, name: str) -> None:
        self.puzzle, self.table = puzzle, PuzzleTable(puzzle, name)
        super().__init__(self.table, [self.table.turn.seat])

    def attach(self, screen: AnyGameScreen) -> None:
        quarry = quarry_of(self.puzzle.goal)
        if quarry is not None and isinstance(screen, SkirmishScreen):
            screen.quarry = quarry
            screen.go_to(screen.position.pieces[quarry].cell)
        self.table.subscribe(None, lambda update: self.turn_ended(screen) if self.table.over else None)

    def turn_ended(self, screen: AnyGameScreen) -> None:
        """The state still holds its last question, which must not be asked again."""
        self.playing = ()

    def seat(self, viewer: Viewer) -> Seat:
        return self.table.seat(viewer)

    def bars(self, command: Any) -> bool:
        return bool(self.table.turn.objection(command))

    def goal(self, screen: AnyGameScreen) -> list[Span]:
        puzzle, turn = self.puzzle, self.table.turn
        number = puzzles_of(puzzle.game).index(puzzle) + 1
        scored = turn.scored(self.table.timeline.frames[screen.now.step].state)
        return [
            Span(f"Puzzle {number} ", f"bold {words.GRADE_STYLES[puzzle.grade]}"),
            *words.spoken(puzzle.goal.words, partial(_who, screen)),
            Span(" this turn."),
            Span(f" So far: {scored}." if isinstance(puzzle.goal, Score) and scored else "", "bold"),
        ]


class Attempt(PuzzleMode):
    banner_rows = 1

    def __init__(self, puzzle: Puzzle, name: str) -> None:
        super().__init__(puzzle, name)
        self.verdict: Verdict | None = None

    def attach(self, screen: AnyGameScreen) -> None:
        super().attach(screen)
        for line in words.briefing(self.table.turn, partial(_who, screen)):
            screen.story.add_aside(0, line)

    def objection(self, screen: AnyGameScreen, commands: Sequence[Any]) -> Line | None:
        objection = next(filter(None, map(self.table.turn.objection, commands)), None)
        return [Span(objection, "warn")] if objection else None

    def banner(self, screen: AnyGameScreen) -> list[Line]:
        aim = f" The best line has {percent(self.puzzle.best)}." if self.puzzle.has_dice else ""
        return [[*self.goal(screen), Span(aim, "dim")]]

    def waiting(self, screen: AnyGameScreen) -> Line | None:
        if self.verdict:
            return [Span(f"{words.headline(self.puzzle, self.verdict)}.", "bold")]
        return [Span("Working out your line's chance..." if self.table.over else " ", "dim")]

    def controls(self, screen: AnyGameScreen) -> list[Control]:
        if self.verdict:
            return [Control("confirm", "the verdict", partial(self._announce, screen))]
        return [Control("hint", "hint", partial(self._hint, screen))] if screen.question else []

    def _hint(self, screen: AnyGameScreen) -> None:
        note_help(screen.app.profile.progress, self.puzzle.id)
        screen.notice = [Span(ideas_of(self.puzzle.game)[self.puzzle.idea].hint, "good")]

    def menu(self, screen: AnyGameScreen) -> list[Option]:
        return [
            ("Start the puzzle again", partial(open_puzzle, screen.app, self.puzzle)),
            ("Show the solution", partial(show_solution, screen.app, self.puzzle)),
            ("Skip to the next puzzle", partial(open_next, screen.app, self.puzzle)),
        ]

    def turn_ended(self, screen: AnyGameScreen) -> None:
        super().turn_ended(screen)
        screen.spawn(partial(self._judge, screen), "verdict")

    async def _judge(self, screen: AnyGameScreen) -> None:
        app, puzzle = screen.app, self.puzzle
        verdict = await app.offload(judge_named, puzzle.game, puzzle.id, self.table.commands)
        trouble = ""
        try:
            note_try(app.profile.progress, puzzle.id, solved=verdict.solved)
        except FileError as error:
            trouble = f"This result could not be saved. {error}"
        while screen.playback.busy or app.screen is not screen:
            await asyncio.sleep(_WHILE_PLAYING_OUT)
        self.verdict = verdict
        screen.redraw()
        self._announce(screen)
        if trouble:
            app.tell("Not saved", trouble)

    def _announce(self, screen: AnyGameScreen) -> None:
        assert self.verdict
        screen.app.push_screen(VerdictBox(self.puzzle, self.verdict, partial(_who, screen)))


class VerdictBox(Dialog):
    DEFAULT_CSS = stylesheet("verdict")

    def __init__(self, puzzle: Puzzle, verdict: Verdict, who: words.Who) -> None:
        super().__init__(words.headline(puzzle, verdict), words.account(puzzle, verdict, who))
        self.puzzle, self.verdict = puzzle, verdict

    def controls(self) -> list[Control]:
        again, onward = partial(open_puzzle, self.app, self.puzzle), partial(open_next, self.app, self.puzzle)
        if self.verdict.solved:
            first = [Control("confirm", "next puzzle", onward), Control("rematch", "again", again)]
        else:
            first = [Control("confirm", "try again", again), Control("next", "skip", onward)]
        return [
            *first,
            Control("replay", "solution", partial(show_solution, self.app, self.puzzle)),
            Control("back", "the board", self.close),
            Control("quit", "", self.app.leave_game),
        ]


class Solution(PuzzleMode):
    live = False
    banner_rows = 2

    def __init__(self, puzzle: Puzzle, name: str) -> None:
        super().__init__(puzzle, name)
        self._line = puzzle.solution()
        self._moves = moves_of(play_line(self.table.turn, self._line), teller_of(puzzle.game))
        self._made = 0

    def attach(self, screen: AnyGameScreen) -> None:
        super().attach(screen)
        self.playing = ()
        screen.watch_as(self.table.turn.seat)

    def banner(self, screen: AnyGameScreen) -> list[Line]:
        if self._made == len(self._moves):
            return [words.point_of(self.puzzle)]
        move = self._moves[self._made]
        count = Span(f"Move {self._made + 1}/{len(self._moves)} ", "bold good")
        return [[count, *words.move_in_words(move, partial(_who, screen))], [Span(move.odds, "dim")]]

    def waiting(self, screen: AnyGameScreen) -> Line:
        puzzle = self.puzzle
        odds = f" Best {percent(puzzle.best)}, obvious {percent(puzzle.obvious)}."
        return [*self.goal(screen), Span(odds if puzzle.has_dice else "", "dim")]

    def controls(self, screen: AnyGameScreen) -> list[Control]:
        again = partial(open_puzzle, screen.app, self.puzzle)
        if self._made < len(self._moves):
            first = [Control("confirm", "play it", partial(self._play_move, screen))]
        else:
            first = [Control("confirm", "try it yourself", again)]
        onward = Control("next", "next puzzle", partial(open_next, screen.app, self.puzzle))
        return [*first, onward, Control("back", "back", screen.close)]

    def _play_move(self, screen: AnyGameScreen) -> None:
        table, end = self.table, self._moves[self._made].end
        for command in self._line[len(table.commands) : end]:
            table.submit(table.turn.seat, command, table.seq)
        self._made += 1
        screen.play_on()
