"""All that the visitors of one server share: who is here, the tables, and the way to each."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Sequence
from contextvars import Context
from math import ceil
from pathlib import Path
from typing import Any

from turfwar_rules.core.errors import BadRequest, TurfwarError
from turfwar_rules.core.text import counted, tidy
from turfwar_rules.host.plan import SharedPlan
from turfwar_rules.storage.games import StoreError
from turfwar_rules.storage.server import ServerStore, Terms
from turfwar_rules.table.table import Table
from turfwar_tui.player.crash import report_crash
from turfwar_tui.ssh import codes
from turfwar_tui.ssh.gathering import Gathering
from turfwar_tui.ssh.identity import Person, Roll
from turfwar_tui.ssh.limits import Allowances, Limits, duration
from turfwar_tui.ssh.notices import Changed, Told
from turfwar_tui.ssh.places import Place, Visitor
from turfwar_tui.ssh.room import Room
from turfwar_tui.ssh.workers import Workers

_CHAT_BURST = 5

log = logging.getLogger("turfwar")


class Lobby(Place):
    """Every visitor is `present` here, whether or not they are also at a table."""

    def __init__(self, folder: Path, limits: Limits) -> None:
        super().__init__()
        self.limits = limits
        self.store = ServerStore(folder)
        self.workers = Workers(limits)
        self.gatherings: dict[str, Gathering] = {}
        self.rooms: dict[int, Room] = {}
        self._folder = folder
        self._tries = codes.CodeTries(limits.codes_per_minute)
        self._chatter = Allowances(limits.chats_per_minute, min(_CHAT_BURST, limits.chats_per_minute))
        self._tasks: set[asyncio.Task[None]] = set()
        self.roll = Roll(self.store, self._tries, lambda: (visitor.person for visitor in self.present))

    def folder_of(self, person: Person) -> Path:
        return self._folder / "players" / person.owner

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """In an empty context. The caller's names its app, and would keep that alive."""
        task = asyncio.create_task(work, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def later(self, seconds: float, run: Callable[[], object]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, run, context=Context())

    def report_crash(self, error: BaseException) -> str:
        """Tells the host where the details are, and returns what a visitor may be told."""
        log.error(report_crash(error, self._folder))
        return (
            "Turfwar hit an unexpected error. Every move that you saw is saved, and the host has the details."
        )

    async def close(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=2)
        self.workers.close()
        self.store.close()

    def changed(self) -> None:
        for visitor in self.present:
            if not isinstance(visitor.place, Room):
                visitor.post(Changed())

    # Coming and going.

    def arrive(self, visitor: Visitor) -> None:
        """Someone who did not choose to leave their table is put straight back at it."""
        self.present.append(visitor)
        try:
            if kept := next(
                (each for each in self.gatherings.values() if each.seat_of(visitor) is not None), None
            ):
                kept.admit(visitor)
            elif (game := self.store.seated_at(visitor.person.owner)) is not None:
                self.note_seated(visitor.person.owner, game, seated=False)
                self.resume(visitor, game)
        except TurfwarError as error:
            visitor.post(Told("Your game cannot be opened", str(error)))
        self.changed()

    def depart(self, visitor: Visitor, *, dropped: bool) -> None:
        if visitor.place:
            visitor.place.release(visitor, dropped=dropped)
        if visitor in self.present:
            self.present.remove(visitor)
            self.changed()

    def note_seated(self, owner: str, game: int, *, seated: bool) -> None:
        try:
            (self.store.sit if seated else self.store.stand)(owner, game)
        except StoreError as error:
            # Nothing is lost but a short cut: the game is still listed in the lobby.
            log.error("%s", error)

    def rename(self, visitor: Visitor, typed: str) -> None:
        person = self.roll.rename(visitor.person, typed)
        for each in self.present:
            if each.person.owner == person.owner:
                each.person = person
        self.changed()

    def say(self, visitor: Visitor, typed: str) -> None:
        """To the visitor's table, or to the lobby if they are at none."""
        text, allowance = tidy(typed), self._chatter.of(visitor.person.owner)
        if not text:
            return
        if len(text) > self.limits.chat_length:
            raise BadRequest(f"A message can have {counted(self.limits.chat_length, 'character')}.")
        if wait := allowance.wait():
            rate = counted(self.limits.chats_per_minute, "message")
            raise BadRequest(f"You can send {rate} a minute. Try again in {duration(ceil(wait))}.")
        allowance.spend()
        (visitor.place or self).announce(text, visitor)

    # Tables.

    def check_room_for(self, owner: str, who: str = "You have") -> None:
        most = self.limits.tables
        if len(self.store.games(owner, finished=False, limit=most)) >= most:
            games = counted(most, "unfinished game")
            raise BadRequest(
                f"{who} {games}, which is all that this server keeps. Finish or concede one first."
            )

    def free_code(self) -> str:
        while (code := codes.new_table_code()) in self.gatherings or self.store.code_in_use(code):
            continue
        return code

    def open_table(self, visitor: Visitor, plan: SharedPlan) -> None:
        gathering = Gathering(self, plan, self.free_code())
        gathering.admit(visitor)
        self.gatherings[gathering.code] = gathering

    def join(self, visitor: Visitor, place: Gathering | Room) -> None:
        """What a screen offers may have closed since it was drawn."""
        if place not in (*self.gatherings.values(), *self.rooms.values()):
            raise BadRequest("That table has closed.")
        place.admit(visitor)

    def join_by_code(self, visitor: Visitor, typed: str) -> None:
        code = codes.table_code(typed)

        def look_up() -> Gathering | Room | None:
            rooms = (room for room in self.rooms.values() if code and room.terms.code == code)
            return self.gatherings.get(code) or next(rooms, None)

        self.join(visitor, self._tries.attempt(visitor.address, look_up, "No table has that code just now."))

    def start(self, table: Table, owners: Sequence[str], terms: Terms | None = None) -> Room:
        """Saves a new game. Somebody must then be admitted to its room."""
        for seat, owner in enumerate(owners):
            if owner:
                self.check_room_for(owner, f"{table.header.players[seat].name} has" if terms else "You have")
        self.store.adopt(table, owners)
        assert table.journal
        if terms:
            self.store.keep_terms(table.journal.id, terms)
        room = self.rooms[table.journal.id] = Room(self, table, owners, terms)
        return room

    def resume(self, visitor: Visitor, game: int) -> None:
        owners = self.store.owners(game)
        if visitor.person.owner not in owners:
            raise BadRequest("You have no such game.")
        if game not in self.rooms:
            self.rooms[game] = Room(self, self.store.resume(game), owners, self.store.terms(game))
        self.rooms[game].admit(visitor)
