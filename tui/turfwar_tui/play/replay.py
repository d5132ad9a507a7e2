"""A recorded game, on the screens that it was played on."""

import secrets
from bisect import bisect_left
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from textual.timer import Timer

from turfwar_rules.bots.rivals.roster import rival_in
from turfwar_rules.core.game import Outcome, Viewer
from turfwar_rules.host.names import name_players
from turfwar_rules.table.record import HUMAN, Record
from turfwar_rules.table.table import Seat, Table
from turfwar_tui.drawing.lines import Line, Span, bar, joined
from turfwar_tui.play.mode import PlayMode
from turfwar_tui.play.screen import AnyGameScreen
from turfwar_tui.play.summary import Summary
from turfwar_tui.player.keymap import Control
from turfwar_tui.player.records import export_record
from turfwar_tui.player.settings import BEAT
from turfwar_tui.screens.dialogs import Choice, Option
from turfwar_tui.widgets.menu import stepped

_EVERYTHING = -1
"""In the list of viewers: the spectator's view, with each seat's secrets written under it."""


class Replay(PlayMode):
    live = False

    def __init__(self, record: Record, step: int = 0) -> None:
        super().__init__(Table(record, 0), ())
        frames = self._table.timeline.frames
        self._rounds = [self.game.standing(frame.state).round for frame in frames]
        self._last = len(frames) - 1
        self._first = step
        self._eyes: Viewer = None
        self._ticker: Timer | None = None

    def seat(self, viewer: Viewer) -> Seat:
        # Whoever holds a record can read all of it.
        return self._table.seat(viewer)

    def attach(self, screen: AnyGameScreen) -> None:
        screen.watch_as(None, self._first)

    def waiting(self, screen: AnyGameScreen) -> Line:
        step = screen.now.step
        eyes = {None: Span("a spectator"), _EVERYTHING: Span("everything shown")}.get(self._eyes)
        progress = bar(step / max(1, self._last), 20, "accent", screen.look.marks)
        who = eyes or screen.player(self._eyes or 0)
        return [Span("Replay ", "bold accent"), *progress, f" {step} of {self._last}   View: ", who]

    def banner(self, screen: AnyGameScreen) -> list[Line]:
        if self._eyes != _EVERYTHING:
            return []
        views = [self.seat(seat).update(screen.now.step).view for seat in range(len(self.players))]
        told = [
            [screen.player(seat), " ", *line]
            for seat, view in enumerate(views)
            if (line := screen.secret(view))
        ]
        return [joined(told, "   ")] if told else []

    def controls(self, screen: AnyGameScreen) -> list[Control]:
        controls = [
            Control("pass", "pause" if self._ticker else "play", partial(self._toggle, screen)),
            Control("step_on", "step", partial(self._step, screen, 1)),
            Control("step_back", "back", partial(self._step, screen, -1)),
            Control("turn_on", "turn", partial(self._turn, screen, 1)),
            Control("turn_back", "", partial(self._turn, screen, -1)),
            Control("next", "view", partial(self._look_through, screen, 1)),
            Control("previous", "", partial(self._look_through, screen, -1)),
        ]
        if isinstance(screen.now.pending, Outcome):
            return [Control("confirm", "summary", lambda: screen.app.push_screen(Summary(screen))), *controls]
        play_on = Control("confirm", "take a seat", partial(self._offer_to_play_on, screen))
        return [*controls[:3], play_on, *controls[3:]]

    def menu(self, screen: AnyGameScreen) -> list[Option]:
        entries: list[Option] = []
        if not isinstance(screen.now.pending, Outcome):
            entries.append(("Play on from here", partial(self._offer_to_play_on, screen)))
        if not screen.app.profile.remote:
            entries.append(
                ("Export the record", lambda: screen.app.tell("Exported", str(self._export(screen))))
            )
        return entries

    def _export(self, screen: AnyGameScreen) -> Path:
        return export_record(self._table.record(), screen.app.profile.folder)

    def _go(self, screen: AnyGameScreen, step: int) -> None:
        self._pause()
        screen.watch_as(None if self._eyes == _EVERYTHING else self._eyes, max(0, min(step, self._last)))

    def _step(self, screen: AnyGameScreen, by: int) -> None:
        self._go(screen, screen.now.step + by)

    def _turn(self, screen: AnyGameScreen, by: int) -> None:
        step = screen.now.step
        wanted = self._rounds[step] + 1 if by > 0 else self._rounds[max(0, step - 1)]
        self._go(screen, bisect_left(self._rounds, wanted))

    def _look_through(self, screen: AnyGameScreen, by: int) -> None:
        self._eyes = stepped([None, *range(len(self.players)), _EVERYTHING], self._eyes, by)
        self._step(screen, 0)

    def _pause(self) -> None:
        if self._ticker:
            self._ticker.stop()
            self._ticker = None

    def _toggle(self, screen: AnyGameScreen) -> None:
        if self._ticker:
            self._pause()
            return
        if screen.now.step == self._last:
            self._go(screen, 0)
        self._ticker = screen.set_interval(
            max(0.05, BEAT[screen.app.settings.pace] / 3), partial(self._tick, screen)
        )

    def _tick(self, screen: AnyGameScreen) -> None:
        if screen.playback.busy:
            return
        if screen.now.step == self._last or screen.app.screen is not screen:
            self._pause()
        else:
            screen.playback.inbox.append(self.seat(screen.viewer).update(screen.now.step + 1))
        screen.play_on()

    def _offer_to_play_on(self, screen: AnyGameScreen) -> None:
        choices: list[Option] = [
            ([f"Seat {seat + 1}: ", *screen.full_name(seat)], partial(self.play_on, screen, seat))
            for seat in range(len(self.players))
        ]
        body = ["This starts a new game from this moment, with new dice. Bots take the other seats."]
        screen.app.push_screen(Choice("Play on from here", choices, body))

    def play_on(self, screen: AnyGameScreen, seat: int) -> None:
        header = self._table.header
        kinds = ["normal" if player.kind == HUMAN else player.kind for player in header.players]
        rivals = {each: rival for each, player in enumerate(header.players) if (rival := rival_in(player))}
        players = name_players([*kinds[:seat], HUMAN, *kinds[seat + 1 :]], screen.app.profile.name, rivals)
        frames = self._table.timeline.frames[: screen.now.step + 1]
        entries = tuple(replace(frame.entry, seq=seq) for seq, frame in enumerate(frames))
        screen.app.play(Table(Record(replace(header, players=players), entries), secrets.randbits(128)))
