"""A table on a server, where players come and go: absences, stand-ins, the clock and the rematch."""

from functools import partial
from math import inf
from typing import Any, Protocol

from turfwar_rules.core.errors import BadRequest, Refusal
from turfwar_rules.core.text import counted
from turfwar_rules.host.advance_answers import AdvanceAnswers
from turfwar_rules.host.clock import Timer
from turfwar_rules.host.deadlines import Deadlines
from turfwar_rules.host.game_clock import GameClock, TimedJournal
from turfwar_rules.host.inbox import Inbox
from turfwar_rules.host.limits import Limits, duration
from turfwar_rules.host.live_table import LiveTable, TableHost
from turfwar_rules.host.notices import Told
from turfwar_rules.host.places import Visitor
from turfwar_rules.host.rematch import Rematch
from turfwar_rules.storage.seating import SeatingStore, StandIn
from turfwar_rules.storage.server import ServerStore
from turfwar_rules.table.table import Table
from turfwar_rules.table.timeline import AnyUpdate

GAME = "game"
"""The topic of needs and news that lead to a game, whose keys are the games' numbers."""

STAND_IN = "normal"


class TableClub(TableHost, Protocol):
    """What a server's table needs of its lobby."""

    store: ServerStore
    limits: Limits
    deadlines: Deadlines
    inbox: Inbox
    is_open: bool

    def rematch(self, live: "ClubTable") -> LiveTable:
        """Starts the same game again."""

    def turn_passed(self, live: "ClubTable") -> None:
        """Another seat is asked, a seat has conceded, or the game is over."""

    def note_seated(self, owner: str, game: int, *, seated: bool) -> None:
        """Whether to bring an owner back to this game when they next connect."""


class ClubTable(LiveTable):
    def __init__(self, club: TableClub, table: Table) -> None:
        assert table.journal
        store, game = club.store, table.journal.id
        super().__init__(club, table, store.owners(game), store.terms(game))
        table.timeline.most_undos = 0 if self.terms.rated else club.limits.undos
        self._club = club
        self._seating = SeatingStore(store, game)
        self._stand_ins = self._seating.stand_ins()
        self._bots.levels |= {seat: stand_in.level for seat, stand_in in self._stand_ins.items()}
        timing = self.terms.timing
        self.answers = AdvanceAnswers(table, self._seating, live=timing.pace == "live")
        self.rematch = Rematch(self, partial(club.rematch, self))
        self.clock: GameClock | None = None
        if timing.pace != "untimed":
            self.clock = GameClock(store, club.deadlines, game, timing, len(self.owners))
            table.journal = TimedJournal(store, table.journal, self.clock, self._is_timed)
            self._turn_clock()
        self._away_since = dict.fromkeys(self.people.values(), club.clock.monotonic())
        self._announced_watchers: set[str] = set()
        self._last_turn = self.asked, self.waits_for
        self._grace_timer: Timer | None = None
        self._halted = False
        """A bot has failed, or the table has been shut, so nothing runs unless somebody is here."""
        table.subscribe(None, self._moved)

    # Coming and going.

    def admit(self, visitor: Visitor) -> None:
        if visitor.place is self:
            return
        owner, name, seats = visitor.person.owner, visitor.person.name, self.seats_of(visitor)
        returning = owner not in self.holders
        for seat in seats:
            self._take_back(visitor, seat)
        if seats:
            self._start_clock_with(owner)
        super().admit(visitor)
        if seats:
            # Whoever comes back from a slow game should first see all that needs them.
            if self.terms.timing.pace != "slow":
                self._club.note_seated(owner, self.id, seated=True)
            if self.shared and len(self.present) > 1 and returning and self.table.seq > 1:
                self.announce(f"{name} is back.")
        elif self.people and owner not in self._announced_watchers:
            self._announced_watchers.add(owner)
            self.announce(f"{name} is watching.")
        self._watch_grace()

    def release(self, visitor: Visitor, *, dropped: bool) -> None:
        owner = visitor.person.owner
        held = owner in self.holders
        super().release(visitor, dropped=dropped)
        if held:
            self._away_since[owner] = self._club.clock.monotonic()
            self.rematch.decline(visitor)
            self._bots.look_again()
            if not dropped or self.finished:
                self._club.note_seated(owner, self.id, seated=False)
            if self.present:
                gone = "lost the connection" if dropped else "left the table"
                self.announce(f"{visitor.person.name} has {gone}.")
        self._watch_grace()

    def shut(self, why: Told | None = None) -> list[Visitor]:
        """Takes the table out of memory. Returns those who were at it."""
        visitors, self._halted = list(self.present), True
        for visitor in visitors:
            self._dismiss(visitor, why)
        self.holders.clear()
        self._watch_grace()
        self._run_or_rest()
        return visitors

    # Absent players.

    @property
    def away(self) -> list[int]:
        seats = [seat for seat, owner in self.people.items() if owner not in self.holders]
        return [] if self.finished else [seat for seat in seats if seat not in self.table.timeline.conceded]

    def stand_in(self, seat: int) -> StandIn | None:
        return self._stand_ins.get(seat)

    def grace_left(self, seat: int) -> float:
        """The seconds before a bot may stand in for an absent player."""
        away_for = self._club.clock.monotonic() - self._away_since[self.people[seat]]
        return max(0.0, self._club.limits.grace_seconds - away_for)

    def _watch_grace(self) -> None:
        """Tells the table how things stand, now and whenever somebody's grace runs out."""
        if self._grace_timer:
            self._grace_timer.cancel()
        waits = [left for seat in self.away if (left := self.grace_left(seat))]
        if waits and self.present:
            self._grace_timer = self._club.clock.later(min(waits), self._watch_grace)
        self.changed()

    def seat_bot(self, by: Visitor, seat: int, level: str | None) -> None:
        """Until the player returns. With no level, the bot stands up again."""
        self.check_holder(by)
        name, stand_in = self.name_at(seat), self.stand_in(seat)
        if not self.terms.allows_stand_ins:
            raise BadRequest("No bot can be seated in a rated, slow or arranged game.")
        if stand_in and stand_in.for_good:
            raise BadRequest(f"{name} has run out of time, so the bot stays.")
        if seat not in self.away:
            raise BadRequest(f"{name} is not away.")
        if level and (left := self.grace_left(seat)):
            raise BadRequest(f"{name} has {duration(max(1, left))} more to come back.")
        seater = self.name_at(self.seats_of(by)[0])
        news = f"{seater} has seated a bot for you. Go back to game {self.id} to take over."
        self._set_stand_in(seat, StandIn(level) if level else None, news if level else "")
        self.announce(f"{by.person.name} has {'seated a bot for' if level else 'chosen to wait for'} {name}.")

    def hand_to_bot(self, seat: int, level: str = STAND_IN, *, willing: bool = False) -> None:
        """For the rest of the game, because its player has missed a deadline or is `willing`."""
        news = f"Your time ran out, so a bot plays the rest of game {self.id} for you."
        self._set_stand_in(seat, StandIn(level, for_good=True), "" if willing else news)
        why = "has left the rest to a bot" if willing else "is out of time, and a bot takes over"
        self.announce(f"{self.name_at(seat)} {why}.")
        self.wake()

    def _set_stand_in(self, seat: int, stand_in: StandIn | None, news: str = "") -> None:
        with self._club.store.transaction(write=True):
            self._seating.set_stand_in(seat, stand_in)
            if news:
                self._club.inbox.tell(self.people[seat], GAME, str(self.id), news, self.players)
            else:
                self._club.inbox.dismiss(self.people[seat], GAME, str(self.id))
        if stand_in:
            self._stand_ins[seat] = stand_in
        else:
            self._stand_ins.pop(seat, None)
        self._bots.assign(seat, stand_in.level if stand_in else None)
        self._turn_clock()
        if stand_in and self.holders:
            self._start_clock_with()

    def _take_back(self, visitor: Visitor, seat: int) -> None:
        stand_in = self.stand_in(seat)
        if not stand_in or stand_in.for_good or self.finished:
            return
        self._set_stand_in(seat, None)
        moves = sum(entry.seat == seat and entry.by == "stand-in" for entry in self.table.timeline.entries)
        if moves:
            made = f"It has made {counted(moves, 'move')} for you, which the log marks."
            credit = "The seat is yours again, but this game's result will not count as yours."
            visitor.notify(Told("A bot stood in", f"{made} {credit}"))

    def _check_may_move(self, visitor: Visitor) -> None:
        self.check_holder(visitor)
        if any(map(self.stand_in, self.seats_of(visitor))):
            raise Refusal("turn", "A bot has your seat for the rest of this game.")
        if self.terms.rated and self.clock and self.clock.held_for == inf:
            # Otherwise one move and an absence would leave a game that neither a clock nor anyone can end.
            raise Refusal("turn", "A rated game begins when all its players are at the table.")

    def adjourn(self, by: Visitor) -> None:
        """A live clock stops until all the players are back."""
        self.check_holder(by)
        # With everyone here, it would only be a way to stop one's own clock.
        if not self.terms.allows_stand_ins or (self.clock and not self.away):
            raise BadRequest("This game cannot be adjourned. You can leave it, but its clock runs on.")
        if self.clock:
            self.clock.hold(inf)
        for seat, stand_in in list(self._stand_ins.items()):
            if not stand_in.for_good:
                self._set_stand_in(seat, None)
        text = f"{by.person.name} has adjourned the game. Its players can take it up again from the lobby."
        for visitor in list(self.present):
            self.release(visitor, dropped=False)
            visitor.notify(Told("Adjourned", text))

    @property
    def never_came(self) -> list[int]:
        """The absent players who have yet to move, in a game where no clock will ever hurry them."""
        if self.terms.origin or (self.clock and self.clock.held_for != inf):
            return []
        moved = {entry.seat for entry in self.table.timeline.entries}
        return [seat for seat in self.away if seat not in moved]

    # The clock.

    def _is_timed(self, seat: int) -> bool:
        """No time is spent while a bot thinks, since that depends on how busy the server is."""
        return seat not in self._bots.levels

    def _turn_clock(self) -> None:
        if self.clock:
            asked = self.asked
            self.clock.turn_to(asked if asked is not None and self._is_timed(asked) else None)

    def _start_clock_with(self, *arriving: str) -> None:
        """A clock that is held runs as soon as the last of its players sits down."""
        missing = {self.people[seat] for seat in self.away if not self.stand_in(seat)}
        if self.clock and self.clock.held_for and missing == {*arriving}:
            self.clock.hold(0)

    def check_clock(self) -> None:
        """Does what the terms say, if a player's time has run out."""
        if not self.clock or (seat := self.clock.out_of_time) is None:
            return
        if self.clock.timing.timeout == "stand-in":
            self.hand_to_bot(seat)
        else:
            self.table.concede(seat, "clock")
            self.announce(f"{self.name_at(seat)} is out of time.")

    # Playing on with nobody here.

    def answer_in_advance(self, visitor: Visitor, answer: str) -> None:
        self.check_holder(visitor)
        for seat in self.seats_of(visitor):
            self.answers.give(seat, answer)

    def _answer_in_advance(self) -> Any:
        """A player who is at the table answers there."""
        return self.answers.command() if self.asked in self.away else None

    @property
    def waits_for(self) -> int | None:
        """The seat of the person who must decide, unless a bot or an answer in advance will."""
        by_itself = self.asked in self._bots.levels or self._answer_in_advance() is not None
        return None if by_itself else self.asked

    def _should_run(self) -> bool:
        """A game that somebody started alone has nobody else waiting, so it rests when they leave."""
        if self.present:
            return True
        may_run = bool(self.terms.code) and self._club.is_open and not self._halted
        return may_run and not self.finished and self.waits_for is None

    def wake(self) -> None:
        """Plays whatever needs no person, and then leaves memory unless somebody is here."""
        if self._should_run() != self.running:
            self._run_or_rest()

    def _bot_failed(self, apology: str) -> None:
        super()._bot_failed(apology)
        self._halted = True
        self.wake()

    def _moved(self, update: AnyUpdate) -> None:
        self.wake()
        # A seat's own move can follow an answer that was given for it, and only then is its player needed.
        turn = self.asked, self.waits_for
        if turn != self._last_turn or self.table.timeline.entries[-1].kind == "concede":
            self._last_turn = turn
            self._club.turn_passed(self)
