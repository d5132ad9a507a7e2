"""A visitor's place at a server's table, as their game screen sees it."""

from functools import partial

from turfwar_rules.host.limits import duration
from turfwar_rules.host.live_table import LiveTable
from turfwar_tui.club.app import ClubApp
from turfwar_tui.club.company import CompanyPage
from turfwar_tui.club.talk import TalkPanel
from turfwar_tui.drawing.lines import Line, Span, joined
from turfwar_tui.play.mode import HostedMode
from turfwar_tui.play.screen import AnyGameScreen
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.app import PageApp
from turfwar_tui.screens.dialogs import Choice, Option
from turfwar_tui.widgets.panel import Panel

_STAND_IN = "normal"


class SharedMode(HostedMode):
    def __init__(self, app: ClubApp, hosted: LiveTable) -> None:
        super().__init__(hosted, app.visitor, app.profile)
        self._app = app
        self._screen: AnyGameScreen | None = None
        self._any_away = bool(hosted.away)
        self._was_asked = hosted.asked in self.playing

    def attach(self, screen: AnyGameScreen) -> None:
        self._screen = screen
        self.catch_up()

    def detach(self) -> None:
        self._screen = None

    def catch_up(self) -> None:
        """Takes in what has been said, and rings if the player's turn has come."""
        if not (screen := self._screen):
            return
        screen.talk.redraw()
        asked = self.hosted.asked in self.playing
        if asked and not self._was_asked and self.hosted.shared:
            self._app.ring()
        self._was_asked = asked
        # A move is drawn by the screen itself, so only an absence needs drawing here.
        if self.hosted.away or self._any_away:
            screen.redraw()
        self._any_away = bool(self.hosted.away)

    def banner(self, screen: AnyGameScreen) -> list[Line]:
        hosted = self.hosted
        absences = [
            [
                screen.player(seat),
                Span(" is away, and a bot stands in." if hosted.stand_in(seat) else " is away.", "warn"),
            ]
            for seat in hosted.away
            if seat != hosted.asked or hosted.stand_in(seat)
        ]
        return [joined(absences, "  ")] if absences else []

    @property
    def _awaited(self) -> int | None:
        """The seat that everyone is waiting for, if there is nobody in it."""
        seat = self.hosted.asked
        return (
            seat if seat is not None and seat in self.hosted.away and not self.hosted.stand_in(seat) else None
        )

    def waiting(self, screen: AnyGameScreen) -> Line | None:
        if (seat := self._awaited) is None:
            return None
        can_seat = self.playing and not self.hosted.grace_left(seat)
        advice = " You can wait, adjourn or seat a bot." if can_seat else " The game waits for them."
        return [screen.player(seat), Span(" is away.", "warn"), advice]

    def controls(self, screen: AnyGameScreen) -> list[Control]:
        controls = []
        if self.playing and (seat := self._awaited) is not None and not screen.question:
            controls.append(Control("confirm", "what now?", partial(self._offer_ways_on, screen, seat)))
        return controls

    @property
    def _has_company(self) -> bool:
        return bool(self.hosted.terms.code or self.hosted.shared)

    def talk_panel(self) -> Panel | None:
        return TalkPanel(self.hosted.chat, "table-talk", "panel/background/50") if self._has_company else None

    def talk_controls(self) -> list[Control]:
        return [Control("chat", "talk", self._app.talk)] if self._has_company else []

    def _offer_ways_on(self, screen: AnyGameScreen, seat: int) -> None:
        left = self.hosted.grace_left(seat)
        body = "Their seat is kept, and the game is saved."
        if left:
            body += f" In {duration(max(1, left))} you can seat a bot until they return."
        title = f"{self.hosted.name_at(seat)} is away"
        self._app.push_screen(Choice(title, [("Wait", lambda: None), *self._ways_on(screen)], [body]))

    def _ways_on(self, screen: AnyGameScreen) -> list[Option]:
        hosted, visitor = self.hosted, self.visitor
        if not self.playing or not hosted.away:
            return []
        entries: list[Option] = [("Adjourn the game", partial(hosted.adjourn, visitor))]
        for seat in hosted.away:
            if hosted.stand_in(seat):
                entries.append(
                    (["Wait for ", screen.player(seat)], partial(hosted.seat_bot, visitor, seat, None))
                )
            elif not hosted.grace_left(seat):
                entries.append(
                    (
                        ["Seat a bot for ", screen.player(seat)],
                        partial(hosted.seat_bot, visitor, seat, _STAND_IN),
                    )
                )
        return entries

    def menu(self, screen: AnyGameScreen) -> list[Option]:
        company: Option = ("Who is here", lambda: self._app.push_screen(CompanyPage()))
        return [*self._ways_on(screen), *([company] if self._has_company else [])]

    def play_again(self, app: PageApp) -> None:
        if undecided := self.hosted.offer_rematch(self.visitor):
            app.tell("Rematch", f"Waiting for {' and '.join(undecided)} to agree.")
