"""The club's home: what needs the player, the open tables, the way to everything else, and the talk."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.containers import Horizontal
from textual.widget import Widget

from turfwar_themes import stylesheet
from turfwar_tui.club.app import ClubApp
from turfwar_tui.club.features import ROWS, Row
from turfwar_tui.club.game_lists import OpenTablesPage, open_table_row, watch_row
from turfwar_tui.club.list_page import About, ListPage, remark, section
from turfwar_tui.club.needs import NOTHING, NeedsPage, need_row
from turfwar_tui.club.talk import TalkPanel
from turfwar_tui.drawing.lines import Line, Span, fit, joined, wrap
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.column_menu import Column, ColumnMenu
from turfwar_tui.widgets.menu import Item
from turfwar_tui.widgets.panel import Panel

_MOST_TABLES = 6
_WIDEST = 96


def lobby_item(app: ClubApp) -> Item:
    """Its row on the home screen."""
    needs = app.lobby.inbox.count(app.visitor.person.owner)
    here = len({visitor.person.owner for visitor in app.lobby.present})
    value = [Span(f"{needs} for you  " if needs else "", "bold warn"), Span(f"{here} here", "good")]
    about = "Play the other members: tables, challenges, your moves and the noticeboard."
    return Item("Lobby", lambda: app.push_screen(LobbyPage()), value=value, about=about)


class LobbyPage(ListPage):
    STAYS_UNDER_GAMES = True
    DEFAULT_CSS = stylesheet("lobby")

    def __init__(self) -> None:
        super().__init__("Lobby")
        self._columns: list[Column] = []
        self.menu = ColumnMenu(lambda: self.rows, lambda: self._columns, id="tables")

    def widgets(self) -> Iterable[Widget]:
        yield self.menu
        yield Horizontal(TalkPanel(self.lobby.chat, "lobby-talk"), Panel(self._draw_company, id="company"))
        yield Panel(self.draw_about, id="prompt", ground="panel/accent/14")

    def page_controls(self) -> list[Control]:
        return [Control("chat", "talk", self.app.talk)]

    def on_screen_resume(self) -> None:
        """Coming back, the cursor goes to what most needs the player, if that has changed."""
        before = self._most_needed
        self.catch_up()
        if self._most_needed not in (before, None):
            self.menu.index = 0

    @property
    def _most_needed(self) -> object:
        return next((row.about.key for row in self.rows[1:2] if row.about), None)

    def on_resize(self) -> None:
        self.catch_up()

    def list_rows(self) -> list[Item]:
        width = min(self.app.size.width, _WIDEST) // len(ROWS)
        self._columns = [Column(title, [*map(self._item, rows)], width) for title, rows in ROWS.items()]
        needs = [need_row(self.app, need) for need in self.lobby.inbox.needs(self.owner)]
        offers = self.lobby.offers.open_to(self.owner, _MOST_TABLES + 1)
        tables = [open_table_row(self.app, offer) for offer in offers]
        # Needs come first, but leave a row for the tables. Each list has a title, with a gap between.
        room = self._room - 3
        needs = self._cut(needs, room - 1, NeedsPage) or [remark(NOTHING)]
        room = min(_MOST_TABLES, room - len(needs))
        tables = self._cut(tables, room, OpenTablesPage) or [remark("None. Open one, and others can join.")]
        rows = [section("Needs you"), *needs, Item(""), section("Open tables"), *tables]
        games = [
            watch_row(self.app, live) for live in self.lobby.games_to_watch if not live.seats_of(self.visitor)
        ]
        games = games[: max(0, min(_MOST_TABLES, self._room - len(rows) - 2))]
        return [*rows, Item(""), section("On now"), *games] if games else rows

    @property
    def _room(self) -> int:
        """The rows above the columns, which have a gap and their titles over them."""
        height = self.app.size.height
        below = height // 5 + 3  # The talk, as lobby.tcss has it, the prompt and the keys.
        return max(5, height - 2 - below - 2 - max(map(len, ROWS.values())))

    def _cut(self, rows: list[Item], room: int, page: Callable[[], Page]) -> list[Item]:
        if len(rows) <= room:
            return rows
        about = About(page, "show", "The whole list.")
        more = Item(
            [Span("More..." if room > 1 else "Several...", "accent")],
            lambda: self.app.push_screen(page()),
            about=about,
        )
        return [*rows[: room - 1], more]

    def _item(self, row: Row) -> Item:
        news = row.news(self.app)
        about = About(row.label, "choose", row.about)
        return Item(row.label, partial(row.open, self.app), value=news and [Span(news, "good")], about=about)

    def _draw_company(self, width: int, height: int) -> list[Line]:
        people = [visitor.person for visitor in self.lobby.directory.here().values()]
        names = joined(
            ([Span(each.name, "bold" if each.owner == self.owner else "")] for each in people), ", "
        )
        rows = wrap(names, width - 2)
        if len(rows) >= height > 1:
            rows[height - 2 :] = [fit([*rows[height - 2], Span(" " * width)], width - 2)]
        lines: list[Line] = [[Span("Here now ", "bold accent"), Span(str(len(people)), "dim")], *rows]
        return [[" ", *line] for line in lines]
