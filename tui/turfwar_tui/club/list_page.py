"""A page of rows that follow the club as it changes, with a line about the one under the cursor."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import NamedTuple

from textual.widget import Widget

from turfwar_rules import catalog
from turfwar_rules.core.errors import FileError
from turfwar_themes import stylesheet
from turfwar_tui.club.app import ClubApp
from turfwar_tui.drawing.lines import Line, Span, paragraphs
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.menu import Item, Menu
from turfwar_tui.widgets.panel import Panel

PAGE = 50
"""How many more rows a long list fetches at a time."""


class About(NamedTuple):
    key: object
    """Keeps the cursor on its row while others come and go."""
    verb: str
    text: str
    dismiss: Callable[[], object] | None = None


def game_title(game: str) -> Span:
    listing = catalog.listing(game)
    return Span(listing.title, f"neon{catalog.GAMES.index(listing) + 1}")


def game_name(game: str) -> Span:
    """In one word."""
    return Span(game.title(), game_title(game).style)


def section(title: str) -> Item:
    return Item([Span(title, "bold accent")])


def remark(text: str) -> Item:
    return Item([Span(text, "dim")])


class ListPage(Page):
    DEFAULT_CSS = stylesheet("list_page")
    app: ClubApp

    def __init__(self, title: str) -> None:
        super().__init__()
        self.caption = title
        self.lobby, self.visitor = self.app.lobby, self.app.visitor
        self.rows: list[Item] = []
        self.wanted = PAGE
        self.menu = Menu(lambda: self.rows, id="list")

    @abstractmethod
    def list_rows(self) -> list[Item]:
        """Each that can be chosen has an `About`."""

    @property
    def owner(self) -> str:
        return self.visitor.person.owner

    def more(self, found: int) -> list[Item]:
        """The last row of a list for which one more than `wanted` was sought, if that was found."""
        about = About(("more", self.wanted), "show", "The list goes on.")
        return (
            [Item([Span("More...", "accent")], self._want_more, about=about)] if found > self.wanted else []
        )

    def _want_more(self) -> None:
        self.wanted += PAGE
        self.catch_up()

    def catch_up(self) -> None:
        before = self.menu.current
        try:
            self.rows = self.list_rows()
        except FileError as error:
            self.rows = [Item([Span(str(error), "bad")])]
        keys = [row.about and row.about.key for row in self.menu.items()]
        if before and before.about.key in keys:
            self.menu.index = keys.index(before.about.key)
        self.redraw()

    def on_mount(self) -> None:
        self.catch_up()

    def on_screen_resume(self) -> None:
        self.catch_up()

    def widgets(self) -> Iterable[Widget]:
        yield self.menu
        yield Panel(self.draw_about, id="prompt", ground="panel/accent/14")

    def heading(self) -> tuple[Line, Line]:
        return [Span(self.caption, "bold accent")], self.visitor.person.name

    def page_controls(self) -> list[Control]:
        return []

    def controls(self) -> list[Control]:
        row = self.menu.current
        controls = self.menu.controls(row.about.verb if row else "choose")
        if row and row.about.dismiss:
            controls.append(Control("pass", "dismiss", row.about.dismiss))
        return [*controls, *self.page_controls(), *super().controls()]

    def draw_about(self, width: int, height: int) -> list[Line]:
        row = self.menu.current
        return [[" ", *line] for line in paragraphs([row.about.text if row else ""], width - 2)]
