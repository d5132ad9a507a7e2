"""Keeps a game's screen in step with its table, through one seat's eyes."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Generic

from turfwar_rules.core.game import Decision, EventT, Outcome, Viewer, ViewT
from turfwar_rules.table.timeline import Update
from turfwar_tui.drawing.lines import Line, Span, spans
from turfwar_tui.play.handover import Handover
from turfwar_tui.play.past import Past
from turfwar_tui.play.playback import Playback
from turfwar_tui.play.story import Story, speech
from turfwar_tui.play.summary import Summary
from turfwar_tui.player.settings import BEAT
from turfwar_tui.screens.app import PageApp

if TYPE_CHECKING:
    from turfwar_tui.play.screen import GameScreen

_OWN_PACE = 0.5
"""The player knows what their own move will be, so it plays in less time than another's."""


class Follower(Generic[ViewT, EventT]):
    """Plays the table's updates out, and then turns to whoever must decide."""

    def __init__(self, screen: "GameScreen[ViewT, EventT, Any]") -> None:
        self._screen, self._mode = screen, screen.mode
        self.viewer: Viewer = self._mode.playing[0] if len(self._mode.playing) == 1 else None
        self.now: Update[ViewT, EventT] = self._mode.seat(self.viewer).update()
        """The latest update shown."""
        self.past: Past[ViewT, EventT] = Past(self._mode.seat(self.viewer))
        self.story = Story(self._tell)
        self.playback = Playback(self._after, self._present, self._next_frame)
        self.summarised = False
        self._unsubscribe: Callable[[], object] = lambda: None
        self._trusted: Viewer = None
        self._read_by = 0.0
        self._app: PageApp | None = None
        """Kept, since Textual would answer with whichever app made the move."""

    def start(self) -> None:
        self._app = self._screen.app
        self.watch_as(self.viewer)
        self._mode.attach(self._screen)
        if self.now.step == 0:
            self._hear_rivals()

    def stop(self) -> None:
        self._unsubscribe()
        self.playback.pause()
        self._mode.detach()

    def watch_as(self, viewer: Viewer, step: int = -1) -> None:
        seat = self._mode.seat(viewer)
        self._unsubscribe()
        self.playback.inbox.clear()
        self.playback.advance(skip=True)
        if viewer != self.viewer:
            # A hint or a refusal can name a secret.
            self._screen.notice = ""
            self.story.forget()
        self.viewer, self._unsubscribe = viewer, seat.subscribe(self._receive)
        self.past = Past(seat)
        self._show(seat.update(step))

    def _show(self, update: Update[ViewT, EventT]) -> None:
        self.now = update
        self.past.reach(update)
        self._screen.enter()

    def play_on(self, *, skip: bool = False) -> None:
        if self._in_front:
            self.playback.advance(skip=skip)
            if not self.playback.busy:
                self._settle()
            self._screen.redraw()

    def skip_ahead(self) -> None:
        """Catching up may play the next part of a plan, which is skipped in its turn."""
        while self.playback.busy and self._in_front:
            self.play_on(skip=True)

    def summarise(self) -> None:
        self.summarised = True
        self._screen.app.push_screen(Summary(self._screen))

    @property
    def _in_front(self) -> bool:
        return self._screen.is_attached and self._screen.app.screen_stack[-1:] == [self._screen]

    def _after(self, seconds: float, job: Callable[[], object]) -> Callable[[], object]:
        assert self._app
        return self._app.after(seconds, job)

    def _receive(self, update: Update[ViewT, EventT]) -> None:
        # This runs in whichever app made the move, so it may only leave word.
        self.playback.inbox.append(update)
        self._after(0, self._arrived)

    def _arrived(self) -> None:
        # The player's own move has been shown already, and one that is being played out leads to the next.
        if self.playback.inbox and not self.playback.showing:
            self.play_on()

    def _next_frame(self) -> None:
        if self._in_front:
            shown = self.now
            self.playback.advance()
            if self.playback.busy and self.now is shown:
                self._screen.redraw_frame()
            else:
                self.play_on()

    def _present(self, update: Update[ViewT, EventT]) -> Iterator[float]:
        screen = self._screen
        beat = BEAT[screen.app.settings.pace]
        if update.step <= self.now.step:
            self.story.take_back(update.step)
            self._show(update)
            return
        own = update.actor in self._mode.playing
        if not own:
            yield self._read_by - time.monotonic()
        yield from (beats * beat * (_OWN_PACE if own else 1) for beats in screen.act_out(update))
        lines = self._passage(self.now.view, update)
        self.story.set(update.step, lines)
        self._show(update)
        self._hear_rivals()
        self._read_by = time.monotonic() + beat * min(6.0, 0.5 + 1.5 * len(lines))
        if isinstance(update.pending, Outcome) and self._mode.live:
            yield 6 * beat

    def _hear_rivals(self) -> None:
        if self._screen.app.settings.talk and (quip := self._mode.quip(self.now.step)):
            self.story.add_aside(self.now.step, speech(self._screen.player(quip.seat), quip.words))

    def _tell(self, step: int) -> Sequence[Line]:
        seat = self._mode.seat(self.viewer)
        return self._passage(seat.update(max(0, step - 1)).view, seat.update(step))

    def _passage(self, before: ViewT, update: Update[ViewT, EventT]) -> Sequence[Line]:
        lines = self._marked(self._screen.narrate(before, update), update)
        notice: Line = [Span("From here on, this game follows a newer revision of the rules.", "warn")]
        return [notice, *lines] if update.new_rules else lines

    def _marked(self, lines: Sequence[Line], update: Update[ViewT, EventT]) -> Sequence[Line]:
        """Says so if the move was not the player's own."""
        if update.by == "clock" and update.actor is not None:
            return [[self._screen.player(update.actor), Span(" is out of time.", "warn")], *lines]
        if update.by == "stand-in" and lines:
            return [[Span("Stand-in: ", "warn"), *spans(lines[0])], *lines[1:]]
        return lines

    def _settle(self) -> None:
        """The screen has caught up with the table: turns to whoever must decide, or ends the game."""
        pending = self.now.pending
        if isinstance(pending, Outcome):
            if self._mode.live and not self.summarised:
                self.summarise()
            return
        if pending.seat in self._mode.playing:
            self._turn_to(pending)
        self._screen.assistant.attend(pending)
        self._screen.caught_up()

    def _turn_to(self, pending: Decision) -> None:
        screen = self._screen
        guarded = screen.hot_seat and screen.guards(pending)
        if guarded and self._trusted != pending.seat:
            self.watch_as(None)
            screen.app.push_screen(Handover(screen, pending.seat, partial(self._take_over, pending.seat)))
            return
        self._trusted = pending.seat if guarded else None
        if self.viewer != pending.seat:
            self.watch_as(pending.seat)

    def _take_over(self, seat: int) -> None:
        self._trusted = seat
        self.watch_as(seat)
