"""The referee: it checks the seat, decides, stores, and only then publishes."""

import secrets
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from msgspec.structs import replace

from turfwar_rules import catalog
from turfwar_rules.core.dice import Dice, SeededDice
from turfwar_rules.core.errors import Refusal, TurfwarError
from turfwar_rules.core.game import AnyGame, Decision, Outcome, Step, Viewer
from turfwar_rules.table.record import FORMAT, AnyEntry, Entry, Header, Mover, Player, Record, labelled
from turfwar_rules.table.timeline import AnyUpdate, Timeline

Listener = Callable[[AnyUpdate], object]
Clock = Callable[[], float]
"""Gives the seconds since 1970, as `time.time` does."""


class Overtaken(TurfwarError):
    """The game moved on before a command arrived, so the command was dropped."""


class Journal(Protocol):
    """Where a table's entries are kept."""

    id: int

    def append(self, entry: AnyEntry, pending: Decision | Outcome) -> None:
        """Keeps an entry for good, or raises: Overtaken if another writer has used its number."""

    def since(self, seq: int) -> Sequence[AnyEntry]: ...


def opening_record(
    game: AnyGame, setup: Any, players: Sequence[Player], dice: Dice, clock: Clock | None = None
) -> Record:
    """A game that has just been started. Refuses an illegal setup."""
    opening: AnyEntry = Entry(0, "start", None, None, *_facts(game.start(setup, dice)), _read(clock))
    return Record(Header(FORMAT, game.id, game.revision, tuple(players), setup), (opening,))


class Table:
    """One game in progress. Players, bots and spectators all reach it through a `Seat`."""

    def __init__(self, record: Record, seed: int, journal: Journal | None = None, source: str = "") -> None:
        self.game = catalog.load(record.header.game)
        self.header = record.header
        self.seed = seed
        self.journal = journal
        self.clock: Clock | None = None
        """Stamps each entry from now on. Without one, the same seed and commands give the same record."""
        self.timeline = Timeline.of(self.game, record, source)
        self._listeners: dict[object, tuple[Viewer, Listener]] = {}

    @classmethod
    def open(
        cls,
        game: AnyGame,
        setup: Any,
        players: Sequence[Player],
        seed: int | None = None,
        clock: Clock | None = None,
    ) -> "Table":
        """A new game, kept in memory until a store adopts it. Refuses an illegal setup."""
        seed = secrets.randbits(128) if seed is None else seed
        table = cls(opening_record(game, setup, players, SeededDice(seed, 0), clock), seed)
        table.clock = clock
        return table

    @property
    def pending(self) -> Decision | Outcome:
        return self.timeline.pending

    @property
    def seq(self) -> int:
        return len(self.timeline.entries)

    def record(self) -> Record:
        return labelled(self.header, self.timeline.entries)

    def seat(self, viewer: Viewer, by: Mover = "player") -> "Seat":
        """`by` is logged with all that is done through this handle."""
        return Seat(self, viewer, by)

    def subscribe(self, viewer: Viewer, listener: Listener) -> Callable[[], object]:
        token = object()
        self._listeners[token] = (viewer, listener)
        return lambda: self._listeners.pop(token, None)

    def submit(self, viewer: Viewer, command: Any, seq: int, by: Mover = "player") -> None:
        seat = self._check_player(viewer, seq)
        pending = self.pending
        if isinstance(pending, Decision) and pending.seat != seat:
            raise Refusal("turn", f"This decision belongs to {self.header.players[pending.seat].name}.")
        step = self.game.decide(self.timeline.state, command, self.dice())
        self._commit(Entry(seq, "command", seat, command, *_facts(step), by=by), step.state)

    def undo(self, viewer: Viewer, seq: int, by: Mover = "player") -> None:
        seat = self._check_player(viewer, seq)
        if refusal := self.timeline.undo_refusal(seat):
            raise refusal
        self._commit(Entry(seq, "undo", seat, by=by), self.timeline.frames[-2].state)

    def concede(self, viewer: Viewer, by: Mover = "player") -> None:
        seat = self._check_player(viewer, self.seq)
        step = self.game.concede(self.timeline.state, seat, self.dice())
        self._commit(Entry(self.seq, "concede", seat, None, *_facts(step), by=by), step.state)

    def dice(self) -> Dice:
        """For the next command. Undone commands do not count, so undoing cannot change what is to come."""
        return SeededDice(self.seed, len(self.timeline.frames))

    def _check_player(self, viewer: Viewer, seq: int) -> int:
        if viewer is None:
            raise Refusal("turn", "A spectator cannot play.")
        if seq != self.seq:
            raise Overtaken("The game has moved on, so that was not played.")
        if isinstance(self.pending, Outcome):
            raise Refusal("turn", "The game is over.")
        return viewer

    def _commit(self, entry: AnyEntry, state: Any) -> None:
        # Each entry names its own rules, so neither an undo nor another copy of the app can hide a change.
        revision = None if self.game.revision == self.header.revision else self.game.revision
        entry = replace(entry, time=_read(self.clock), revision=revision)
        if self.journal:
            try:
                self.journal.append(entry, self.game.pending(state))
            except Overtaken:
                for missed in self.journal.since(entry.seq):
                    self.timeline.fold([missed], "the saved game")
                    self._publish()
                raise
        self.timeline.append(entry, state)
        self._publish()

    def _publish(self) -> None:
        for viewer, listener in list(self._listeners.values()):
            listener(self.timeline.update(viewer))


def _facts(step: Step[Any, Any]) -> tuple[tuple[int, ...], tuple[Any, ...]]:
    return tuple(step.dice.faces), tuple(step.events)


def _read(clock: Clock | None) -> float | None:
    return round(clock(), 3) if clock else None


class Seat:
    """A client's handle on a table. It acts as one viewer, and learns only what that viewer may."""

    def __init__(self, table: Table, viewer: Viewer, by: Mover = "player") -> None:
        self._table = table
        self._by = by
        self.viewer = viewer

    def update(self, step: int = -1) -> AnyUpdate:
        """The present, or an earlier step."""
        return self._table.timeline.update(self.viewer, step)

    def subscribe(self, listener: Listener) -> Callable[[], object]:
        """Calls `listener` with each update until the returned function is called.

        A listener must not submit from within the call: the others have yet to hear of this step.
        """
        return self._table.subscribe(self.viewer, listener)

    def submit(self, command: Any, seq: int) -> None:
        self._table.submit(self.viewer, command, seq, self._by)

    def undo(self, seq: int) -> None:
        self._table.undo(self.viewer, seq, self._by)

    def concede(self) -> None:
        self._table.concede(self.viewer, self._by)
