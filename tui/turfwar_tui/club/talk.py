"""What is said at a table or in the lobby: the panel that shows it, and the box to read and write in."""

from collections.abc import Iterable
from functools import partial

from textual.widget import Widget
from textual.widgets import Input

from turfwar_rules.core.errors import TurfwarError
from turfwar_rules.host.chat import Chat, Remark
from turfwar_themes import stylesheet
from turfwar_tui.club.app import ClubApp
from turfwar_tui.club.company import CompanyPage
from turfwar_tui.drawing.lines import Line, Span, fit, paragraphs, styled, wrap
from turfwar_tui.drawing.look import side
from turfwar_tui.play.story import speech
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.dialogs import Dialog
from turfwar_tui.widgets.panel import Panel

_SILENCE: Line = [Span("Nobody has spoken yet.", "dim")]


def remark_line(remark: Remark) -> Line:
    if not remark.speaker:
        return [Span(remark.text, "italic dim")]
    colour = "accent" if remark.seat is None else side(remark.seat)
    return speech(Span(remark.speaker, f"bold {colour}"), remark.text)


def _heard(app: ClubApp, chat: Chat) -> list[Line]:
    muted = app.lobby.moderation.ignored_by(app.visitor.person.owner)
    return [remark_line(remark) for remark in chat.remarks if remark.owner not in muted] or [_SILENCE]


class TalkPanel(Panel):
    """The latest that has been said, less what the player has muted. A click opens the rest."""

    app: ClubApp  # type: ignore[assignment]

    def __init__(self, chat: Chat, id: str = "talk", ground: str = "background") -> None:
        super().__init__(self._latest, id=id, ground=ground, subject=self._state)
        self._chat = chat
        self._last_state: object = None

    def _state(self) -> object:
        """The same object for as long as there is nothing new to draw."""
        muted = self.app.lobby.moderation.ignored_by(self.app.visitor.person.owner)
        if (state := (self._chat.changes, muted, self.room)) != self._last_state:
            self._last_state = state
        return self._last_state

    def _latest(self, width: int, height: int) -> list[Line]:
        *earlier, newest = _heard(self.app, self._chat)[-height:]
        rows = wrap(newest, width - 2, 2)
        if len(rows) > height:
            # Its start says who is speaking, so it is the end that is cut.
            rows[height - 1 :] = [fit([*rows[height - 1], Span(" " * width)], width - 2)]
        rows[:0] = paragraphs(earlier, width - 2, 2)
        return [styled([" ", *fit(row, width - 1)], tap=self.app.talk) for row in rows[-height:]]


class TalkBox(Dialog):
    """It closes once a message is sent, and stays to say why one is refused."""

    DEFAULT_CSS = stylesheet("talk_box")
    AUTO_FOCUS = "Input"
    app: ClubApp  # type: ignore[assignment]

    def __init__(self) -> None:
        super().__init__("")
        lobby, place = self.app.lobby, self.app.visitor.place
        self.caption = "Say to the table" if place else "Say to the lobby"
        self._chat = place.chat if place else lobby.chat
        self._rows_back = 0
        self._refusal = ""
        # With room to spare, so that a long message is refused with a reason and not cut short.
        self.field = Input(max_length=2 * lobby.limits.chat_length, compact=True)
        self.field.cursor_blink = False

    def catch_up(self) -> None:
        self.redraw()

    def widgets(self) -> Iterable[Widget]:
        yield Panel(self._draw_history, id="history", ground="panel", on_wheel=self._scroll)
        yield self.field
        yield Panel(self._draw_refusal, ground="panel")

    def on_mount(self) -> None:
        self.set_focus(self.field)

    def controls(self) -> list[Control]:
        moves = {"up": -1, "down": 1, "page_up": -8, "page_down": 8}
        return [
            Control("confirm", "send", self._send),
            Control("next", "mute or remove", self._open_company),
            *(
                Control(action, "earlier" if action == "up" else "", partial(self._scroll, by))
                for action, by in moves.items()
            ),
            Control("back", "close", self.close),
        ]

    def _send(self) -> None:
        try:
            self.app.lobby.say(self.app.visitor, self.field.value)
        except TurfwarError as error:
            self._refusal = str(error)
        else:
            self.close()

    def _open_company(self) -> None:
        self.close()
        self.app.push_screen(CompanyPage())

    def _scroll(self, by: int) -> None:
        self._rows_back -= by

    def _draw_history(self, width: int, height: int) -> list[Line]:
        rows = paragraphs(_heard(self.app, self._chat), width - 2, 2)
        self._rows_back = max(0, min(self._rows_back, len(rows) - height))
        shown = rows[: len(rows) - self._rows_back][-height:]
        lines: list[Line] = [[" ", *row] for row in shown]
        return [*[""] * (height - len(lines)), *lines]

    def _draw_refusal(self, width: int, height: int) -> list[Line]:
        return [[" ", *row] for row in wrap([Span(self._refusal, "bad")], width - 2) if self._refusal]
