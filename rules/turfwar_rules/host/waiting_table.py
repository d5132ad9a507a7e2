"""A table before its game: seats fill, gangs are chosen, and everyone agrees to the options."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from msgspec.structs import replace

from turfwar_rules.content.parts.names import free_name
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.host.clock import Clock, Timer
from turfwar_rules.host.limits import Limits
from turfwar_rules.host.live_table import LiveTable
from turfwar_rules.host.notices import SEAT_TAKEN_OVER, Told
from turfwar_rules.host.places import Person, Place, Visitor
from turfwar_rules.host.plan import OPENER, SharedPlan
from turfwar_rules.storage.server import Terms
from turfwar_rules.table.record import HUMAN
from turfwar_rules.table.table import Table


class TableLobby(Protocol):
    """What a waiting table needs of its lobby."""

    clock: Clock
    limits: Limits
    waiting_tables: dict[str, "WaitingTable"]

    def changed(self) -> None: ...
    def make_room_for_game(self, owner: str) -> None: ...
    def start(self, table: Table, owners: Sequence[str], terms: Terms) -> LiveTable: ...


@dataclass
class Chair:
    person: Person
    visitor: Visitor | None
    """None while it is kept for someone who has lost their connection."""
    agreed: bool = False
    kept: Timer | None = None


class WaitingTable(Place):
    def __init__(self, lobby: TableLobby, plan: SharedPlan, code: str) -> None:
        super().__init__()
        self.plan = plan
        self.code = code
        self.chairs: dict[int, Chair] = {}
        self._lobby = lobby

    @property
    def opener(self) -> Person:
        return self.chairs[OPENER].person

    @property
    def free(self) -> list[int]:
        return [
            seat for seat, kind in enumerate(self.plan.kinds) if kind == HUMAN and seat not in self.chairs
        ]

    def seat_of(self, visitor: Visitor) -> int | None:
        return next(
            (seat for seat, chair in self.chairs.items() if chair.person.owner == visitor.person.owner), None
        )

    def admit(self, visitor: Visitor) -> None:
        if visitor.place is self:
            return
        seat = self.seat_of(visitor)
        if seat is None:
            seat = self._free_seat_for(visitor.person)
        self._enter(visitor)
        if older := self.chairs.get(seat):
            self._clear(older, SEAT_TAKEN_OVER)
        self.chairs[seat] = Chair(visitor.person, visitor)
        if older or seat != OPENER:
            self.announce(f"{visitor.person.name} {'is back' if older else 'has sat down'}.")
        self._lobby.changed()

    def _free_seat_for(self, person: Person) -> int:
        if not self.free:
            raise BadRequest("That table has no seat free.")
        self._lobby.make_room_for_game(person.owner)
        seat = self.free[0]
        if seat != OPENER:
            self.plan.hand_out_gang(seat)
        return seat

    def release(self, visitor: Visitor, *, dropped: bool) -> None:
        seat = self._own_seat(visitor)
        if not dropped:
            self._vacate(seat)
            return
        self._clear(self.chairs[seat])
        kept = self._lobby.clock.later(self._lobby.limits.grace_seconds, lambda: self._vacate(seat))
        self.chairs[seat] = Chair(visitor.person, None, kept=kept)
        self.announce(f"{visitor.person.name} has lost the connection.")

    def send_away(self, by: Visitor, person: Person) -> None:
        """Does nothing if they have gone already."""
        self._check_opener(by)
        for seat, chair in list(self.chairs.items()):
            if chair.person.owner == person.owner:
                self._vacate(seat, Told("No game", "The host has asked you to leave the table."))

    def _vacate(self, seat: int, why: Told | None = None) -> None:
        """Without its opener, the table closes."""
        chair = self.chairs.pop(seat)
        self._clear(chair, why)
        if seat == OPENER:
            self._close(f"{chair.person.name} has closed the table.")
        else:
            self.announce(f"{chair.person.name} has left the table.")
        self._lobby.changed()

    def _clear(self, chair: Chair, why: Told | None = None) -> None:
        if chair.kept:
            chair.kept.cancel()
        if chair.visitor:
            self._dismiss(chair.visitor, why)

    def _close(self, why: str | None = None) -> None:
        del self._lobby.waiting_tables[self.code]
        for chair in self.chairs.values():
            self._clear(chair, Told("No game", why) if why else None)

    def _own_seat(self, visitor: Visitor) -> int:
        seat = self.seat_of(visitor)
        if seat is None or visitor.place is not self:
            raise BadRequest("You are no longer at that table.")
        return seat

    def _check_opener(self, visitor: Visitor) -> None:
        if self._own_seat(visitor) != OPENER:
            raise BadRequest(f"Only {self.opener.name} can do that.")

    def bring(self, visitor: Visitor, gang: Any) -> None:
        seat = self._own_seat(visitor)
        self.plan.gangs[seat], self.chairs[seat].agreed = gang, False
        self.changed()

    def amend(self, by: Visitor, what: str, change: Callable[[], object]) -> None:
        """The opener makes a change to the plan, so nobody has agreed to it."""
        self._check_opener(by)
        change()
        if any(chair.agreed for seat, chair in self.chairs.items() if seat != OPENER):
            self.announce(f"{self.opener.name} has changed {what}, so everyone must agree again.")
        for chair in self.chairs.values():
            chair.agreed = False
        self.changed()
        self._lobby.changed()

    def agree(self, visitor: Visitor, agreed: bool) -> None:
        """The game starts when every seat is filled and everyone has agreed."""
        seat = self._own_seat(visitor)
        if agreed:
            self.plan.check_gangs(seat)
        if (
            agreed
            and not self.free
            and all(other == seat or chair.agreed for other, chair in self.chairs.items())
        ):
            self._start()
        else:
            self.chairs[seat].agreed = agreed
            self.changed()

    def _start(self) -> None:
        plan = self.plan
        names: dict[int, str] = {}
        for seat, chair in sorted(self.chairs.items()):
            names[seat] = free_name(chair.person.name, names.values())
        players = [
            replace(player, name=names.get(seat) or free_name(player.name, names.values()))
            for seat, player in enumerate(plan.players())
        ]
        owners = [
            self.chairs[seat].person.owner if seat in self.chairs else "" for seat in range(len(players))
        ]
        terms = Terms(self.code, plan.public, plan.hints or len(self.chairs) == 1)
        table = Table.open(plan.game, plan.setup(), players, clock=self._lobby.clock.now)
        live = self._lobby.start(table, owners, terms)
        visitors = list(self.present)
        self._close()
        for visitor in visitors:
            live.admit(visitor)
