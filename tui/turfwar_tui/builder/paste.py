"""Pasting or typing a list, and mending it in place if it cannot be read."""

from collections.abc import Callable, Iterable
from functools import partial

from textual import events
from textual.widget import Widget
from textual.widgets import TextArea

from turfwar_rules.content.gangs.reading import Reading, read_gang
from turfwar_rules.core.errors import TurfwarError
from turfwar_rules.core.text import printable_lines
from turfwar_themes import stylesheet
from turfwar_tui.builder.drawing import inset
from turfwar_tui.builder.review import ReviewScreen
from turfwar_tui.commands.gangs import report_on
from turfwar_tui.drawing.lines import Line, Span, paragraphs
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.panel import Panel

_MOST = 20_000
"""Characters. The longest legal list has a quarter as many."""


class _Field(TextArea):
    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        event.prevent_default()
        if isinstance(page := self.screen, PasteScreen):
            page.app.act(lambda: page.pasted(event.text), page)


class PasteScreen(Page):
    """Reads the text, and shows what was understood. If it cannot be read, the screen stays and says why."""

    DEFAULT_CSS = stylesheet("builder_paste")

    def __init__(self, keep: Callable[[Reading], Callable[[], object]], text: str = "") -> None:
        """`keep` saves the gang, and gives what to do once this screen has closed."""
        super().__init__()
        self._keep = keep
        self._first, self._fault = text, ""
        self.field = _Field(show_line_numbers=True, compact=True, highlight_cursor_line=False)
        self.field.cursor_blink = False

    def widgets(self) -> Iterable[Widget]:
        yield Panel(self._draw_advice, id="advice")
        yield self.field

    def heading(self) -> tuple[Line, Line]:
        return [Span("Paste a list", "bold accent")], ""

    def on_mount(self) -> None:
        self.set_focus(self.field)
        if self._first:
            self.call_later(self.app.act, partial(self.pasted, self._first), self)

    def controls(self) -> list[Control]:
        return [
            Control("next", "read it", self._review),
            Control("confirm", "", partial(self.field.insert, "\n")),
            Control("up", "", self.field.action_cursor_up),
            Control("down", "", self.field.action_cursor_down),
            Control("back", "cancel", self.close),
        ]

    def pasted(self, text: str) -> None:
        whole = not self.field.text.strip()
        if len(self.field.text) + len(text) > _MOST:
            self._fault = f"That is more than {_MOST:,} characters, and far too long for a list."
            return
        self.field.insert(printable_lines(text))
        if whole:
            self._review()

    def _review(self) -> None:
        library, text = self.app.profile.library, self.field.text
        try:
            reading = read_gang(text.encode(), "", library.cards)
        except TurfwarError as error:
            self._fault = str(error)
            return
        self._fault = ""
        cards, keep = library.cards(reading.gang.game), partial(self._finish, reading)
        self.app.push_screen(ReviewScreen(text, report_on(library, reading), cards, keep))

    def _finish(self, reading: Reading) -> None:
        then = self._keep(reading)
        self.app.pop_screen()
        self.close()
        then()

    def _draw_advice(self, width: int, height: int) -> list[Line]:
        advice = Span("Paste or type a list for either game: from a chat, a spreadsheet or a file.", "dim")
        lines = paragraphs([[Span(f"! {self._fault}", "bad") if self._fault else advice]], width - 2)
        return inset(["", *lines, ""])
