"""What one player has achieved, on tracks such as the ladder, the daily fight and the puzzles.

A mark is a value that its feature keeps for an item. An attempt is a saved game that was begun for an item.
Its result is never applied: the move that ends the game stores it, so it can be neither lost nor doubled.
"""

import sqlite3
from collections.abc import Callable
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from turfwar_rules.core.game import Outcome
from turfwar_rules.storage.games import Store

T = TypeVar("T")

LADDER, DAILY = "ladder", "daily"
SEAT = 0
"""The player's, in every attempt."""

# A game that was set up and never moved in may have been discarded, and its attempt goes with it.
_ATTEMPTS = """SELECT track, item, game, counted, started, CAST(outcome AS BLOB), stood_in,
        (game, 0) IN (SELECT game, seat FROM concessions), game IN (SELECT game FROM unplayed)
    FROM attempts WHERE owner = ? AND (outcome IS NOT NULL OR game IN (SELECT id FROM games))"""
_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class Attempt(Struct, frozen=True):
    track: str
    item: str
    game: int
    counted: bool
    """False for practice."""
    started: Annotated[float, Meta(ge=0, le=3e10)]
    outcome: Outcome | None
    """None while the game is unfinished."""
    stood_in: bool
    """Whether a bot or a clock made any of the player's moves."""
    conceded: bool
    """By the player."""
    unplayed: bool
    """The player has yet to make a move."""

    @property
    def won(self) -> bool:
        """Outright, and by the player's own moves."""
        return self.outcome is not None and self.outcome.winners == (SEAT,) and not self.stood_in


class Progress:
    """A damaged row is passed over, and costs only its own item."""

    def __init__(self, store: Store, owner: str) -> None:
        self._store = store
        self._owner = owner

    def marks(self, track: str, kind: type[T]) -> dict[str, T]:
        """By item."""
        with self._store.transaction() as db:
            return self._marks(db, track, kind)

    def mark(self, track: str, item: str, kind: type[T], change: Callable[[T | None], T]) -> T:
        """Stores what `change` makes of an item's mark, with no other copy of the app coming between."""
        with self._store.transaction(write=True) as db:
            value = change(self._marks(db, track, kind).get(item))
            row = (self._owner, track, item, msgspec.json.encode(value))
            db.execute("REPLACE INTO marks VALUES (?, ?, ?, ?)", row)
        return value

    def attempts(self, track: str) -> list[Attempt]:
        """The oldest first."""
        with self._store.transaction() as db:
            return self._attempts(db, "track = ?", track)

    def attempt_in(self, game: int) -> Attempt | None:
        with self._store.transaction() as db:
            return next(iter(self._attempts(db, "game = ?", game)), None)

    def begin(self, track: str, item: str, game: int, *, only_first_counts: bool = False) -> Attempt:
        """Makes a newly saved game an attempt at an item."""
        with self._store.transaction(write=True) as db:
            if only_first_counts:
                # A discarded game that is still open elsewhere comes back with its first move: as practice.
                forfeit = """UPDATE attempts SET counted = 0 WHERE owner = ? AND track = ? AND item = ?
                    AND outcome IS NULL AND game NOT IN (SELECT id FROM games)"""
                db.execute(forfeit, (self._owner, track, item))
            taken = only_first_counts and self._attempts(
                db, "track = ? AND item = ? AND counted", track, item
            )
            row = (game, self._owner, track, item, not taken, self._store.clock())
            db.execute("INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?, NULL, 0)", row)
            return self._attempts(db, "game = ?", game)[0]

    def _marks(self, db: sqlite3.Connection, track: str, kind: type[T]) -> dict[str, T]:
        query = "SELECT item, CAST(value AS BLOB) FROM marks WHERE owner = ? AND track = ? ORDER BY item"
        marks = {}
        for item, value in db.execute(query, (self._owner, track)):
            try:
                marks[item] = msgspec.json.decode(value, type=kind)
            except _UNREADABLE:
                continue
        return marks

    def _attempts(self, db: sqlite3.Connection, condition: str, *values: object) -> list[Attempt]:
        attempts = []
        for row in db.execute(f"{_ATTEMPTS} AND {condition} ORDER BY game", (self._owner, *values)):
            fields = dict(zip(Attempt.__struct_fields__, row, strict=True))
            try:
                fields["outcome"] = (
                    None if fields["outcome"] is None else msgspec.json.decode(fields["outcome"])
                )
                attempts.append(msgspec.convert(fields, Attempt, strict=False))
            except _UNREADABLE:
                continue
        return attempts
