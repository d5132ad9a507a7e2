"""Answers the questions that the player need not hear: the rest of a plan, and those with one good answer.

Each answer is an ordinary command, so the rules and the record are as if it had been typed.
"""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, Generic

from turfwar_rules.core.game import CommandT, Viewer
from turfwar_tui.play.screen import GameScreen


class Orders(Generic[CommandT]):
    def __init__(
        self,
        screen: GameScreen[Any, Any, CommandT],
        obvious: Callable[[], CommandT | None],
        upsets: Callable[[Any], bool],
        ended: Callable[[], object],
    ) -> None:
        """`obvious` gives the one sensible answer, if there is one. An event that `upsets` a plan ends it.

        `ended` is called whenever a question is not answered by the plan.
        """
        self._screen, self._obvious, self._upsets, self._ended = screen, obvious, upsets, ended
        self._waiting: deque[CommandT] = deque()
        self._seat: Viewer = None
        self._heard = 0
        """The latest step whose events have been weighed against the plan."""
        self._unasked: set[int] = set()
        """The steps whose question was answered here."""
        self._undoing = False
        self._held_at: int | None = None
        """The entry at which to ask whatever comes: an undo led to it, or an answer could not be played."""

    @property
    def under_way(self) -> bool:
        return bool(self._waiting)

    def give(self, commands: Sequence[CommandT]) -> None:
        """Plays the first now, and each of the others when its question comes."""
        screen = self._screen
        if screen.allowed(commands):
            self._waiting, self._seat, self._heard = deque(commands[1:]), screen.viewer, screen.now.step
            self._unasked = {step for step in self._unasked if step < screen.now.step}
            if not screen.submit(commands[0]):
                self._waiting.clear()

    def attend(self) -> None:
        """The screen has caught up with the table."""
        screen = self._screen
        if not screen.question or self._undoing or self._held_at == screen.now.seq:
            return
        command = self._planned() if screen.viewer == self._seat else None
        if command is None:
            self._ended()
            command = self._obvious()
        if command is None:
            if screen.viewer == self._seat:
                self._waiting.clear()
            return
        self._unasked.add(screen.now.step)
        self._held_at = screen.now.seq
        if not screen.submit(command):
            self._ended()

    def _planned(self) -> CommandT | None:
        screen = self._screen
        unheard = map(screen.past.at, range(self._heard + 1, screen.now.step + 1))
        if self._waiting and any(self._upsets(event) for update in unheard for event in update.events):
            self._waiting.clear()
        self._heard = screen.now.step
        if self._waiting and self._waiting[0] in screen.mode.game.legal(screen.view):
            return self._waiting.popleft()
        return None

    def undo(self, undo_one: Callable[[], object]) -> None:
        """Takes back all that one key led to, as far as the dice allow."""
        screen = self._screen
        self._waiting.clear()
        self._undoing = True
        try:
            while True:
                step = screen.now.step
                undo_one()
                if not (screen.now.step < step and screen.now.step in self._unasked and screen.now.can_undo):
                    break
        finally:
            self._undoing, self._held_at = False, screen.now.seq
