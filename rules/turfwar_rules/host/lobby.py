"""The host of a server: who is here, the way to each table, and the club's features, a module each."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from math import ceil
from pathlib import Path

from msgspec.structs import replace

from turfwar_rules.core.errors import BadRequest, FileError, TurfwarError
from turfwar_rules.core.text import counted, tidy
from turfwar_rules.host import codes
from turfwar_rules.host.allowance import Allowances
from turfwar_rules.host.archive import Archive
from turfwar_rules.host.board import Board
from turfwar_rules.host.chat import Chat
from turfwar_rules.host.clock import Clock
from turfwar_rules.host.club_games import ClubGames
from turfwar_rules.host.club_seasons import ClubSeasons
from turfwar_rules.host.club_table import ClubTable
from turfwar_rules.host.daily_board import DailyBoard
from turfwar_rules.host.deadlines import Deadlines
from turfwar_rules.host.directory import Directory
from turfwar_rules.host.host import Host, solo_owners
from turfwar_rules.host.inbox import Inbox
from turfwar_rules.host.leagues.club import Leagues
from turfwar_rules.host.limits import Limits, duration
from turfwar_rules.host.live_table import LiveTable
from turfwar_rules.host.members import Members
from turfwar_rules.host.moderation import Moderation
from turfwar_rules.host.notices import Changed, Told
from turfwar_rules.host.offers import Offers
from turfwar_rules.host.places import Person, Place, Visitor
from turfwar_rules.host.quotas import Quotas
from turfwar_rules.host.ratings import Ratings
from turfwar_rules.host.results import Results
from turfwar_rules.host.waiting_table import WaitingTable
from turfwar_rules.host.workers import Workers, WorkerShare
from turfwar_rules.storage.server import ServerStore
from turfwar_rules.table.table import Table

_CHAT_BURST = 5

log = logging.getLogger("turfwar")


@contextmanager
def _logging_failure() -> Iterator[None]:
    """For a note whose loss costs a player nothing that they did, and must not stop their coming or going."""
    try:
        yield
    except FileError as error:
        log.error("%s", error)


class Lobby(Host):
    store: ServerStore

    def __init__(
        self, folder: Path, limits: Limits, clock: Clock, report_crash: Callable[[BaseException], str]
    ) -> None:
        """Nothing runs until it is opened: no bot, no clock and no deadline."""
        super().__init__(ServerStore(folder, clock.now), clock, report_crash)
        self.limits = limits
        self.workers = Workers(limits)
        self.present: list[Visitor] = []
        """Every visitor, whether or not they are also at a table."""
        self.chat = Chat()
        self.waiting_tables: dict[str, WaitingTable] = {}
        """By their codes, while anybody is at them."""
        self.is_open = False
        self._folder = folder
        self._code_attempts = codes.CodeAttempts(clock, limits.codes_per_minute)
        self._chat_allowances = Allowances(
            clock, limits.chats_per_minute, min(_CHAT_BURST, limits.chats_per_minute)
        )
        self.members = Members(
            self.store, self._code_attempts, lambda: (each.person for each in self.present)
        )
        self.moderation = Moderation(self.store, limits)
        self.quotas = Quotas(self.store, limits, clock)
        self.directory = Directory(self.store, self.present)
        self.deadlines = Deadlines(self.store, clock, report_crash)
        self.results = Results(self.store, report_crash)
        self.inbox = Inbox(self.store, limits, self.present)
        self.games = ClubGames(self)
        self.offers = Offers(self)
        self.board = Board(self)
        self.seasons = ClubSeasons(self)
        self.ratings = Ratings(self)
        self.leagues = Leagues(self)
        self.daily = DailyBoard(self.store, self.results)
        self.archive = Archive(self.store, self.daily)

    def folder_of(self, person: Person) -> Path:
        return self._folder / "players" / person.owner

    def open(self) -> None:
        """Takes up whatever was under way when the server last stopped."""
        self.deadlines.open()
        self.is_open = True
        self.games.take_up()
        self.offers.take_up()
        self.results.deliver()
        self.seasons.take_up()
        self.leagues.take_up()

    async def close(self) -> None:
        self.is_open = False
        self.seasons.stop()
        for live in self.games.loaded():
            live.shut()
        self.deadlines.close()
        await super().close()
        self.workers.close()

    def changed(self) -> None:
        """Nothing in the lobby shows at a game's table, so those who are at one are not told."""
        for visitor in self.present:
            if not isinstance(visitor.place, LiveTable):
                visitor.notify(Changed())

    # Coming and going.

    def arrive(self, visitor: Visitor) -> None:
        """Someone who did not choose to leave their table is put straight back at it."""
        self.present.append(visitor)
        owner = visitor.person.owner
        with _logging_failure():
            self.directory.note_seen(owner)
        try:
            if waiting := self.offers.seated_at(owner):
                waiting.admit(visitor)
            elif (game := self.store.seated_at(owner)) is not None:
                self.note_seated(owner, game, seated=False)
                self.resume(game, owner).admit(visitor)
        except TurfwarError as error:
            visitor.notify(Told("Your game cannot be opened", str(error)))
        self.changed()

    def depart(self, visitor: Visitor, *, dropped: bool) -> None:
        if visitor.place:
            with _logging_failure():
                visitor.place.release(visitor, dropped=dropped)
        if visitor in self.present:
            self.present.remove(visitor)
            self.inbox.forget(visitor.person.owner)
            with _logging_failure():
                self.directory.note_seen(visitor.person.owner)
            self.changed()

    @contextmanager
    def reloading(self, owner: str) -> Iterator[None]:
        """For changing an owner's rows: their tables leave memory, and come back with their company."""
        games = [(live, live.shut()) for live in self.games.loaded() if owner in live.owners]
        waiting = [
            (table, table.shut())
            for table in list(self.waiting_tables.values())
            if any(chair.owner == owner for chair in table.chairs.values())
        ]
        try:
            yield
        finally:
            self.inbox.forget()
            self.seasons.refresh_names()
            for live, visitors in games:
                with suppress(FileError):
                    # It has gone, if it was the deleted owner's alone.
                    self._readmit(live, reloaded := self.games.table(live.id), visitors)
                    reloaded.wake()
            for table, visitors in waiting:
                self._readmit(table, self.offers.table(table.code), visitors)
            self.changed()

    def _readmit(self, old: Place, new: Place | None, visitors: list[Visitor]) -> None:
        if new:
            new.chat = old.chat
            for visitor in visitors:
                if visitor in self.present:
                    new.admit(visitor)

    def rename(self, visitor: Visitor, typed: str) -> None:
        owner = visitor.person.owner
        name = self.members.rename(owner, typed)
        for each in self.present:
            if each.person.owner == owner:
                each.person = each.person._replace(name=name)
        self.seasons.refresh_names()
        self.changed()

    def say(self, visitor: Visitor, typed: str) -> None:
        """To the visitor's table, or to the lobby if they are at none."""
        text, allowance = tidy(typed), self._chat_allowances.of(visitor.person.owner)
        if not text:
            return
        self.moderation.check_not("silenced", visitor, visitor.place)
        if len(text) > self.limits.chat_length:
            raise BadRequest(f"A message can have {counted(self.limits.chat_length, 'character')}.")
        if wait := allowance.wait():
            rate = counted(self.limits.chats_per_minute, "message")
            raise BadRequest(f"You can send {rate} a minute. Try again in {duration(ceil(wait))}.")
        allowance.spend()
        if visitor.place:
            visitor.place.say(visitor, text)
        else:
            self.chat.add(text, visitor.person.name, owner=visitor.person.owner)
            self.changed()

    def strike_out(self, owner: str) -> None:
        """Takes all that an owner has said off every screen, with the tables' news of them."""
        nicknames = {self.store.name_of(owner) or ""} - {""}
        self.chat.strike_out(owner, ())
        for table in self.waiting_tables.values():
            table.chat.strike_out(owner, nicknames)
            table.changed()
        for live in self.live_tables.values():
            live.chat.strike_out(
                owner, nicknames | {each.name for each in live.players if each.owner == owner}
            )
            live.changed()
        self.changed()

    # Tables.

    @property
    def games_to_watch(self) -> list[LiveTable]:
        """The public games that somebody is at."""
        return [
            live
            for live in self.live_tables.values()
            if live.terms.public and live.present and not live.finished
        ]

    def join(self, visitor: Visitor, place: Place) -> None:
        """What a screen offers may have closed since it was drawn."""
        self._admit(
            visitor, place if place in (*self.waiting_tables.values(), *self.live_tables.values()) else None
        )

    def sit_down(self, visitor: Visitor, code: str) -> None:
        """At a waiting table that the visitor has been shown."""
        self._admit(visitor, self.offers.table(code))

    def watch(self, visitor: Visitor, game: int) -> None:
        terms = self.store.terms(game)
        self._admit(visitor, self.games.table(game) if terms and terms.public else None)

    def join_by_code(self, visitor: Visitor, typed: str) -> None:
        code = codes.table_code(typed)

        def look_up() -> Place | None:
            game = self.store.game_with_code(code)
            if game is None:
                return self.offers.table(code)
            return self.games.table(game) if game in self.live_tables or not self.results.of(game) else None

        place = self._code_attempts.attempt(visitor.address, look_up, "No table has that code just now.")
        self._admit(visitor, place)

    def _admit(self, visitor: Visitor, place: Place | None) -> None:
        if place is None:
            raise BadRequest("That table has closed.")
        self.moderation.check_not("removed", visitor, place)
        place.admit(visitor)

    def start_alone(self, table: Table, owner: str) -> ClubTable:
        self.quotas.make_room_for_game(owner)
        self.store.adopt(table, solo_owners(table, owner))
        return ClubTable(self, table)

    def make_room_for_campaign(self, owner: str) -> None:
        self.quotas.start_own_campaign(owner)

    def resume(self, game: int, owner: str) -> ClubTable:
        if owner not in self.store.owners(game):
            raise BadRequest("You have no such game.")
        return self.games.table(game)

    # What a table asks of its host.

    def executor_for(self, live: LiveTable) -> Executor:
        return WorkerShare(self.workers, self.clock, live.announce)

    def rematch(self, live: ClubTable) -> ClubTable:
        """That of a game that a league or the like arranged is an ordinary game."""
        table = live.table
        fresh = Table.open(
            table.game, table.game.rematch(table.timeline.state), table.header.players, clock=self.clock.now
        )
        if live.terms.code or live.shared:
            terms = live.terms._replace(code="", origin="", title="")
            if terms.timing.pace == "slow":
                # Only a campaign seats a bot in a slow game.
                terms = terms._replace(timing=replace(terms.timing, timeout="lose"))
            rematch = self.games.table(self.games.arrange(fresh, live.owners, terms))
        else:
            rematch = self.start_alone(fresh, next(filter(None, live.owners)))
        self.moderation.carry_over(live, rematch)
        return rematch

    def company_changed(self, live: LiveTable) -> None:
        super().company_changed(live)
        self.changed()

    def turn_passed(self, live: ClubTable) -> None:
        self.games.turn_passed(live)

    def note_seated(self, owner: str, game: int, *, seated: bool) -> None:
        with _logging_failure():
            if seated:
                self.store.sit(owner, game)
                self.leagues.note_arrival(owner, game)
                self.seasons.note_arrival(owner, game)
            else:
                self.store.stand(owner, game)

    def make_room_to_wait(self, owner: str) -> None:
        self.offers.make_room(owner)
