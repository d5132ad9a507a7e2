"""A table before its game: seats fill, gangs are chosen, and everyone agrees to the terms.

Every change is stored. Its players need not be here together, and it is in memory only while one is.
"""

from collections.abc import Callable
from typing import Any, Protocol

from turfwar_rules import catalog
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.host import wording
from turfwar_rules.host.clock import Clock
from turfwar_rules.host.club_games import ClubGames
from turfwar_rules.host.deadlines import Deadlines
from turfwar_rules.host.inbox import GONE, Inbox
from turfwar_rules.host.limits import Limits
from turfwar_rules.host.notices import SEAT_TAKEN_OVER, Needed, Told
from turfwar_rules.host.places import Person, Place, Visitor
from turfwar_rules.host.shared_plan import OPENER, SharedPlan
from turfwar_rules.storage.offers import Chair, Offer, OfferStore
from turfwar_rules.storage.server import ServerStore
from turfwar_rules.table.record import HUMAN

OFFER = "offer"
"""The topic of a waiting table's needs and last day, whose keys are the tables' codes."""
CHAIR = "chair"
"""The topic of the grace for a lost connection, whose keys are a code and a seat."""


class TableLobby(Protocol):
    """What a waiting table needs of its lobby."""

    store: ServerStore
    clock: Clock
    limits: Limits
    deadlines: Deadlines
    inbox: Inbox
    games: ClubGames
    waiting_tables: dict[str, "WaitingTable"]

    def changed(self) -> None: ...

    def make_room_to_wait(self, owner: str) -> None: ...


class WaitingTable(Place):
    def __init__(
        self, lobby: TableLobby, plan: SharedPlan, code: str, opened: float, chairs: dict[int, Chair]
    ) -> None:
        super().__init__()
        self.plan = plan
        self.code = code
        self.chairs = chairs
        self._opened = opened
        self._lobby = lobby

    @property
    def opener(self) -> Chair:
        return self.chairs[OPENER]

    @property
    def free(self) -> list[int]:
        return [
            seat for seat, kind in enumerate(self.plan.kinds) if kind == HUMAN and seat not in self.chairs
        ]

    def seat_of(self, visitor: Visitor) -> int | None:
        return next(
            (seat for seat, chair in self.chairs.items() if chair.owner == visitor.person.owner), None
        )

    def visitor_at(self, seat: int) -> Visitor | None:
        return next((visitor for visitor in self.present if self.seat_of(visitor) == seat), None)

    # Coming and going.

    def admit(self, visitor: Visitor) -> None:
        if visitor.place is self:
            return
        person, seat = visitor.person, self.seat_of(visitor)
        known = seat is not None
        if seat is None:
            seat = self._free_seat_for(person.owner)
        chair = self.chairs.get(seat) or Chair(person.owner, person.name)
        older = self.visitor_at(seat)
        self.keep({**self.chairs, seat: chair._replace(seated=True)})
        self._enter(visitor)
        if older:
            self._dismiss(older, SEAT_TAKEN_OVER)
        if len(self.present) > 1 or not known:
            self.announce(f"{person.name} {'is here' if known else 'has sat down'}.")
        self._company_changed()

    def _free_seat_for(self, owner: str) -> int:
        if not self.free:
            raise BadRequest("That table has no seat free.")
        self._lobby.make_room_to_wait(owner)
        self.plan.hand_out_gang(self.free[0])
        return self.free[0]

    def release(self, visitor: Visitor, *, dropped: bool) -> None:
        seat = self._own_seat(visitor)
        self._dismiss(visitor)
        self._company_changed()
        if dropped:
            self.announce(f"{visitor.person.name} has lost the connection.")
            self._lobby.deadlines.set(CHAIR, f"{self.code} {seat}", self._lobby.limits.grace_seconds)
        else:
            self.stand_up(seat)

    def stand_up(self, seat: int) -> None:
        """The chair is kept for the opener, for somebody challenged, and for anyone who has agreed."""
        chair = self.chairs[seat]
        if seat == OPENER or chair.invited or chair.agreed:
            self.keep({**self.chairs, seat: chair._replace(seated=False)})
        else:
            self._vacate(seat)

    def withdraw(self, visitor: Visitor) -> None:
        """Gives up a chair. Without its opener or somebody challenged, the table closes."""
        seat = self._own_seat(visitor)
        chair = self.chairs[seat]
        if seat == OPENER or chair.invited:
            did = "closed the table" if seat == OPENER else "declined the challenge"
            self.close(f"{chair.name} has {did}.", by=chair.owner)
        else:
            self._vacate(seat)

    def do_without(self, owner: str) -> None:
        """As `withdraw`, for somebody who has been banned or deleted."""
        for seat, chair in list(self.chairs.items()):
            if chair.owner == owner and (seat == OPENER or chair.invited):
                self.close("Your table has closed: one of its players has left the club.", by=owner)
            elif chair.owner == owner:
                self._vacate(seat)

    def send_away(self, by: Visitor, owner: str) -> None:
        """Does nothing if they have gone already."""
        self._check_opener(by)
        for seat, chair in list(self.chairs.items()):
            if chair.owner == owner and seat != OPENER:
                self._vacate(seat, f"{self.opener.name} has asked you to leave the table.")

    def _vacate(self, seat: int, why: str = "") -> None:
        chair, visitor = self.chairs[seat], self.visitor_at(seat)
        self.keep({other: kept for other, kept in self.chairs.items() if other != seat})
        if visitor:
            self._dismiss(visitor, Told("No game", why) if why else None)
        elif why and chair.agreed:
            self._tell(chair, why)
        self.announce(f"{chair.name} has left the table.")
        self._company_changed()

    def close(self, why: str, by: str = "") -> None:
        """Everyone but `by` is told, unless they were challenged and had not come to look."""
        here = {visitor.person.owner for visitor in self.present}
        with self._lobby.store.transaction(write=True):
            self._discard()
            for chair in self.chairs.values():
                if chair.owner not in (*here, by) and (chair.agreed or not chair.invited):
                    self._tell(chair, why)
        for visitor in list(self.present):
            self._dismiss(visitor, None if visitor.person.owner == by else Told("No game", why))
        self._company_changed()

    def _tell(self, chair: Chair, news: str) -> None:
        people = [Person(each.owner, each.name) for each in self.chairs.values()]
        self._lobby.inbox.tell(chair.owner, GONE, self.code, news, people)

    def shut(self) -> list[Visitor]:
        """Takes the table out of memory. Returns those who were at it."""
        visitors = list(self.present)
        for visitor in visitors:
            self._dismiss(visitor)
        self._company_changed()
        return visitors

    def _company_changed(self) -> None:
        if self.present:
            self._lobby.waiting_tables[self.code] = self
        else:
            self._lobby.waiting_tables.pop(self.code, None)
        self._lobby.changed()

    def _own_seat(self, visitor: Visitor) -> int:
        seat = self.seat_of(visitor)
        if seat is None or visitor.place is not self:
            raise BadRequest("You are no longer at that table.")
        return seat

    def _check_opener(self, visitor: Visitor) -> None:
        if self._own_seat(visitor) != OPENER:
            raise BadRequest(f"Only {self.opener.name} can do that.")

    # Storing it.

    def keep(self, chairs: dict[int, Chair]) -> None:
        """Stores the plan as it stands, with these chairs."""
        plan = self.plan
        offer = Offer(plan.game.id, plan.terms(self.code), plan.kinds.count(HUMAN), self._opened, chairs)
        OfferStore(self._lobby.store).put(offer, plan.encode())
        owners = {chair.owner for chair in (*self.chairs.values(), *chairs.values())}
        self.chairs = chairs
        for owner in owners:
            self._lobby.inbox.changed(owner)
        self.changed()

    def _discard(self) -> None:
        OfferStore(self._lobby.store).remove(self.code)
        self._lobby.deadlines.cancel(OFFER, self.code)
        for chair in self.chairs.values():
            self._lobby.inbox.changed(chair.owner)

    # Coming to terms.

    def bring(self, visitor: Visitor, gang: Any) -> None:
        seat = self._own_seat(visitor)
        self.plan.gangs[seat] = gang
        self.keep({**self.chairs, seat: self.chairs[seat]._replace(agreed=False)})

    def amend(self, by: Visitor, what: str, change: Callable[[], object]) -> None:
        """The opener makes a change to the plan, so nobody has agreed to it."""
        self._check_opener(by)
        change()
        if any(chair.agreed for seat, chair in self.chairs.items() if seat != OPENER):
            self.announce(f"{self.opener.name} has changed {what}, so everyone must agree again.")
        self.chairs = {seat: chair._replace(agreed=False) for seat, chair in self.chairs.items()}
        self.keep(self.chairs)
        self._lobby.changed()

    def agree(self, visitor: Visitor, agreed: bool) -> None:
        """The game starts when every seat is filled and everyone has agreed, whether or not they are here."""
        seat = self._own_seat(visitor)
        if agreed:
            if reason := self.plan.obstacle():
                raise BadRequest(reason)
            self.plan.check_gangs(seat)
        chairs = {**self.chairs, seat: self.chairs[seat]._replace(agreed=agreed)}
        if not self.free and all(chair.agreed for chair in chairs.values()):
            self._start()
            return
        self.keep(chairs)
        for other, chair in chairs.items():
            if agreed and not chair.agreed and not chair.invited and not self.visitor_at(other):
                self._lobby.inbox.changed(chair.owner, Needed(f"{visitor.person.name} is ready to play you."))

    def _start(self) -> None:
        lobby, plan, chairs = self._lobby, self.plan, self.chairs
        table = plan.open_for({seat: chair.name for seat, chair in chairs.items()}, lobby.clock.now)
        owners = [chairs[seat].owner if seat in chairs else "" for seat in range(len(plan.kinds))]
        with lobby.store.transaction(write=True):
            game = lobby.games.arrange(table, owners, plan.terms(self.code))
            self._discard()
        live = lobby.games.table(game)
        for visitor in self.shut():
            live.admit(visitor)
        for seat in live.away:
            others = wording.versus([live.name_at(other) for other in range(len(owners)) if other != seat])
            text = f"Your game of {catalog.listing(plan.game.id).title} v {others} has begun."
            lobby.inbox.changed(owners[seat], Needed(text, None if plan.timing.pace == "slow" else game))
