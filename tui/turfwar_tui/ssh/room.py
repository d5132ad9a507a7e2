"""A game while anyone is at it: the one Table, who holds each seat, and the bots."""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from turfwar_rules.core.errors import BadRequest
from turfwar_rules.core.game import Decision, Outcome
from turfwar_rules.host.bot_seats import BotSeats
from turfwar_rules.storage.server import Terms
from turfwar_rules.table.record import HUMAN
from turfwar_rules.table.table import Table
from turfwar_rules.table.timeline import AnyUpdate
from turfwar_tui.ssh.limits import duration
from turfwar_tui.ssh.notices import Challenged, Changed, Told
from turfwar_tui.ssh.places import Place, Visitor
from turfwar_tui.ssh.workers import Share

if TYPE_CHECKING:
    from turfwar_tui.ssh.lobby import Lobby


class Room(Place):
    def __init__(self, lobby: "Lobby", table: Table, owners: Sequence[str], terms: Terms | None) -> None:
        super().__init__()
        assert table.journal
        self.id = table.journal.id
        self.table = table
        self.owners = tuple(owners)
        self.people = {
            seat: owners[seat] for seat, player in enumerate(table.header.players) if player.kind == HUMAN
        }
        """The owner of each seat that is not a bot's."""
        self.shared = len(set(self.people.values())) > 1
        self.terms = terms or Terms(hints=not self.shared)
        self.holders: dict[str, Visitor] = {}
        self._lobby = lobby
        self._away_since = dict.fromkeys(self.people.values(), time.monotonic())
        self._keen: set[str] = set()
        self._introduced: set[str] = set()
        self._asked = self.asked
        self._bots = BotSeats(table, Share(lobby.workers, self.announce), self._report_unsaved)
        self._botting = lobby.spawn(self._run_bots())
        self._grace = lobby.later(lobby.limits.grace_seconds, self._grace_ended)
        table.subscribe(None, self._moved)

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

    # Coming and going.

    def admit(self, visitor: Visitor) -> None:
        """To their own seats if they have any, and otherwise to watch."""
        if visitor.place is self:
            return
        owner, seats = visitor.person.owner, self.seats_of(visitor)
        self._admit(visitor)
        if older := self.holders.get(owner):
            self._dismiss(older, Told.of_newer_connection())
        if seats:
            self.holders[owner] = visitor
            self._lobby.note_seated(owner, self.id, seated=True)
            for seat in seats:
                self._bots.assign(seat, None)
        if not seats and self.people and owner not in self._introduced:
            self._introduced.add(owner)
            self.announce(f"{visitor.person.name} is watching.")
        elif seats and self.shared and len(self.present) > 1 and not older and self.table.seq > 1:
            self.announce(f"{visitor.person.name} is back.")
        self.changed()
        self._lobby.changed()

    def release(self, visitor: Visitor, *, dropped: bool) -> None:
        owner = visitor.person.owner
        self._dismiss(visitor)
        if self.holders.pop(owner, None):
            self._away_since[owner] = time.monotonic()
            self.decline_rematch(visitor)
            if not dropped:
                self._lobby.note_seated(owner, self.id, seated=False)
            self.announce(
                f"{visitor.person.name} has {'lost the connection' if dropped else 'left the table'}."
            )
            self._grace_ended()
        if not self.holders:
            # A stand-in is there for the sake of those who stayed.
            for seat in self.people:
                self._bots.assign(seat, None)
        if not self.present:
            self._botting.cancel()
            self._grace.cancel()
            del self._lobby.rooms[self.id]
        self.changed()
        self._lobby.changed()

    # Absent players.

    @property
    def away(self) -> list[int]:
        seats = [seat for seat, owner in self.people.items() if owner not in self.holders]
        return [] if self.finished else [seat for seat in seats if seat not in self.table.timeline.conceded]

    def stand_in(self, seat: int) -> str | None:
        return self._bots.levels.get(seat)

    def grace_left(self, seat: int) -> float:
        return max(
            0.0, self._away_since[self.people[seat]] + self._lobby.limits.grace_seconds - time.monotonic()
        )

    def _grace_ended(self) -> None:
        self._grace.cancel()
        if waits := [left for seat in self.away if (left := self.grace_left(seat))]:
            self._grace = self._lobby.later(min(waits), self._grace_ended)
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
            visitor.post(Told("Adjourned", text))

    def check_holder(self, visitor: Visitor) -> None:
        if self.holders.get(visitor.person.owner) is not visitor:
            raise BadRequest("This connection holds no seat at this table.")

    # After the game.

    def want_rematch(self, visitor: Visitor) -> list[str]:
        """Starts one if all want it. Returns the names of those who have yet to say so."""
        self.check_holder(visitor)
        if not self.finished:
            raise BadRequest("This game is not over yet.")
        if gone := [self.name_at(seat) for seat, owner in self.people.items() if owner not in self.holders]:
            raise BadRequest(f"A rematch needs everyone, and {gone[0]} has left the table.")
        first = not self._keen
        self._keen.add(visitor.person.owner)
        undecided = [holder for owner, holder in self.holders.items() if owner not in self._keen]
        for holder in undecided if first else ():
            holder.post(Challenged(visitor.person.name))
        if not undecided:
            self._keen.clear()
            header = self.table.header
            table = Table.open(self.table.game, header.setup, header.players)
            terms = self.terms._replace(code=self._lobby.free_code()) if self.terms.code else None
            room = self._lobby.start(table, self.owners, terms)
            for each in list(self.present):
                room.admit(each)
        return [holder.person.name for holder in undecided]

    def decline_rematch(self, visitor: Visitor) -> None:
        for owner in self._keen - {visitor.person.owner}:
            self.holders[owner].post(Told("No rematch", f"{visitor.person.name} would rather not."))
        self._keen.clear()

    # Following the game.

    def _moved(self, update: AnyUpdate) -> None:
        if self.table.timeline.entries[-1].kind != "concede" and self.asked == self._asked:
            return
        self._asked = self.asked
        if self.finished:
            self._lobby.changed()
        # Its players may also be in the lobby, where it says whose turn it is.
        for visitor in self._lobby.present if self.terms.code else ():
            if visitor.place is self or (not visitor.place and self.seats_of(visitor)):
                visitor.post(Changed())

    async def _run_bots(self) -> None:
        try:
            await self._bots.run()
        except Exception as error:
            self._lobby.report_crash(error)
            self.announce("A bot has failed. The game is saved: leave the table and come back to try again.")

    def _report_unsaved(self, error: Exception) -> None:
        self.announce(f"A bot's move could not be saved, so it will try again. {error}")
