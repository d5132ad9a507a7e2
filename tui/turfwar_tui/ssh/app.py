"""The app as a visitor gets it: the same screens, with every game played at the lobby's tables."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Executor
from functools import cached_property, partial
from typing import Any, cast

from textual.await_complete import AwaitComplete
from textual.driver import Driver
from textual.message import Message
from textual.screen import Screen

from turfwar_rules.core.errors import FileError
from turfwar_rules.host.accounts import Accounts
from turfwar_rules.host.club_table import ClubTable
from turfwar_rules.host.host import Host
from turfwar_rules.host.live_table import LiveTable
from turfwar_rules.host.notices import (
    BotMoveUnsaved,
    Changed,
    Needed,
    Notice,
    RematchOffered,
    SignedOut,
    Told,
)
from turfwar_rules.host.places import Person, Place, Visitor
from turfwar_rules.host.waiting_table import WaitingTable
from turfwar_tui.app import TurfwarApp
from turfwar_tui.club.account import AccountPage
from turfwar_tui.club.alerts import alert
from turfwar_tui.club.app import LivePage
from turfwar_tui.club.lobby import LobbyPage, lobby_item
from turfwar_tui.club.members import Errand, MembersPage
from turfwar_tui.club.mode import SharedMode
from turfwar_tui.club.talk import TalkBox
from turfwar_tui.club.waiting import WaitingPage
from turfwar_tui.commands.statuses import SENT_AWAY
from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.games.registry import screen_for
from turfwar_tui.internals.remote import isolate
from turfwar_tui.play.screen import GameScreen
from turfwar_tui.play.summary import Summary
from turfwar_tui.player.display import Display
from turfwar_tui.player.profile import Profile
from turfwar_tui.screens.dialogs import AskText, Choice
from turfwar_tui.screens.home import Home
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.menu import Item

_OPENING_SECONDS = 0.04
"""About what it costs to lay out and draw another screen, which happens after the key has been handled."""


class Heard(Message, bubble=False):
    """A notice on its way through an app's queue, so that each app handles it in its own time and context."""

    def __init__(self, notice: Notice) -> None:
        super().__init__()
        self.notice = notice

    def can_replace(self, message: Message) -> bool:
        return isinstance(message, Heard) and self.notice == message.notice == Changed()


class RemoteApp(TurfwarApp):
    """The lobby decides where a visitor is, and the screens follow. They know it as a `ClubApp`."""

    def __init__(
        self,
        accounts: Accounts,
        person: Person,
        address: str,
        display: Display,
        executor: Executor,
        driver: Callable[..., Driver],
    ) -> None:
        lobby = accounts.lobby
        profile = Profile(
            lobby.folder_of(person),
            lobby.store,
            person.owner,
            person.name,
            remote=True,
            max_gangs=lobby.limits.gangs,
            daily_secret=lobby.daily.secret,
        )
        super().__init__(profile, display, executor=executor, driver_class=cast(type[Driver], driver))
        isolate(self)
        self.accounts, self.lobby = accounts, lobby
        self.visitor = Visitor(person, address, self.hear)
        self.started = asyncio.Event()
        self.successor: Person | None = None
        """Who to start again as, once this app has ended."""
        self.handover: Told | None = None
        """What the successor is told first."""
        self._signed_out = False
        self.effort = 0.0
        """The processor seconds that the player's keys and clicks have cost, and have yet to pay for."""
        self._shown: tuple[Place, Page] | None = None

    def hear(self, notice: Notice) -> None:
        if isinstance(notice, SignedOut):
            self._sign_out(notice)
            return
        # A message remembers the screen that sent it, which would keep another player's finished app alive.
        self.post_message(Heard(notice).set_sender(self))

    def _sign_out(self, notice: SignedOut) -> None:
        """At once, since keys may be waiting in the queue."""
        self._signed_out, self.parting = True, notice.why
        if notice.linked:
            self.successor, self.handover = self.visitor.person, Told("Linked", notice.why)
        # A guest is not to be told how to come back.
        self.visitor.person = self.visitor.person._replace(code="")
        self.exit(return_code=SENT_AWAY)

    def on_ready(self) -> None:
        alone = not self.visitor.place and isinstance(self.screen, Home)
        if alone and self.lobby.inbox.count(self.visitor.person.owner):
            self.push_screen(LobbyPage())
        self.started.set()

    def crashed(self, error: Exception) -> str:
        return self.lobby.report_crash(error)

    # The home screen.

    def home_items(self) -> list[Item]:
        items = [lobby_item(self)]
        about = "Your nickname, your keys and whom you have muted."
        items.append(Item("Your account", lambda: self.push_screen(AccountPage()), about=about))
        if code := self.visitor.person.code:
            about = "Keep this code, or add a key to your account: nothing else leads back to your games."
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
        self.successor = self.lobby.members.returning_guest(typed, self.visitor.address)
        self.exit()

    def link(self, code: str) -> None:
        credential = self.accounts.store.credential(self.visitor.person.credential)
        self.handover = Told(
            "Linked", "\n".join(self.accounts.redeem(code, self.visitor.address, credential))
        )

    # Tables.

    @cached_property
    def host(self) -> Host:
        return self.lobby

    def join(self, live: LiveTable) -> None:
        live.admit(self.visitor)
        self._follow()

    def act(self, handler: Callable[[], object], source: Screen[Any]) -> None:
        if self._signed_out:
            return
        started = time.thread_time()
        super().act(handler, source)
        self._follow()
        self.effort += time.thread_time() - started
        if self.screen is not source:
            self.effort += _OPENING_SECONDS

    def _follow(self) -> None:
        """Opens the screen of the table that the visitor is at, in place of that of any other."""
        place = self.visitor.place
        if place is (self._shown[0] if self._shown else None):
            return
        self._shown = None
        self.leave_game()
        if isinstance(place, ClubTable):
            self._shown = place, screen_for(SharedMode(self, place))
            if place.shared and place.table.seq == 1:
                self.ring()
        elif isinstance(place, WaitingTable):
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
        self.push_screen(TalkBox())

    def choose_member(self, verb: str, noun: str, run: Callable[[Person], object]) -> None:
        self.push_screen(MembersPage(Errand(verb, noun, run)))

    def ring(self) -> None:
        if self.settings.bell:
            self.bell()

    # News from the others.

    def on_heard(self, message: Heard) -> None:
        match message.notice:
            case Changed():
                self._catch_up()
            case Told(title, text):
                self._follow()
                self.tell(title, text)
            case Needed() as needed:
                alert(self, needed)
            case RematchOffered(by):
                self._ask_about_rematch(by)
            case BotMoveUnsaved(cause):
                if self._shown and isinstance(page := self._shown[1], GameScreen):
                    page.report_unsaved(FileError("", "", cause))

    def _catch_up(self) -> None:
        self.profile.name = self.visitor.person.name
        self._follow()
        for page in self.screen_stack:
            if isinstance(page, GameScreen) and isinstance(page.mode, SharedMode):
                page.mode.catch_up()
            elif isinstance(page, LivePage) and page.is_current:
                page.catch_up()
            elif isinstance(page, Home) and page.is_current:
                page.menu.redraw()
            elif isinstance(page, Summary):
                page.redraw()

    def _ask_about_rematch(self, by: str) -> None:
        if (
            self._shown
            and isinstance(page := self._shown[1], GameScreen)
            and isinstance(page.mode, SharedMode)
        ):
            page.mode.ask_about_rematch(by)
