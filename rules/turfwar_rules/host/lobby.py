"""The host of a server: who is here, the tables that wait for players, and the way to each."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from math import ceil
from pathlib import Path

from turfwar_rules.core.errors import BadRequest, FileError, TurfwarError
from turfwar_rules.core.text import counted, tidy
from turfwar_rules.host import codes
from turfwar_rules.host.allowance import Allowances
from turfwar_rules.host.chat import Chat
from turfwar_rules.host.clock import Clock
from turfwar_rules.host.host import Host
from turfwar_rules.host.limits import Limits, duration
from turfwar_rules.host.live_table import LiveTable
from turfwar_rules.host.members import Members
from turfwar_rules.host.moderation import Moderation
from turfwar_rules.host.notices import Changed, Told
from turfwar_rules.host.places import Person, Place, Visitor
from turfwar_rules.host.plan import SharedPlan
from turfwar_rules.host.waiting_table import WaitingTable
from turfwar_rules.host.workers import Workers, WorkerShare
from turfwar_rules.storage.server import ServerStore, Terms
from turfwar_rules.table.table import Table

_CHAT_BURST = 5

log = logging.getLogger("turfwar")


class Lobby(Host):
    store: ServerStore

    def __init__(
        self, folder: Path, limits: Limits, clock: Clock, report_crash: Callable[[BaseException], str]
    ) -> None:
        super().__init__(ServerStore(folder, clock.now), clock, report_crash)
        self.limits = limits
        self.most_seasons = limits.tables
        self.workers = Workers(limits)
        self.present: list[Visitor] = []
        """Every visitor, whether or not they are also at a table."""
        self.chat = Chat()
        self.waiting_tables: dict[str, WaitingTable] = {}
        """By their codes."""
        self._folder = folder
        self._code_attempts = codes.CodeAttempts(clock, limits.codes_per_minute)
        self._chat_allowances = Allowances(
            clock, limits.chats_per_minute, min(_CHAT_BURST, limits.chats_per_minute)
        )
        self.members = Members(
            self.store, self._code_attempts, lambda: (each.person for each in self.present)
        )
        self.moderation = Moderation(self.store, limits)

    def folder_of(self, person: Person) -> Path:
        return self._folder / "players" / person.owner

    async def close(self) -> None:
        await super().close()
        self.workers.close()

    def changed(self) -> None:
        for visitor in self.present:
            if not isinstance(visitor.place, LiveTable):
                visitor.notify(Changed())

    # Coming and going.

    def arrive(self, visitor: Visitor) -> None:
        """Someone who did not choose to leave their table is put straight back at it."""
        self.present.append(visitor)
        owner = visitor.person.owner
        try:
            kept = [each for each in self.waiting_tables.values() if each.seat_of(visitor) is not None]
            if kept:
                kept[0].admit(visitor)
            elif (game := self.store.seated_at(owner)) is not None:
                self.note_seated(owner, game, seated=False)
                self.resume(game, owner).admit(visitor)
        except TurfwarError as error:
            visitor.notify(Told("Your game cannot be opened", str(error)))
        self.changed()

    def depart(self, visitor: Visitor, *, dropped: bool) -> None:
        if visitor.place:
            visitor.place.release(visitor, dropped=dropped)
        if visitor in self.present:
            self.present.remove(visitor)
            self.changed()

    def rename(self, visitor: Visitor, typed: str) -> None:
        owner = visitor.person.owner
        name = self.members.rename(owner, typed)
        for each in self.present:
            if each.person.owner == owner:
                each.person = each.person._replace(name=name)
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

    # Tables.

    @property
    def open_tables(self) -> list[WaitingTable]:
        """Those at which anyone may sit down."""
        return [table for table in self.waiting_tables.values() if table.plan.public and table.free]

    @property
    def games_to_watch(self) -> list[LiveTable]:
        return [live for live in self.live_tables.values() if live.terms.public and not live.finished]

    def make_room_for_game(self, owner: str, who: str = "You have") -> None:
        """Clears away games that an owner only looked at. Raises BadRequest if they still have too many."""
        self.store.discard_unplayed(owner)
        most = self.limits.tables
        if len(self.store.games(owner, finished=False, limit=most)) >= most:
            games = counted(most, "unfinished game")
            raise BadRequest(
                f"{who} {games}, which is all that this server keeps. Finish or concede one first."
            )

    def _free_code(self) -> str:
        while (code := codes.new_table_code()) in self.waiting_tables or self.store.code_in_use(code):
            continue
        return code

    def open_table(self, visitor: Visitor, plan: SharedPlan) -> WaitingTable:
        table = WaitingTable(self, plan, self._free_code())
        table.admit(visitor)
        self.waiting_tables[table.code] = table
        return table

    def join(self, visitor: Visitor, place: Place) -> None:
        """What a screen offers may have closed since it was drawn."""
        if place not in (*self.waiting_tables.values(), *self.live_tables.values()):
            raise BadRequest("That table has closed.")
        self.moderation.check_not("removed", visitor, place)
        place.admit(visitor)

    def join_by_code(self, visitor: Visitor, typed: str) -> None:
        code = codes.table_code(typed)

        def look_up() -> Place | None:
            in_play = (live for live in self.live_tables.values() if code and live.terms.code == code)
            return self.waiting_tables.get(code) or next(in_play, None)

        place = self._code_attempts.attempt(visitor.address, look_up, "No table has that code just now.")
        self.join(visitor, place)

    def start(self, table: Table, owners: Sequence[str], terms: Terms | None = None) -> LiveTable:
        for player, owner in zip(table.header.players, owners, strict=True):
            if owner:
                self.make_room_for_game(owner, f"{player.name} has" if terms else "You have")
        live = super().start(table, owners, terms)
        if terms:
            self.store.keep_terms(live.id, terms)
        return live

    def resume(self, game: int, owner: str) -> LiveTable:
        owners = self.store.owners(game)
        if owner not in owners:
            raise BadRequest("You have no such game.")
        return self.live_tables.get(game) or LiveTable(
            self, self.store.resume(game), owners, self.store.terms(game)
        )

    # What a table asks of its host.

    def executor_for(self, live: LiveTable) -> Executor:
        return WorkerShare(self.workers, self.clock, live.announce)

    def rematch(self, live: LiveTable) -> LiveTable:
        terms = live.terms._replace(code=self._free_code()) if live.terms.code else None
        rematch = self.start(live.fresh_table(), live.owners, terms)
        self.moderation.carry_over(live, rematch)
        return rematch

    def company_changed(self, live: LiveTable) -> None:
        super().company_changed(live)
        self.changed()

    def turn_passed(self, live: LiveTable) -> None:
        if live.finished:
            self.changed()
        if live.terms.code:
            live.changed()
            # Its players may also be in the lobby, where it says whose turn it is.
            for visitor in self.present:
                if not visitor.place and live.seats_of(visitor):
                    visitor.notify(Changed())

    def note_seated(self, owner: str, game: int, *, seated: bool) -> None:
        try:
            (self.store.sit if seated else self.store.stand)(owner, game)
        except FileError as error:
            # Nothing is lost but a short cut: the game is still listed in the lobby.
            log.error("%s", error)
