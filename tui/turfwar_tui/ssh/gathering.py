"""A table before its game: seats fill, gangs are chosen, and everyone agrees to the options."""

import asyncio
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from turfwar_rules.content.gangs.saved import free_name
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.host.names import name_players
from turfwar_rules.host.plan import OPENER, SharedPlan
from turfwar_rules.storage.server import Terms
from turfwar_rules.table.record import HUMAN
from turfwar_rules.table.table import Table
from turfwar_tui.ssh.identity import Person
from turfwar_tui.ssh.notices import Told
from turfwar_tui.ssh.places import Place, Visitor

if TYPE_CHECKING:
    from turfwar_tui.ssh.lobby import Lobby


@dataclass
class Chair:
    person: Person
    visitor: Visitor | None
    """None while it is kept for someone who has lost their connection."""
    agreed: bool = False
    kept: asyncio.TimerHandle | None = None


class Gathering(Place):
    def __init__(self, lobby: "Lobby", plan: SharedPlan, code: str) -> None:
        super().__init__()
        self.plan = plan
        self.code = code
        self.chairs: dict[int, Chair] = {}
        self._lobby = lobby

    @property
    def host(self) -> Person:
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
            seat = self._make_room(visitor.person)
        self._admit(visitor)
        if older := self.chairs.get(seat):
            self._clear(older, Told.of_newer_connection())
        self.chairs[seat] = Chair(visitor.person, visitor)
        if older or seat != OPENER:
            self.announce(f"{visitor.person.name} {'is back' if older else 'has sat down'}.")
        self._lobby.changed()

    def _make_room(self, person: Person) -> int:
        if not self.free:
            raise BadRequest("That table has no seat free.")
        self._lobby.check_room_for(person.owner)
        seat = self.free[0]
        if seat != OPENER:
            self.plan.hand_out_gang(seat)
        return seat

    def release(self, visitor: Visitor, *, dropped: bool) -> None:
        seat = self._own_seat(visitor)
        if not dropped:
            self.vacate(seat)
            return
        self._clear(self.chairs[seat])
        kept = self._lobby.later(self._lobby.limits.grace_seconds, lambda: self.vacate(seat))
        self.chairs[seat] = Chair(visitor.person, None, kept=kept)
        self.announce(f"{visitor.person.name} has lost the connection.")

    def vacate(self, seat: int, why: Told | None = None) -> None:
        """Without its host, the table closes."""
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
        del self._lobby.gatherings[self.code]
        for chair in self.chairs.values():
            self._clear(chair, Told("No game", why) if why else None)

    def _own_seat(self, visitor: Visitor) -> int:
        seat = self.seat_of(visitor)
        if seat is None or visitor.place is not self:
            raise BadRequest("You are no longer at that table.")
        return seat

    def bring(self, visitor: Visitor, gang: Any) -> None:
        seat = self._own_seat(visitor)
        self.plan.gangs[seat], self.chairs[seat].agreed = gang, False
        self.changed()

    def amended(self, what: str) -> None:
        """The host has changed the plan, so nobody has agreed to it."""
        if any(chair.agreed for seat, chair in self.chairs.items() if seat != OPENER):
            self.announce(f"{self.host.name} has changed {what}, so everyone must agree again.")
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
            for seat, player in enumerate(name_players(plan.kinds))
        ]
        owners = [
            self.chairs[seat].person.owner if seat in self.chairs else "" for seat in range(len(players))
        ]
        terms = Terms(self.code, plan.public, plan.hints or len(self.chairs) == 1)
        room = self._lobby.start(Table.open(plan.game, plan.setup(), players), owners, terms)
        visitors = list(self.present)
        self._close()
        for visitor in visitors:
            room.admit(visitor)
