"""Small boxes over a screen: a message, a choice, a line of text."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widget import Widget

from turfwar_rules.core.errors import TurfwarError
from turfwar_rules.core.text import MAX_NAME, tidy
from turfwar_themes import stylesheet
from turfwar_tui.drawing.lines import Line, Span, paragraphs, spans
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.menu import Item, Menu
from turfwar_tui.widgets.panel import Panel

Option = tuple[Line, Callable[[], object]]
"""A row of a Choice."""

_MOST_LINES = 16


class Dialog(Page):
    """A title and some text. Subclasses add to it with `widgets`."""

    DEFAULT_CSS = stylesheet("dialog")

    def __init__(self, title: str, body: Sequence[Line] = ()) -> None:
        super().__init__()
        self.caption = title
        self.body = body

    def widgets(self) -> Iterable[Widget]:
        return ()

    def heading(self) -> tuple[Line, Line]:
        return self.caption, ""

    def compose(self) -> ComposeResult:
        with Vertical(id="box"):
            yield Panel(self._draw_body, ground="panel")
            yield from self.widgets()
            yield Panel(lambda width, height: ["", *self.draw_keys(width, height)], ground="panel")

    def controls(self) -> list[Control]:
        return [Control("confirm", "OK", self.close), Control("back", "", self.close)]

    def _draw_body(self, width: int, height: int) -> list[Line]:
        body: list[Line] = [*paragraphs(self.body, width - 2)]
        if (over := len(body) - _MOST_LINES) > 0:
            body[_MOST_LINES - 1 :] = [[Span(f"And {over + 1} more lines.", "dim")]]
        lines: list[Line] = [*paragraphs([[Span(self.caption, "bold accent")]], width - 2)]
        lines += ["", *body] if body else []
        return [[" ", *spans(line)] for line in lines]


class Choice(Dialog):
    """Closes, then does what was chosen, from the list or by one of `shortcuts`."""

    def __init__(
        self,
        title: str,
        choices: Sequence[Option],
        body: Sequence[Line] = (),
        shortcuts: Sequence[Control] = (),
    ) -> None:
        super().__init__(title, body)
        self._shortcuts = [each._replace(run=partial(self._choose, each.run)) for each in shortcuts]
        items = [Item(""), *(Item(label, partial(self._choose, run)) for label, run in choices)]
        self.menu = Menu(lambda: items, ground="panel")

    def widgets(self) -> Iterable[Widget]:
        yield self.menu

    def controls(self) -> list[Control]:
        return [*self.menu.controls(), *self._shortcuts, Control("back", "cancel", self.close)]

    def _choose(self, run: Callable[[], object]) -> None:
        self.close()
        run()


def confirm(question: str, yes: str, run: Callable[[], object], body: Sequence[Line] = ()) -> Choice:
    """The cursor starts on the answer that changes nothing."""
    return Choice(question, [("No", lambda: None), (yes, run)], body)


class AskText(Dialog):
    """Hands one tidied line to `take`. If that raises a TurfwarError, the box stays open and says why."""

    AUTO_FOCUS = "Input"

    def __init__(
        self, title: str, take: Callable[[str], object], value: str = "", limit: int = MAX_NAME
    ) -> None:
        from textual.widgets import Input

        super().__init__(title)
        self._take = take
        self.field = Input(value, max_length=limit, compact=True)
        self.field.cursor_blink = False

    def widgets(self) -> Iterable[Widget]:
        yield self.field

    def on_mount(self) -> None:
        self.set_focus(self.field)

    def controls(self) -> list[Control]:
        return [Control("confirm", "OK", self._accept), Control("back", "cancel", self.close)]

    def _accept(self) -> None:
        text = tidy(self.field.value)
        self.close()
        try:
            self._take(text)
        except TurfwarError as error:
            again = AskText(self.caption, self._take, text, self.field.max_length or MAX_NAME)
            again.body = [[Span(str(error), "bad")]]
            self.app.push_screen(again)
