"""A visitor's place at a room's table, as their game screen sees it."""

from functools import partial
from typing import TYPE_CHECKING, Any

from turfwar_rules.core.game import Viewer
from turfwar_rules.table.table import Seat
from turfwar_tui.club.talk import remark_line
from turfwar_tui.drawing.lines import Line, Span, joined
from turfwar_tui.play.mode import PlayMode
from turfwar_tui.play.screen import AnyGameScreen
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.app import PageApp
from turfwar_tui.screens.dialogs import Choice, Option
from turfwar_tui.ssh.limits import duration
from turfwar_tui.ssh.places import Visitor
from turfwar_tui.ssh.room import Room

if TYPE_CHECKING:
    from turfwar_tui.ssh.app import RemoteApp


_STAND_IN = "normal"


class _HeldSeat(Seat):
    """Stops working the moment that a newer connection takes it, even for a key already on its way."""

    def __init__(self, room: Room, visitor: Visitor, viewer: Viewer) -> None:
        super().__init__(room.table, viewer)
        self._check = partial(room.check_holder, visitor)

    def submit(self, command: Any, seq: int) -> None:
        self._check()
        super().submit(command, seq)

    def undo(self, seq: int) -> None:
        self._check()
        super().undo(seq)

    def concede(self) -> None:
        self._check()
        super().concede()


class RoomMode(PlayMode):
    def __init__(self, app: "RemoteApp", room: Room) -> None:
        super().__init__(room.table, room.seats_of(app.visitor))
        self.room = room
        self.hints = room.terms.hints
        self._app = app
        self._screen: AnyGameScreen | None = None
        self._heard = 0
        self._any_away = bool(room.away)
        self._was_asked = room.asked in self.playing

    def seat(self, viewer: Viewer) -> Seat:
        return _HeldSeat(self.room, self._app.visitor, super().seat(viewer).viewer)

    def attach(self, screen: AnyGameScreen) -> None:
        self._screen = screen
        self.catch_up()

    def detach(self) -> None:
        self._screen = None

    def catch_up(self) -> None:
        """Takes in what has been said, and rings if the player's turn has come."""
        if not (screen := self._screen):
            return
        for remark in self.room.remarks:
            if remark.number > self._heard:
                self._heard = remark.number
                screen.say(remark_line(remark))
        asked = self.room.asked in self.playing
        if asked and not self._was_asked and self.room.shared:
            self._app.ring()
        self._was_asked = asked
        # A move is drawn by the screen itself, so only an absence needs drawing here.
        if self.room.away or self._any_away:
            screen.redraw()
        self._any_away = bool(self.room.away)

    def banner(self, screen: AnyGameScreen) -> list[Line]:
        room = self.room
        absences = [
            [
                screen.player(seat),
                Span(" is away" + ", and a bot stands in" * bool(room.stand_in(seat)) + ".", "warn"),
            ]
            for seat in room.away
            if seat != room.asked or room.stand_in(seat)
        ]
        return [joined(absences, "  ")] if absences else []

    @property
    def _awaited(self) -> int | None:
        """The seat that everyone is waiting for, if there is nobody in it."""
        seat = self.room.asked
        return seat if seat is not None and seat in self.room.away and not self.room.stand_in(seat) else None

    def waiting(self, screen: AnyGameScreen) -> Line | None:
        if (seat := self._awaited) is None:
            return None
        can_seat = self.playing and not self.room.grace_left(seat)
        advice = " You can wait, adjourn or seat a bot." if can_seat else " The game waits for them."
        return [screen.player(seat), Span(" is away.", "warn"), advice]

    def controls(self, screen: AnyGameScreen) -> list[Control]:
        controls = []
        if self.playing and (seat := self._awaited) is not None and not screen.question:
            controls.append(Control("confirm", "what now?", partial(self._offer_ways_on, screen, seat)))
        if self.room.terms.code or self.room.shared:
            # While the player is asked something, the key bar is for the answers.
            controls.append(Control("chat", "talk" * (not screen.question), self._app.talk))
        return controls

    def _offer_ways_on(self, screen: AnyGameScreen, seat: int) -> None:
        left = self.room.grace_left(seat)
        body = "Their seat is kept, and the game is saved."
        body += f" In {duration(max(1, left))} you can seat a bot until they return." * bool(left)
        title = f"{self.room.name_at(seat)} is away"
        self._app.push_screen(Choice(title, [("Wait", lambda: None), *self._ways_on(screen)], [body]))

    def _ways_on(self, screen: AnyGameScreen) -> list[Option]:
        room, visitor = self.room, self._app.visitor
        if not self.playing or not room.away:
            return []
        entries: list[Option] = [("Adjourn the game", partial(room.adjourn, visitor))]
        for seat in room.away:
            if room.stand_in(seat):
                entries.append(
                    (["Wait for ", screen.player(seat)], partial(room.seat_bot, visitor, seat, None))
                )
            elif not room.grace_left(seat):
                entries.append(
                    (
                        ["Seat a bot for ", screen.player(seat)],
                        partial(room.seat_bot, visitor, seat, _STAND_IN),
                    )
                )
        return entries

    def menu(self, screen: AnyGameScreen) -> list[Option]:
        about: list[Option] = [("Who is here", self._tell_who_is_here)] if self.room.terms.code else []
        return [*self._ways_on(screen), *about]

    def _tell_who_is_here(self) -> None:
        room = self.room
        playing = ", ".join(visitor.person.name for visitor in room.holders.values())
        watching = ", ".join(visitor.person.name for visitor in room.watchers)
        entry = "Anyone can watch from the lobby" if room.terms.public else "It takes the code to watch"
        lines = [f"Playing: {playing or 'nobody'}", f"Watching: {watching or 'nobody'}", ""]
        self._app.tell(
            f"Table {room.terms.code}", "\n".join([*lines, f"{entry}. This is game number {room.id}."])
        )

    def rematch(self, app: PageApp) -> None:
        if undecided := self.room.want_rematch(self._app.visitor):
            app.tell("Rematch", f"Waiting for {' and '.join(undecided)} to agree.")
