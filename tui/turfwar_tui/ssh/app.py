"""The app as a visitor gets it: the same screens, with every game played in one of the lobby's rooms."""

import asyncio
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from functools import partial
from typing import Any, cast

from textual.await_complete import AwaitComplete
from textual.driver import Driver
from textual.geometry import Region
from textual.message import Message
from textual.screen import Screen

from turfwar_rules.core.text import counted
from turfwar_rules.table.table import Table
from turfwar_tui.app import TurfwarApp
from turfwar_tui.club.lobby import LobbyPage
from turfwar_tui.club.mode import RoomMode
from turfwar_tui.club.tables import WaitingPage
from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.games.registry import screen_for
from turfwar_tui.internals.remote import isolate, paint_directly
from turfwar_tui.play.screen import GameScreen
from turfwar_tui.player.display import Display
from turfwar_tui.player.keymap import Control
from turfwar_tui.player.profile import Profile
from turfwar_tui.screens.dialogs import AskText, Choice
from turfwar_tui.screens.home import Home
from turfwar_tui.screens.page import Page
from turfwar_tui.ssh.gathering import Gathering
from turfwar_tui.ssh.identity import Person
from turfwar_tui.ssh.lobby import Lobby
from turfwar_tui.ssh.notices import Challenged, Told
from turfwar_tui.ssh.places import Place, Visitor
from turfwar_tui.ssh.room import Room
from turfwar_tui.widgets.menu import Item
from turfwar_tui.widgets.panel import Panel

_OPENING_SECONDS = 0.04
"""About what it costs to lay out and draw another screen, which happens after the key has been handled."""


class RemoteApp(TurfwarApp):
    """The lobby decides where a visitor is, and the screens follow."""

    def __init__(
        self,
        lobby: Lobby,
        person: Person,
        address: str,
        display: Display,
        executor: Executor,
        driver: Callable[..., Driver],
    ) -> None:
        profile = Profile(
            lobby.folder_of(person), lobby.store, person.owner, person.name, True, lobby.limits.gangs
        )
        super().__init__(profile, display, executor=executor, driver_class=cast(type[Driver], driver))
        isolate(self)
        self.lobby = lobby
        self.visitor = Visitor(person, address, self._hear)
        self.started = asyncio.Event()
        self.successor: Person | None = None
        """Who to start again as, once this app has ended."""
        self.effort = 0.0
        """The processor seconds that the player's keys and clicks have cost, and have yet to pay for."""
        self._shown: tuple[Place, Page] | None = None

    def _hear(self, notice: Message) -> bool:
        # A message remembers the screen that sent it, which would keep another player's finished app alive.
        return self.post_message(notice.set_sender(self))

    def on_ready(self) -> None:
        self.started.set()

    def crashed(self, error: Exception) -> str:
        return self.lobby.report_crash(error)

    def repaint(self, panel: Panel, changes: Mapping[Region, list[Span]]) -> None:
        rows = {region: panel.segments(row, region.width) for region, row in changes.items()}
        # The notice about a small window is the one thing that lies over other panels.
        if cast(Page, panel.screen).cramped or not paint_directly(panel, rows):
            super().repaint(panel, changes)

    # The home screen.

    def home_items(self) -> list[Item]:
        here = len({visitor.person.owner for visitor in self.lobby.present})
        tables = sum(bool(each.plan.public and each.free) for each in self.lobby.gatherings.values())
        news = f"{here} here" + f", {counted(tables, 'open table')}" * bool(tables)
        about = "Open a table, join one, or watch a game."
        items = [
            Item("Lobby", lambda: self.push_screen(LobbyPage()), value=[Span(news, "good")], about=about)
        ]
        if code := self.visitor.person.code:
            about = "Keep this code: it is the only way back to your gangs and games."
            items.append(Item("Your code", self._explain_code, value=[Span(code, "warn")], about=about))
        return items

    def _explain_code(self) -> None:
        code = self.visitor.person.code
        body: list[Line] = [
            "You came without an SSH key, so this code is all that marks your gangs and games as yours. "
            "Keep it to yourself. To come back, give it as your user name:",
            "",
            ["  ssh ", Span(code, "bold warn"), "@HOST"],
        ]
        ask = partial(self.push_screen, AskText("Your earlier code", self._rejoin))
        self.push_screen(
            Choice("You are a guest", [("OK", lambda: None), ("Enter an earlier code", ask)], body)
        )

    def _rejoin(self, typed: str) -> None:
        self.successor = self.lobby.roll.returning_guest(typed, self.visitor.address)
        self.exit()

    # Tables.

    def play(self, table: Table) -> None:
        self.lobby.start(table, self.profile.owners_at(table)).admit(self.visitor)
        self._follow()

    def resume(self, game_id: int) -> None:
        self.lobby.resume(self.visitor, game_id)
        self._follow()

    def act(self, handler: Callable[[], object], source: Screen[Any]) -> None:
        started = time.thread_time()
        super().act(handler, source)
        self._follow()
        self.effort += time.thread_time() - started + _OPENING_SECONDS * (self.screen is not source)

    def _follow(self) -> None:
        """Opens the screen of the table that the visitor is at, in place of that of any other."""
        place = self.visitor.place
        if place is (self._shown[0] if self._shown else None):
            return
        self._shown = None
        while not isinstance(self.screen, Home | LobbyPage):
            self.pop_screen()
        if isinstance(place, Room):
            self._shown = place, screen_for(RoomMode(self, place))
            if place.shared and place.table.seq == 1:
                self.ring()
        elif isinstance(place, Gathering):
            self._shown = place, WaitingPage(self.profile, place)
        if self._shown:
            self.push_screen(self._shown[1])

    def pop_screen(self) -> AwaitComplete:
        """To close a table's screen is to leave the table."""
        if self._shown and self._shown[1] is self.screen:
            place, self._shown = self._shown[0], None
            if self.visitor.place is place:
                place.release(self.visitor, dropped=False)
        return super().pop_screen()

    def talk(self) -> None:
        title = "Say to the table" if self.visitor.place else "Say to the lobby"
        say = partial(self.lobby.say, self.visitor)
        # With room to spare, so that a long message is refused with a reason and not cut short.
        self.push_screen(AskText(title, say, limit=2 * self.lobby.limits.chat_length))

    def ring(self) -> None:
        if self.settings.bell:
            self.bell()

    # News from the others.

    def on_changed(self) -> None:
        self.profile.name = self.visitor.person.name
        self._follow()
        for page in self.screen_stack:
            if isinstance(page, GameScreen) and isinstance(page.mode, RoomMode):
                page.mode.catch_up()
            elif isinstance(page, LobbyPage | WaitingPage) and page.is_current:
                page.catch_up()
            elif isinstance(page, Home) and page.is_current:
                page.menu.redraw()

    def on_told(self, notice: Told) -> None:
        self._follow()
        self.tell(notice.title, notice.text)

    def on_challenged(self, notice: Challenged) -> None:
        room, page = self._shown or (None, None)
        if isinstance(room, Room) and room.finished and isinstance(page, GameScreen):
            no, yes = partial(room.decline_rematch, self.visitor), partial(page.mode.rematch, self)
            self.push_screen(
                Choice(
                    f"{notice.by} wants a rematch",
                    [("Not now", no), ("Play again", yes)],
                    shortcuts=[Control("rematch", "play again", yes)],
                )
            )
            self.ring()
