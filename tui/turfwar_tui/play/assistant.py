"""A bot at the player's elbow: it gives hints, and takes over chores such as setting up."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from turfwar_rules import bots
from turfwar_rules.analysis.coach.hints import Hint, hint
from turfwar_rules.core.game import Decision
from turfwar_tui.drawing.lines import Span, percent
from turfwar_tui.player.keymap import Control

if TYPE_CHECKING:
    from turfwar_rules.table.timeline import AnyUpdate
    from turfwar_tui.play.screen import AnyGameScreen


def _outlook(found: Hint) -> Span:
    otherwise = "" if found.idle is None else f", against {percent(found.idle)} if you do nothing"
    return Span(f"  You are then {percent(found.chance)} to win{otherwise}.", "dim")


class Assistant:
    """It thinks off the event loop, from the player's own view, and drops an answer that comes too late."""

    def __init__(self, screen: "AnyGameScreen") -> None:
        self._screen = screen
        self._chores: set[Decision] = set()
        self._hinted: tuple[AnyUpdate, Sequence[Any]] | None = None

    def hint_control(self) -> Control:
        screen = self._screen
        if self._hinted and self._hinted[0] is screen.now:
            return Control("hint", "play the hint", partial(screen.play_hint, self._hinted[1]))
        return Control("hint", "hint" if screen.mode.hints else "", self._hint)

    def _hint(self) -> None:
        screen = self._screen
        if screen.mode.hints:
            self.stand_down()
            screen.notice = [Span("Thinking...", "dim")]
            screen.spawn(partial(self._advise, screen.now), "thinking")
        else:
            screen.notice = [Span("Hints are off, unless everyone at the table agrees to them.", "warn")]

    async def _advise(self, asked: "AnyUpdate") -> None:
        screen = self._screen
        found = await screen.app.offload(hint, screen.mode.game.id, asked.view, asked.step)
        if screen.now is asked:
            self._hinted = asked, found.advice.commands
            again = Span(f"  {screen.app.keymap.label('hint')} plays it.", "dim")
            screen.notice = [Span(found.advice.reason, "good"), _outlook(found), again]
            screen.point_at(found.advice.commands[0])
            screen.redraw()

    def take_on(self, chore: Decision) -> None:
        """Answers this question for this seat, as often as it comes up before another question does."""
        self._chores.add(chore)
        self.attend(chore)

    def stand_down(self) -> None:
        self._chores.clear()

    def attend(self, pending: Decision) -> None:
        self._chores = {chore for chore in self._chores if chore.question == pending.question}
        if pending in self._chores and self._screen.question:
            self._screen.spawn(partial(self._do_chore, self._screen.now), "thinking")

    async def _do_chore(self, asked: "AnyUpdate") -> None:
        screen = self._screen
        game = screen.mode.game.id
        command = await screen.app.offload(bots.think, game, "normal", asked.view, asked.step)
        if screen.now is asked and not screen.submit(command):
            self.stand_down()
            screen.redraw()
