"""A game's clock: a fold of its events, and the deadline that follows from them."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from math import inf
from typing import NamedTuple

from turfwar_rules.core.game import Decision, Outcome, with_item
from turfwar_rules.host.deadlines import PRECISION, Deadlines
from turfwar_rules.storage.clocks import ClockEvent, ClockStore, Held, Moved, Turned, Undone
from turfwar_rules.storage.database import Database
from turfwar_rules.storage.terms import Timing
from turfwar_rules.table.record import AnyEntry
from turfwar_rules.table.table import Journal

CLOCK = "clock"
"""The topic of its deadlines, whose keys are the games' numbers."""


class Reading(NamedTuple):
    left: tuple[float, ...]
    """Each seat's seconds, as they stood at `since`."""
    seat: int | None
    """Whose time is being spent."""
    since: float
    held_until: float
    owed: int = 0
    """The moves that were taken back. As many earn nothing, so no time is won by moving to and fro."""

    @property
    def runs_from(self) -> float:
        return max(self.since, self.held_until)

    def left_at(self, seat: int, now: float) -> float:
        spent = max(0.0, now - self.runs_from) if seat == self.seat else 0.0
        return max(0.0, self.left[seat] - spent)

    def at(self, now: float) -> "Reading":
        if self.seat is None:
            return self._replace(since=now)
        return self._replace(left=with_item(self.left, self.seat, self.left_at(self.seat, now)), since=now)


def first_reading(timing: Timing, seats: int) -> Reading:
    """A live clock waits for its players to sit down."""
    return Reading((float(timing.seconds),) * seats, None, 0.0, inf if timing.pace == "live" else 0.0)


def evolve(timing: Timing, before: Reading, event: ClockEvent) -> Reading:
    now = before.at(event.at)
    match event:
        case Held(until=until):
            return now._replace(held_until=inf if until is None else until)
        case Undone():
            now = now._replace(owed=now.owed + 1)
        case Moved() if now.owed:
            now = now._replace(owed=now.owed - 1)
        case Moved() if now.seat is not None:
            left = now.left[now.seat] + timing.increment if timing.pace == "live" else timing.seconds
            now = now._replace(left=with_item(now.left, now.seat, left))
    return now._replace(seat=event.to)


class GameClock:
    def __init__(self, store: Database, deadlines: Deadlines, game: int, timing: Timing, seats: int) -> None:
        self.timing = timing
        self._store = store
        self._log = ClockStore(store)
        self._deadlines = deadlines
        self._game = game
        self._reading = reduce(partial(evolve, timing), self._log.events(game), first_reading(timing, seats))

    def left(self, seat: int) -> float:
        return self._reading.left_at(seat, self._deadlines.uptime())

    def spent(self) -> list[float]:
        """The seconds that each seat has taken in all."""
        seats = len(self._reading.left)
        reading, spent = first_reading(self.timing, seats), [0.0] * seats
        for event in (*self._log.events(self._game), Turned(self._deadlines.uptime(), None)):
            if (seat := reading.seat) is not None:
                spent[seat] += reading.left[seat] - reading.left_at(seat, event.at)
            reading = evolve(self.timing, reading, event)
        return spent

    @property
    def seat(self) -> int | None:
        """Whose time is spent, unless the clock is held."""
        return self._reading.seat

    @property
    def held_for(self) -> float:
        """The seconds until it runs again. Infinite while it waits for all its players."""
        return max(0.0, self._reading.held_until - self._deadlines.uptime())

    @property
    def out_of_time(self) -> int | None:
        return self.seat if self.seat is not None and self.left(self.seat) <= PRECISION else None

    def turn_to(self, seat: int | None) -> None:
        if seat != self.seat:
            self._record(Turned(self._deadlines.uptime(), seat))

    def hold(self, seconds: float) -> None:
        now = self._deadlines.uptime()
        self._record(Held(now, None if seconds == inf else now + seconds))

    def follow(self, entry: AnyEntry, to: int | None) -> None:
        now = self._deadlines.uptime()
        events: dict[str, ClockEvent] = {"command": Moved(now, to), "undo": Undone(now, to)}
        self._record(events.get(entry.kind, Turned(now, to)))

    def _record(self, event: ClockEvent) -> None:
        after = evolve(self.timing, self._reading, event)
        with self._store.transaction(write=True):
            self._log.append(self._game, event)
            if after.seat is None or after.held_until == inf:
                self._deadlines.cancel(CLOCK, str(self._game))
            else:
                self._deadlines.set(
                    CLOCK, str(self._game), after.runs_from - event.at + after.left[after.seat]
                )
            self._store.after_commit(partial(setattr, self, "_reading", after))


class TimedJournal:
    """Stores each move and what it does to the clock in one transaction, so that no kill parts them."""

    def __init__(
        self, store: Database, journal: Journal, clock: GameClock, is_timed: Callable[[int], bool]
    ) -> None:
        self.id = journal.id
        self._store, self._journal, self._clock, self._is_timed = store, journal, clock, is_timed

    def append(self, entry: AnyEntry, pending: Decision | Outcome) -> None:
        timed = pending.seat if isinstance(pending, Decision) and self._is_timed(pending.seat) else None
        with self._store.transaction(write=True):
            self._journal.append(entry, pending)
            self._clock.follow(entry, timed)

    def since(self, seq: int) -> Sequence[AnyEntry]:
        return self._journal.since(seq)
