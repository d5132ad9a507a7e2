"""Finding a game: open tables, standing offers and challenges, which are all waiting tables in the store."""

from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

from turfwar_rules import catalog
from turfwar_rules.content.library import Library
from turfwar_rules.core.errors import BadRequest, FileError
from turfwar_rules.core.text import counted
from turfwar_rules.host import wording
from turfwar_rules.host.inbox import Need
from turfwar_rules.host.moderation import Moderation
from turfwar_rules.host.notices import Needed
from turfwar_rules.host.places import Person, Visitor
from turfwar_rules.host.quotas import Quotas
from turfwar_rules.host.shared_plan import OPENER, SharedPlan
from turfwar_rules.host.waiting_table import CHAIR, OFFER, TableLobby, WaitingTable
from turfwar_rules.storage.offers import Chair, Offer, OfferStore
from turfwar_rules.storage.terms import DAY
from turfwar_rules.table.record import HUMAN


class OffersLobby(TableLobby, Protocol):
    """What the offers need of their lobby."""

    moderation: Moderation
    quotas: Quotas

    def folder_of(self, person: Person) -> Path: ...


class Offers:
    def __init__(self, lobby: OffersLobby) -> None:
        self._lobby = lobby
        self._kept = OfferStore(lobby.store)
        lobby.deadlines.on(OFFER, self._lapse)
        lobby.deadlines.on(CHAIR, self._end_grace)
        lobby.inbox.add_source(self._needs)

    def table(self, code: str) -> WaitingTable | None:
        """Use it at once: unless somebody is admitted to it, the next call may make another."""
        if table := self._lobby.waiting_tables.get(code):
            return table
        if not (offer := self._kept.find(code)):
            return None
        opener = Person(offer.opener.owner, offer.opener.name)
        library = Library(self._lobby.folder_of(opener))
        plan = SharedPlan.decode(self._kept.plan(code), library, opener.name, offer.game)
        return WaitingTable(self._lobby, plan, code, offer.opened, offer.chairs)

    def of(self, owner: str) -> list[Offer]:
        """Those at which an owner has a chair, less the challenges of anyone whom they have muted."""
        offers = self._kept.of(owner)
        muted = self._lobby.moderation.muted_by(owner) if offers else {}
        return [offer for offer in offers if not (_challenges(offer, owner) and offer.opener.owner in muted)]

    def open_to(self, owner: str, limit: int) -> list[Offer]:
        """The newest of those where an owner could sit down. Any whose opener is at it come first."""
        moderation = self._lobby.moderation
        muted = moderation.ignored_by(owner)
        # Enough to make up for the owner's own, and for those of the muted.
        offers = self._kept.open_to_all(limit + self._lobby.limits.offers * (1 + len(muted)))
        offers = [
            offer
            for offer in offers
            if not offer.chair_of(owner) and not moderation.keeps_apart(owner, offer.opener.owner)
        ]
        return sorted(offers, key=lambda offer: not offer.opener.seated)[:limit]

    # Making one.

    def open(self, visitor: Visitor, plan: SharedPlan) -> WaitingTable:
        """The opener sits down, and has yet to agree."""
        table = self._make(visitor.person, plan, agreed=False)
        table.admit(visitor)
        return table

    def post(self, person: Person, plan: SharedPlan) -> str:
        """The opener agrees and walks away, leaving a challenge or a standing offer. Returns its code."""
        if plan.kinds.count(HUMAN) < 2:
            raise BadRequest("That table has no seat for anybody else.")
        plan.check_gangs(OPENER)
        return self._make(person, plan, agreed=True).code

    def make_room(self, owner: str) -> None:
        """Raises BadRequest if an owner waits at too many tables, or could not start another game."""
        most = self._lobby.limits.offers
        if sum(not _challenges(offer, owner) for offer in self._kept.of(owner)) >= most:
            tables = counted(most, "table")
            raise BadRequest(
                f"You are waiting at {tables}, which is all that this server keeps. Leave one first."
            )
        self._lobby.quotas.make_room_for_game(owner)

    def _make(self, opener: Person, plan: SharedPlan, *, agreed: bool) -> WaitingTable:
        lobby = self._lobby
        if reason := plan.obstacle():
            raise BadRequest(reason)
        self.make_room(opener.owner)
        chairs = {OPENER: Chair(opener.owner, opener.name, agreed=agreed)}
        for seat, person in sorted(plan.invited.items()):
            if plan.kinds[seat : seat + 1] == [HUMAN]:
                self._check_challenge(person, chairs)
                chairs[seat] = Chair(person.owner, person.name, invited=True)
                plan.hand_out_gang(seat)
        plan.invited = {}
        table = WaitingTable(lobby, plan, lobby.games.free_code(), lobby.clock.now(), chairs)
        with lobby.store.transaction(write=True):
            table.keep(chairs)
            lobby.deadlines.set(OFFER, table.code, lobby.limits.offer_days * DAY)
        for chair in chairs.values():
            if chair.invited and opener.owner not in lobby.moderation.muted_by(chair.owner):
                lobby.inbox.changed(chair.owner, Needed(f"{opener.name} challenges you."))
        lobby.changed()
        return table

    def _check_challenge(self, person: Person, chairs: dict[int, Chair]) -> None:
        owner, most = person.owner, self._lobby.limits.challenges
        if any(chair.owner == owner for chair in chairs.values()):
            raise BadRequest(f"{person.name} has a seat at this table already.")
        if self._lobby.store.name_of(owner) is None:
            raise BadRequest(f"{person.name} no longer has an account here.")
        own = self._kept.of(chairs[OPENER].owner)
        if any(_challenges(offer, owner) and offer.opener.owner == chairs[OPENER].owner for offer in own):
            raise BadRequest(f"{person.name} has yet to answer your last challenge.")
        if sum(_challenges(offer, owner) for offer in self.of(owner)) >= most:
            waiting = counted(most, "challenge")
            raise BadRequest(f"{person.name} has {waiting} to answer, which is all that this server keeps.")

    # Keeping them.

    def take_up(self) -> None:
        """The server has started, so whoever sat at a table has lost their connection."""
        for offer in self._kept.with_anyone_seated():
            for seat in (seat for seat, chair in offer.chairs.items() if chair.seated):
                self._lobby.deadlines.set(
                    CHAIR, f"{offer.terms.code} {seat}", self._lobby.limits.grace_seconds
                )

    def seated_at(self, owner: str) -> WaitingTable | None:
        """The table that an owner sat down at and has not chosen to leave."""
        for offer in self._kept.of(owner):
            if (chair := offer.chair_of(owner)) and chair.seated:
                return self.table(offer.terms.code)
        return None

    def leave_all(self, owner: str) -> None:
        """A damaged table is left alone, since it lets nobody sit down."""
        for offer in self._kept.of(owner):
            if table := self._readable(offer.terms.code):
                table.do_without(owner)

    def _readable(self, code: str) -> WaitingTable | None:
        try:
            return self.table(code)
        except FileError:
            return None

    def _end_grace(self, key: str) -> None:
        code, number = key.split()
        table, seat = self._readable(code), int(number)
        if table and seat in table.chairs and table.chairs[seat].seated and not table.visitor_at(seat):
            table.stand_up(seat)

    def _lapse(self, code: str) -> None:
        if table := self._readable(code):
            days = counted(self._lobby.limits.offer_days, "day")
            table.close(f"{table.opener.name}'s table has closed, after {days} without a game.")
        self._kept.remove(code)

    def _needs(self, owner: str) -> Iterator[Need]:
        for offer in self.of(owner):
            chair, code = offer.chair_of(owner), offer.terms.code
            ready = [other.name for other in offer.chairs.values() if other.agreed]
            if not chair or chair.agreed or not (ready or chair.invited):
                continue
            text = (
                f"{offer.opener.name} challenges you" if chair.invited else f"{ready[0]} is ready to play you"
            )
            about = f"{catalog.listing(offer.game).title}, {wording.summary(offer.terms)}."
            yield Need(OFFER, code, text, about, self._lobby.deadlines.left(OFFER, code))


def _challenges(offer: Offer, owner: str) -> bool:
    chair = offer.chair_of(owner)
    return chair is not None and chair.invited
