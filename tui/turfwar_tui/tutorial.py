"""A guided first game: the real rules and screens, with loaded dice and a coach."""

import re
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from turfwar_rules import catalog
from turfwar_rules.core.dice import Dice, ScriptedDice
from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.game import Decision
from turfwar_rules.table.record import FORMAT, AnyEntry, Entry, Header, Player, Record
from turfwar_rules.table.table import Table
from turfwar_tui.lines import Line, Span
from turfwar_tui.sitting import Sitting
from turfwar_tui.table_form import quick_fight

if TYPE_CHECKING:
    from turfwar_tui.app import TurfwarApp
    from turfwar_tui.screens.game import AnyGameScreen

PUPIL, COACH = 0, 1


class Beat(NamedTuple):
    """One command of a lesson, by whichever seat is due, and the faces that its dice will show."""

    command: Any
    say: str = ""
    """What the coach says until it is played. "{confirm}" stands for that action's key."""
    dice: tuple[int, ...] = ()
    star: int | None = None
    """A place on the table to mark."""


class Lesson(NamedTuple):
    setup: Any
    opening_dice: tuple[int, ...]
    beats: Sequence[Beat]
    """They run to the end of the game."""


class _LoadedTable(Table):
    def __init__(self, game_id: str, lesson: Lesson, pupil: str) -> None:
        game = catalog.load(game_id)
        step = game.start(lesson.setup, ScriptedDice(lesson.opening_dice))
        opening: AnyEntry = Entry(0, "start", dice=tuple(step.dice.faces), events=tuple(step.events))
        players = (Player(pupil, "human"), Player("Vic", "easy"))
        super().__init__(Record(Header(FORMAT, game_id, game.revision, players, lesson.setup), (opening,)), 0)
        self._beats = lesson.beats

    def dice(self) -> Dice:
        return ScriptedDice(self._beats[len(self.timeline.frames) - 1].dice)


class Tutorial(Sitting):
    withheld = ("hint", "auto")
    banner_rows = 2
    again = "play a real game"

    def __init__(self, game: str, pupil: str) -> None:
        """Each game's package has a `lesson` module."""
        self.lesson: Lesson = import_module(f"turfwar_tui.{game}.lesson").lesson()
        super().__init__(_LoadedTable(game, self.lesson, pupil), [PUPIL])

    def _beat(self, step: int) -> Beat | None:
        return self.lesson.beats[step] if step < len(self.lesson.beats) else None

    def attach(self, screen: "AnyGameScreen") -> None:
        self._table.subscribe(None, lambda update: screen.call_later(self._answer))
        self._answer()

    def _answer(self) -> None:
        update = self._table.seat(COACH).update()
        if isinstance(update.pending, Decision) and update.pending.seat == COACH:
            self._table.submit(COACH, self.lesson.beats[update.step].command, update.seq)

    def vet(self, command: Any) -> None:
        if command != self.lesson.beats[len(self._table.timeline.frames) - 1].command:
            raise Refusal("", "Not in this lesson. Do as the coach says.")

    def star(self, screen: "AnyGameScreen") -> int | None:
        beat = self._beat(screen.now.step)
        return beat.star if beat and screen.question else None

    def banner(self, screen: "AnyGameScreen") -> list[Line]:
        beats, step = self.lesson.beats, screen.now.step
        said = [beat.say for beat in beats[: step + 1] if beat.say]
        text = (
            said[-1]
            if self._beat(step)
            else "That is the game. The dice were loaded; from now on they are fair."
        )
        line = [Span(f"Coach {len(said)}/{sum(bool(beat.say) for beat in beats)} ", "bold good")]
        for index, part in enumerate(re.split("[{}]", text)):
            key = screen.look.marks.get(part) or (screen.app.keymap.label(part) if index % 2 else "")
            line.append(Span(key, "bold accent") if index % 2 else Span(part))
        return [line]

    def rematch(self, app: "TurfwarApp") -> None:
        app.play(quick_fight(app.profile, self.game.id))


def offer_lessons(app: "TurfwarApp") -> None:
    from turfwar_tui.screens.dialogs import Choice

    def start(game: str) -> Callable[[], object]:
        return lambda: app.sit(Tutorial(game, app.profile.name))

    choices: list[tuple[Line, Callable[[], object]]] = [
        (entry.title, start(entry.id)) for entry in catalog.GAMES
    ]
    app.push_screen(
        Choice("Learn to play", choices, ["A short game with a coach, who has you try each thing."])
    )
