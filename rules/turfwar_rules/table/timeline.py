"""The states that a game has passed through, and how each looks to a viewer."""

from collections.abc import Iterable
from typing import Any, Generic, NamedTuple

from msgspec import Struct

from turfwar_rules.core.errors import FileError, Refusal
from turfwar_rules.core.game import AnyGame, Decision, EventT, Outcome, Standing, Viewer, ViewT
from turfwar_rules.core.text import counted
from turfwar_rules.table.record import AnyEntry, Mover, Record, line_of


class Update(Struct, Generic[ViewT, EventT], frozen=True):
    """All that a client is ever told: one step of the game, as one viewer may see it."""

    seq: int
    """The number of the next log entry. A command quotes it, to show what it answers."""
    step: int
    """The place in the game as it stands, not counting what was undone."""
    actor: Viewer
    view: ViewT
    events: tuple[EventT, ...]
    pending: Decision | Outcome
    standing: Standing
    can_undo: bool
    new_rules: bool = False
    """The game was resumed under other rules, and this is its first step by them."""
    by: Mover = "player"
    """Who really made the actor's move."""


AnyUpdate = Update[Any, Any]


MISFITS = (LookupError, ValueError, TypeError, AttributeError, AssertionError, OverflowError, StopIteration)
"""What the rules raise when they are given facts that no game could have led to."""


def misfit(source: str, entry: AnyEntry) -> FileError:
    return FileError(source, line_of(entry.seq), "its events do not fit the game so far")


class Frame(NamedTuple):
    entry: AnyEntry
    state: Any


class Timeline:
    """A fold of a log. `frames` leaves out what was undone; `entries` has everything."""

    def __init__(self, game: AnyGame, setup: Any) -> None:
        self.game = game
        self.setup = setup
        self.entries: list[AnyEntry] = []
        self.frames: list[Frame] = []
        self.conceded: set[Viewer] = set()
        self.most_undos: int | None = None
        """How many moves may be taken back in all, if the table has a limit."""

    @classmethod
    def of(cls, game: AnyGame, record: Record, source: str) -> "Timeline":
        timeline = cls(game, record.header.setup)
        timeline.fold(record.entries, source)
        return timeline

    @property
    def state(self) -> Any:
        return self.frames[-1].state

    @property
    def pending(self) -> Decision | Outcome:
        return self.game.pending(self.state)

    def fold(self, entries: Iterable[AnyEntry], source: str) -> None:
        """Takes in stored entries by their events alone, so that old games outlive a fix to the rules."""
        for entry in entries:
            try:
                state = self.state if self.frames else self.game.initial(self.setup)
                for event in entry.events:
                    state = self.game.evolve(state, event)
                self.append(entry, state)
                self.game.pending(self.state)
            except MISFITS as error:
                raise misfit(source, entry) from error

    def append(self, entry: AnyEntry, state: Any) -> None:
        self.entries.append(entry)
        if entry.kind == "concede":
            self.conceded.add(entry.seat)
        if entry.kind == "undo":
            self.frames.pop()
        else:
            self.frames.append(Frame(entry, state))

    def undo_refusal(self, seat: Viewer) -> Refusal | None:
        """Why this seat cannot take back the latest command, if it cannot."""
        last = self.frames[-1].entry
        if isinstance(self.pending, Outcome):
            return Refusal("undo", "The game is over.")
        if self.most_undos == 0:
            return Refusal("undo", "No move can be taken back at this table.")
        if self.most_undos and len(self.entries) - len(self.frames) >= 2 * self.most_undos:
            return Refusal(
                "undo", f"This server takes back {counted(self.most_undos, 'move')} a game at most."
            )
        if last.kind != "command" or last.seat != seat:
            return Refusal("undo", "Only your own latest move can be taken back.")
        if last.dice:
            return Refusal("undo", "Dice were rolled or a card was drawn, so that move stands.")
        return None

    def update(self, viewer: Viewer, step: int = -1) -> AnyUpdate:
        """One frame as a viewer may see it. This is the only place where secrets leave the rules."""
        game, step = self.game, step % len(self.frames)
        entry, state = self.frames[step]
        return Update(
            seq=len(self.entries),
            step=step,
            actor=entry.seat,
            view=game.view(state, viewer),
            events=tuple(game.redact(event, viewer) for event in entry.events),
            pending=game.pending(state),
            standing=game.standing(state),
            can_undo=step == len(self.frames) - 1 and self.undo_refusal(viewer) is None,
            new_rules=step > 0 and entry.revision != self.frames[step - 1].entry.revision,
            by=entry.by,
        )
