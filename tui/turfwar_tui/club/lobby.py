"""The lobby: the tables to join, go back to or watch, who is here, and what they say."""

import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from textual.containers import Horizontal
from textual.widget import Widget

from turfwar_rules import catalog
from turfwar_rules.core.errors import FileError
from turfwar_rules.core.game import Decision
from turfwar_rules.core.text import counted
from turfwar_rules.host.live_table import LiveTable
from turfwar_rules.host.members import LONGEST_NAME
from turfwar_rules.host.places import Visitor
from turfwar_rules.host.waiting_table import WaitingTable
from turfwar_rules.storage.games import SavedGame
from turfwar_rules.table.record import Player
from turfwar_themes import stylesheet
from turfwar_tui.club.app import ClubApp
from turfwar_tui.club.shared_form import SharedForm
from turfwar_tui.club.tables import NewTable
from turfwar_tui.club.talk import talk_panel
from turfwar_tui.drawing.lines import Line, Span, paragraphs, plain, spread
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.dialogs import AskText
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.menu import Item, Menu
from turfwar_tui.widgets.panel import Panel


class About(NamedTuple):
    key: object
    """Keeps the cursor on its row while others come and go."""
    verb: str
    text: str


def _title(game: str) -> Span:
    listing = catalog.listing(game)
    return Span(listing.title, f"neon{catalog.GAMES.index(listing) + 1}")


def _sides(players: Sequence[Player]) -> str:
    return " v ".join(player.name for player in players)


class LobbyPage(Page):
    STAYS_UNDER_GAMES = True
    DEFAULT_CSS = stylesheet("lobby") + stylesheet("talk")
    app: ClubApp

    def __init__(self) -> None:
        super().__init__()
        self._lobby, self._visitor = self.app.lobby, self.app.visitor
        self._rows = self._list_rows()
        self.menu = Menu(lambda: self._rows, id="tables")

    def catch_up(self) -> None:
        before = self.menu.current
        self._rows = self._list_rows()
        keys = [row.about and row.about.key for row in self._rows]
        self.menu.index = keys.index(before.about.key) if before and before.about.key in keys else 0
        self.redraw()

    def on_screen_resume(self) -> None:
        self.catch_up()

    def widgets(self) -> Iterable[Widget]:
        yield Horizontal(self.menu, Panel(self._draw_company, id="company"))
        yield talk_panel(self._lobby.chat)
        yield Panel(self._draw_about, id="prompt", ground="panel/accent/14")

    def heading(self) -> tuple[Line, Line]:
        return [Span("Lobby", "bold accent")], self._visitor.person.name

    def controls(self) -> list[Control]:
        row = self.menu.current
        talk = Control("chat", "talk", self.app.talk)
        return [*self.menu.controls(row.about.verb if row else "choose"), talk, *super().controls()]

    def _list_rows(self) -> list[Item]:
        app, lobby, visitor = self.app, self._lobby, self._visitor

        def action(label: str, page: Callable[[], Page], about: str) -> Item:
            return Item(
                [Span(label, "bold")], lambda: app.push_screen(page()), about=About(label, "choose", about)
            )

        def section(title: str, rows: list[Item], none: str) -> list[Item]:
            return [Item(""), Item([Span(title, "bold accent")]), *(rows or [Item([Span(none, "dim")])])]

        try:
            mine, none = lobby.store.games(visitor.person.owner, finished=False), "None unfinished."
        except FileError as error:
            mine, none = [], str(error)
        by_code = partial(AskText, "The table's code", partial(lobby.join_by_code, visitor))
        rename = partial(lobby.rename, visitor)
        return [
            action(
                "Open a table",
                lambda: NewTable(SharedForm(app.profile)),
                "Choose a game, and who may sit down.",
            ),
            action("Join with a code", by_code, "Sit down at a friend's table, or watch its game."),
            action(
                "Change your nickname",
                lambda: AskText("Your nickname", rename, visitor.person.name, LONGEST_NAME),
                "What the others call you, from your next game on.",
            ),
            *section(
                "Open tables",
                [*map(self._table_row, lobby.open_tables)],
                "None. Open one, and others can join.",
            ),
            *section("Your games", [*map(self._own_row, mine)], none),
            *section(
                "Games to watch",
                [self._live_row(live) for live in lobby.games_to_watch if not live.seats_of(visitor)],
                "None just now.",
            ),
        ]

    def _table_row(self, table: WaitingTable) -> Item:
        plan = table.plan
        form = SharedForm(self.app.profile, plan)
        options = ", ".join(f"{plain(row.label)} {plain(row.value)}" for row in form.option_items()[3:])
        value = [_title(plan.game.id), Span(f"  {len(table.free)} free", "good")]
        about = About(table.code, "sit down", f"{counted(len(plan.kinds), 'player')}. {options}.")
        return Item(
            table.opener.name, partial(self._lobby.join, self._visitor, table), value=value, about=about
        )

    def _own_row(self, saved: SavedGame) -> Item:
        assert isinstance(saved.pending, Decision)
        owner, asked = self._visitor.person.owner, saved.pending.seat
        rivals = [player for player, whose in zip(saved.players, saved.owners, strict=True) if whose != owner]
        turn = Span("  your turn", "bold warn") if saved.owners[asked] == owner else Span("")
        moved = time.strftime("%d %b, %H:%M UTC", time.gmtime(saved.updated))
        about = About(
            saved.id, "continue", f"{saved.players[asked].name} to play. The last move was on {moved}."
        )
        label = f"v {_sides(rivals)}" if rivals else _sides(saved.players)
        return Item(label, partial(self.app.resume, saved.id), value=[_title(saved.game), turn], about=about)

    def _live_row(self, live: LiveTable) -> Item:
        sides = _sides(live.table.header.players)
        about = About(live.id, "watch", f"{sides}. {len(live.watchers)} watching. Spectators see no secrets.")
        join = partial(self._lobby.join, self._visitor, live)
        return Item(sides, join, value=[_title(live.table.game.id)], about=about)

    def _draw_about(self, width: int, height: int) -> list[Line]:
        row = self.menu.current
        return [[" ", *line] for line in paragraphs([row.about.text if row else ""], width - 2)]

    def _draw_company(self, width: int, height: int) -> list[Line]:
        # Of a person's connections, one that is at a table speaks for them.
        by_activity = sorted(self._lobby.present, key=lambda visitor: visitor.place is not None)
        people = sorted(
            {each.person.owner: each for each in by_activity}.values(),
            key=lambda each: each.person.name.casefold(),
        )
        lines: list[Line] = [[Span("Here now ", "bold accent"), Span(str(len(people)), "dim")]]
        lines += [self._company_line(visitor, width - 2) for visitor in people[: height - 1]]
        if len(people) >= height:
            lines[-1] = [Span(f"and {len(people) - height + 2} more", "dim")]
        return [[" ", *line] for line in lines]

    def _company_line(self, visitor: Visitor, width: int) -> Line:
        person, place = visitor.person, visitor.place
        doing = "" if place is None else "waiting"
        if isinstance(place, LiveTable):
            doing = "playing" if place.seats_of(visitor) else "watching"
        name = Span(person.name, "bold" if person.owner == self._visitor.person.owner else "")
        return spread([name, Span(" guest" if person.code else "", "dim")], [Span(doing, "good")], width)
