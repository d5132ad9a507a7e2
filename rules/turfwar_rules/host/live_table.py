"""A game while anyone is at it: the one Table, who holds each seat, and the bots."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from typing import Any, Protocol

from turfwar_rules.core.errors import BadRequest, FileError
from turfwar_rules.core.game import Decision, Outcome, Viewer
from turfwar_rules.host.bot_seats import BotSeats
from turfwar_rules.host.clock import Clock, Timer
from turfwar_rules.host.held_seat import HeldSeat, check_may_see
from turfwar_rules.host.limits import Limits, duration
from turfwar_rules.host.notices import SEAT_TAKEN_OVER, BotMoveUnsaved, RematchOffered, Told
from turfwar_rules.host.places import Place, Visitor
from turfwar_rules.storage.server import Terms
from turfwar_rules.table.record import HUMAN
from turfwar_rules.table.table import Seat, Table
from turfwar_rules.table.timeline import AnyUpdate


class TableHost(Protocol):
    """What a table in play needs of its host."""

    clock: Clock
    limits: Limits
    report_crash: Callable[[BaseException], str]

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]: ...

    def executor_for(self, live: "LiveTable") -> Executor | None:
        """Where its bots think."""

    def rematch(self, live: "LiveTable") -> "LiveTable":
        """Starts the same game again."""

    def company_changed(self, live: "LiveTable") -> None:
        """Somebody has come or gone."""

    def turn_passed(self, live: "LiveTable") -> None:
        """Another seat is asked, a seat has conceded, or the game is over."""

    def note_seated(self, owner: str, game: int, *, seated: bool) -> None:
        """Whether to bring an owner back to this game when they next connect."""


class LiveTable(Place):
    def __init__(self, host: TableHost, table: Table, owners: Sequence[str], terms: Terms | None) -> None:
        super().__init__()
        assert table.journal
        self.id = table.journal.id
        self.table = table
        table.clock = host.clock.now
        self.owners = tuple(owners)
        self.people = {
            seat: owners[seat] for seat, player in enumerate(table.header.players) if player.kind == HUMAN
        }
        """The owner of each seat that is not a bot's."""
        self.shared = len(set(self.people.values())) > 1
        self.terms = terms or Terms(hints=not self.shared)
        self.holders: dict[str, Visitor] = {}
        """For each owner who is here, the one connection that may play their seats."""
        self._host = host
        self._away_since = dict.fromkeys(self.people.values(), host.clock.monotonic())
        self._want_rematch: set[str] = set()
        self._announced_watchers: set[str] = set()
        self._last_asked = self.asked
        self._bots = BotSeats(table, host.executor_for(self), host.clock, self._report_unsaved)
        self._grace_timer: Timer | None = None
        self._running = ExitStack()

    @property
    def finished(self) -> bool:
        return isinstance(self.table.pending, Outcome)

    @property
    def asked(self) -> int | None:
        pending = self.table.pending
        return pending.seat if isinstance(pending, Decision) else None

    def name_at(self, seat: int) -> str:
        return self.table.header.players[seat].name

    def seats_of(self, visitor: Visitor) -> list[int]:
        return [seat for seat, owner in self.people.items() if owner == visitor.person.owner]

    def seat_of(self, visitor: Visitor) -> int | None:
        return next(iter(self.seats_of(visitor)), None)

    @property
    def watchers(self) -> list[Visitor]:
        return [visitor for visitor in self.present if not self.seats_of(visitor)]

    def seat(self, visitor: Visitor, viewer: Viewer) -> Seat:
        """A visitor's way to see the game as `viewer`, and to play it for as long as they hold that seat."""
        check_may_see(self.table, viewer, self.seats_of(visitor))
        return HeldSeat(self.table, viewer, lambda: self.check_holder(visitor))

    # Coming and going.

    def admit(self, visitor: Visitor) -> None:
        """To their own seats if they have any, and otherwise to watch."""
        if visitor.place is self:
            return
        owner, seats = visitor.person.owner, self.seats_of(visitor)
        if not self.present:
            self._start_running()
        self._enter(visitor)
        if older := self.holders.get(owner):
            self._dismiss(older, SEAT_TAKEN_OVER)
        if seats:
            self.holders[owner] = visitor
            self._host.note_seated(owner, self.id, seated=True)
            for seat in seats:
                self._bots.assign(seat, None)
        if not seats and self.people and owner not in self._announced_watchers:
            self._announced_watchers.add(owner)
            self.announce(f"{visitor.person.name} is watching.")
        elif seats and self.shared and len(self.present) > 1 and not older and self.table.seq > 1:
            self.announce(f"{visitor.person.name} is back.")
        self._watch_grace()
        self._host.company_changed(self)

    def release(self, visitor: Visitor, *, dropped: bool) -> None:
        owner = visitor.person.owner
        self._dismiss(visitor)
        if self.holders.pop(owner, None):
            self._away_since[owner] = self._host.clock.monotonic()
            self.decline_rematch(visitor)
            if not dropped:
                self._host.note_seated(owner, self.id, seated=False)
            if self.present:
                gone = "lost the connection" if dropped else "left the table"
                self.announce(f"{visitor.person.name} has {gone}.")
        if not self.holders:
            # A stand-in is there for the sake of those who stayed.
            for seat in self.people:
                self._bots.assign(seat, None)
        if not self.present:
            self._running.close()
        self._watch_grace()
        self._host.company_changed(self)

    def _start_running(self) -> None:
        self._running.callback(self.table.subscribe(None, self._moved))
        self._running.callback(self._host.spawn(self._run_bots()).cancel)

    # Absent players.

    @property
    def away(self) -> list[int]:
        seats = [seat for seat, owner in self.people.items() if owner not in self.holders]
        return [] if self.finished else [seat for seat in seats if seat not in self.table.timeline.conceded]

    def stand_in(self, seat: int) -> str | None:
        return self._bots.levels.get(seat)

    def grace_left(self, seat: int) -> float:
        """The seconds before a bot may stand in for an absent player."""
        away_for = self._host.clock.monotonic() - self._away_since[self.people[seat]]
        return max(0.0, self._host.limits.grace_seconds - away_for)

    def _watch_grace(self) -> None:
        """Tells the table how things stand, now and whenever somebody's grace runs out."""
        if self._grace_timer:
            self._grace_timer.cancel()
        waits = [left for seat in self.away if (left := self.grace_left(seat))]
        if waits and self.present:
            self._grace_timer = self._host.clock.later(min(waits), self._watch_grace)
        self.changed()

    def seat_bot(self, by: Visitor, seat: int, level: str | None) -> None:
        """Until the player returns. With no level, the bot stands up again."""
        self.check_holder(by)
        name = self.name_at(seat)
        if seat not in self.away:
            raise BadRequest(f"{name} is not away.")
        if level and (left := self.grace_left(seat)):
            raise BadRequest(f"{name} has {duration(max(1, left))} more to come back.")
        self._bots.assign(seat, level)
        self.announce(f"{by.person.name} has {'seated a bot for' if level else 'chosen to wait for'} {name}.")

    def adjourn(self, by: Visitor) -> None:
        self.check_holder(by)
        text = f"{by.person.name} has adjourned the game. Its players can take it up again from the lobby."
        for visitor in list(self.present):
            self.release(visitor, dropped=False)
            visitor.notify(Told("Adjourned", text))

    def check_holder(self, visitor: Visitor) -> None:
        if self.holders.get(visitor.person.owner) is not visitor:
            raise BadRequest("This connection holds no seat at this table.")

    # After the game.

    def offer_rematch(self, visitor: Visitor) -> list[str]:
        """Starts one if all want it. Returns the names of those who have yet to say so."""
        self.check_holder(visitor)
        if not self.finished:
            raise BadRequest("This game is not over yet.")
        if gone := [self.name_at(seat) for seat, owner in self.people.items() if owner not in self.holders]:
            raise BadRequest(f"A rematch needs everyone, and {gone[0]} has left the table.")
        first = not self._want_rematch
        self._want_rematch.add(visitor.person.owner)
        undecided = [holder for owner, holder in self.holders.items() if owner not in self._want_rematch]
        for holder in undecided if first else ():
            holder.notify(RematchOffered(visitor.person.name))
        if not undecided:
            self._want_rematch.clear()
            rematch = self._host.rematch(self)
            for each in list(self.present):
                rematch.admit(each)
        return [holder.person.name for holder in undecided]

    def decline_rematch(self, visitor: Visitor) -> None:
        for owner in self._want_rematch - {visitor.person.owner}:
            self.holders[owner].notify(Told("No rematch", f"{visitor.person.name} would rather not."))
        self._want_rematch.clear()

    def fresh_table(self) -> Table:
        """The same players, with new dice, and sides or the first turn passed on."""
        table = self.table
        setup = table.game.rematch(table.timeline.state)
        return Table.open(table.game, setup, table.header.players, clock=self._host.clock.now)

    # Following the game.

    def _moved(self, update: AnyUpdate) -> None:
        if self.asked != self._last_asked or self.table.timeline.entries[-1].kind == "concede":
            self._last_asked = self.asked
            self._host.turn_passed(self)

    async def _run_bots(self) -> None:
        try:
            await self._bots.run()
        except Exception as error:
            apology = self._host.report_crash(error)
            self.notify(Told("A bot has failed", f"{apology}\nLeave the table and come back to try again."))

    def _report_unsaved(self, error: FileError) -> None:
        self.notify(BotMoveUnsaved(str(error)))
