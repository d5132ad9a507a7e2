"""A game in memory: the one Table, who holds each seat, and the bots."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import Executor
from typing import Any, Protocol

from turfwar_rules.core.errors import BadRequest, FileError
from turfwar_rules.core.game import Decision, Outcome, Viewer
from turfwar_rules.host.bot_seats import BotSeats
from turfwar_rules.host.clock import Clock
from turfwar_rules.host.held_seat import HeldSeat, check_may_see
from turfwar_rules.host.notices import SEAT_TAKEN_OVER, BotMoveUnsaved, Told
from turfwar_rules.host.places import Person, Place, Visitor
from turfwar_rules.storage.terms import Terms
from turfwar_rules.table.record import HUMAN
from turfwar_rules.table.table import Seat, Table


class TableHost(Protocol):
    """What a table in play needs of its host."""

    clock: Clock
    report_crash: Callable[[BaseException], str]

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]: ...

    def executor_for(self, live: "LiveTable") -> Executor | None:
        """Where its bots think."""

    def company_changed(self, live: "LiveTable") -> None:
        """Somebody has come or gone, or it has begun or ceased to run."""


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
        self._bots = BotSeats(table, host.executor_for(self), host.clock, self._report_unsaved)
        self._bots_task: asyncio.Task[None] | None = None

    @property
    def finished(self) -> bool:
        return isinstance(self.table.pending, Outcome)

    @property
    def asked(self) -> int | None:
        pending = self.table.pending
        return pending.seat if isinstance(pending, Decision) else None

    def name_at(self, seat: int) -> str:
        return self.table.header.players[seat].name

    @property
    def players(self) -> list[Person]:
        """Its people, by the names that the game has for them."""
        return [Person(owner, self.name_at(seat)) for seat, owner in self.people.items()]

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
        return HeldSeat(self.table, viewer, lambda: self._check_may_move(visitor))

    # Coming and going.

    def admit(self, visitor: Visitor) -> None:
        """To their own seats if they have any, and otherwise to watch."""
        if visitor.place is self:
            return
        self._enter(visitor)
        if older := self.holders.get(visitor.person.owner):
            self._dismiss(older, SEAT_TAKEN_OVER)
        if self.seats_of(visitor):
            self.holders[visitor.person.owner] = visitor
        self._run_or_rest()

    def release(self, visitor: Visitor, *, dropped: bool) -> None:
        self._dismiss(visitor)
        self.holders.pop(visitor.person.owner, None)
        self._run_or_rest()

    def check_holder(self, visitor: Visitor) -> None:
        if self.holders.get(visitor.person.owner) is not visitor:
            raise BadRequest("This connection holds no seat at this table.")

    def _check_may_move(self, visitor: Visitor) -> None:
        self.check_holder(visitor)

    # The bots.

    @property
    def running(self) -> bool:
        """Whether its bots play, and its host keeps it in memory."""
        return self._bots_task is not None

    def _should_run(self) -> bool:
        return bool(self.present)

    def _run_or_rest(self) -> None:
        should_run = self._should_run()
        if should_run and not self._bots_task:
            self._bots_task = self._host.spawn(self._run_bots())
        elif self._bots_task and not should_run:
            self._bots_task.cancel()
            self._bots_task = None
        self._host.company_changed(self)

    def _answer_in_advance(self) -> Any:
        """At one keyboard, the screen gives such answers."""
        return None

    async def _run_bots(self) -> None:
        try:
            await self._bots.run(self._answer_in_advance)
        except Exception as error:
            self._bot_failed(self._host.report_crash(error))

    def _bot_failed(self, apology: str) -> None:
        self.notify(Told("A bot has failed", f"{apology}\nLeave the table and come back to try again."))

    def _report_unsaved(self, error: FileError) -> None:
        self.notify(BotMoveUnsaved(str(error)))
