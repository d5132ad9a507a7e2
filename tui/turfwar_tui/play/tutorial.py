"""A guided first game: the real rules and screens, with loaded dice and a coach."""

import re
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from turfwar_rules import catalog
from turfwar_rules.core.dice import Dice, ScriptedDice
from turfwar_rules.core.game import Decision
from turfwar_rules.table.record import Player
from turfwar_rules.table.table import Table, opening_record
from turfwar_tui.drawing.lines import Line, Span, styled
from turfwar_tui.play.mode import PlayMode
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.app import PageApp
from turfwar_tui.screens.table_form import quick_fight

if TYPE_CHECKING:
    from turfwar_tui.play.screen import AnyGameScreen

PUPIL, COACH = 0, 1
_FAREWELL = "That is the game. The dice were loaded; from now on they are fair."


class Beat(NamedTuple):
    """One command of a lesson, by whichever seat is due, and the faces that its dice will show."""

    command: Any
    say: str = ""
    """Shown until it is played; the coach's own beat waits to be read. "{confirm}" is that action's key."""
    dice: tuple[int, ...] = ()
    star: int | None = None
    """A place on the table to mark."""
    nudge: str = ""
    """What to say to any other command, if there is better than the usual."""


class Lesson(NamedTuple):
    setup: Any
    opening_dice: tuple[int, ...]
    beats: Sequence[Beat]
    """They run to the end of the game."""
    marker: str = "star"
    """The mark that the game's screen draws on a beat's `star`."""


class _LoadedTable(Table):
    def __init__(self, game_id: str, lesson: Lesson, pupil: str) -> None:
        game, dice = catalog.load(game_id), ScriptedDice(lesson.opening_dice)
        players = (Player(pupil, "human"), Player("Vic", "easy"))
        super().__init__(opening_record(game, lesson.setup, players, dice), 0)
        self._beats = lesson.beats

    def dice(self) -> Dice:
        return ScriptedDice(self._beats[len(self.timeline.frames) - 1].dice)


class Tutorial(PlayMode):
    withheld = ("hint", "auto")
    scripted = True
    banner_rows = 2
    again = "play a real game"

    def __init__(self, game: str, lesson: Lesson, pupil: str) -> None:
        self.lesson = lesson
        super().__init__(_LoadedTable(game, self.lesson, pupil), [PUPIL])

    def _beat(self, step: int) -> Beat | None:
        return self.lesson.beats[step] if step < len(self.lesson.beats) else None

    @property
    def _step(self) -> int:
        return len(self._table.timeline.frames) - 1

    def attach(self, screen: "AnyGameScreen") -> None:
        self._table.subscribe(None, lambda update: screen.call_later(self._answer))
        self._answer()

    def _coach_is_due(self) -> bool:
        pending = self._table.pending
        return isinstance(pending, Decision) and pending.seat == COACH

    def _answer(self, *, read: bool = False) -> None:
        beat = self._beat(self._step)
        if beat and self._coach_is_due() and (read or not beat.say):
            self._table.submit(COACH, beat.command, self._table.seq)

    def _reading(self, screen: "AnyGameScreen") -> bool:
        return (
            screen.now.step == self._step and self._coach_is_due() and bool(self.lesson.beats[self._step].say)
        )

    def controls(self, screen: "AnyGameScreen") -> list[Control]:
        return (
            [Control("confirm", "go on", partial(self._answer, read=True))] if self._reading(screen) else []
        )

    def waiting(self, screen: "AnyGameScreen") -> Line | None:
        return _worded(screen, "Press {confirm} to go on.") if self._reading(screen) else None

    def objection(self, screen: "AnyGameScreen", commands: Sequence[Any]) -> Line | None:
        ahead = self.lesson.beats[self._step :]
        if list(commands) == [beat.command for beat in ahead[: len(commands)]]:
            return None
        to_the_mark = f"First move the cursor to the {{{self.lesson.marker}}}."
        usual = "Do as the coach says." if ahead[0].star is None else to_the_mark
        return styled(_worded(screen, f"Not in this lesson. {ahead[0].nudge or usual}"), "warn")

    def star(self, screen: "AnyGameScreen") -> int | None:
        beat = self._beat(screen.now.step)
        return beat.star if beat and screen.question else None

    def banner(self, screen: "AnyGameScreen") -> list[Line]:
        beats, step = self.lesson.beats, screen.now.step
        said = [beat.say for beat in beats[: step + 1] if beat.say]
        label = Span(f"Coach {max(1, len(said))}/{sum(bool(beat.say) for beat in beats)} ", "bold good")
        text = "".join(said[-1:]) if self._beat(step) else _FAREWELL
        return [[label, *_worded(screen, text)]]

    def rematch(self, app: PageApp) -> None:
        app.play(quick_fight(app.profile, self.game.id))


def _worded(screen: "AnyGameScreen", text: str) -> list[Span]:
    """With the player's own key for each "{action}", and the glyph for "{star}"."""
    return [
        Span(screen.look.marks.get(part) or screen.app.keymap.label(part), "bold accent")
        if index % 2
        else Span(part)
        for index, part in enumerate(re.split("[{}]", text))
    ]
