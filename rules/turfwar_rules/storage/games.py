"""Saved games, in SQLite: one transaction a command."""

import sqlite3
import time
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from turfwar_rules.core.game import Decision, Outcome
from turfwar_rules.storage import schemas
from turfwar_rules.storage.database import Database, StoreError, column
from turfwar_rules.storage.migrations import Schema
from turfwar_rules.storage.summaries import SavedGame, SavedGames, read_seed, source_of, summarise
from turfwar_rules.table.record import (
    HUMAN,
    AnyEntry,
    Record,
    decode_entries,
    decode_header,
    encode_line,
)
from turfwar_rules.table.table import Clock, Overtaken, Table

__all__ = ["LOCAL", "SavedGame", "SavedGames", "Store", "StoreError"]

LOCAL = "local"
"""The owner of the seats that are played at this machine's own keyboard."""


class Store(Database):
    SCHEMAS: ClassVar[tuple[Schema, ...]] = (schemas.GAMES, schemas.PROGRESS, schemas.SEASONS)

    def __init__(self, path: Path, label: str | None = None, clock: Clock = time.time) -> None:
        super().__init__(path, label)
        self.clock = clock

    def adopt(self, table: Table, owners: Sequence[str] | None = None) -> None:
        """Saves a table as it stands, and every command from now on. `owners` says whose each seat is."""
        owners = owners or [LOCAL if player.kind == HUMAN else "" for player in table.header.players]
        with self.transaction(write=True) as db:
            game_id = insert_game(db, table, owners, self.clock())
        table.journal = _Journal(self, game_id, table, owners)

    def discard_unplayed(self, owner: str = LOCAL) -> None:
        """Forgets an owner's unplayed games. One that is still open is saved again by its next move."""
        query = "SELECT game FROM unplayed WHERE game IN (SELECT game FROM seats WHERE owner = ?)"
        with self.transaction(write=True) as db:
            for (game_id,) in db.execute(query, (owner,)).fetchall():
                self.delete_game(db, game_id)

    def delete_game(self, db: sqlite3.Connection, game_id: int) -> None:
        for table in ("unplayed", "concessions", "entries", "seats"):
            db.execute(f"DELETE FROM {table} WHERE game = ?", (game_id,))
        db.execute("DELETE FROM games WHERE id = ?", (game_id,))

    def owners(self, game: int) -> tuple[str, ...]:
        with self.transaction() as db:
            return column(db, "SELECT owner FROM seats WHERE game = ? ORDER BY seat", game)

    def resume(self, game_id: int) -> Table:
        source = source_of(game_id)
        with self.transaction() as db:
            row = db.execute(
                "SELECT seed, CAST(header AS BLOB) FROM games WHERE id = ?", (game_id,)
            ).fetchone()
        if row is None:
            raise StoreError(self._label, "", f"there is no {source}")
        header = decode_header(row[1], source)
        entries = _entries(self, game_id, header.game, 0)
        if not entries:
            raise StoreError(source, "line 2", "the opening entry is missing")
        table = Table(Record(header, entries), read_seed(row[0], source), source=source)
        if len(header.players) != len(table.game.standing(table.timeline.state).scores):
            raise StoreError(source, "line 1", "its players do not match its seats")
        table.journal = _Journal(self, game_id, table, self.owners(game_id))
        return table

    def games(
        self, owner: str = LOCAL, *, finished: bool | None = None, limit: int = -1, unplayed: bool = True
    ) -> list[SavedGame]:
        """An owner's games, the most recently played first, less the damaged and those of unknown kinds."""
        return self.survey(owner, finished=finished, limit=limit, unplayed=unplayed).games

    def survey(
        self, owner: str = LOCAL, *, finished: bool | None = None, limit: int = -1, unplayed: bool = True
    ) -> SavedGames:
        """As `games`, with the damage that was met on the way."""
        with self.transaction() as db:
            return summarise(db, owner, finished=finished, limit=limit, unplayed=unplayed)


def insert_game(
    db: sqlite3.Connection, table: Table, owners: Sequence[str], now: float, game_id: int | None = None
) -> int:
    header, skirmish = table.header, table.game.skirmish
    gangs = skirmish.gang_names(header.setup) if skirmish else ("",) * len(header.players)
    row = (game_id, header.game, str(table.seed), encode_line(header), now, now, encode_line(table.pending))
    game_id = db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?)", row).lastrowid
    assert game_id is not None
    over = isinstance(table.pending, Outcome)
    for seat, player in enumerate(header.players):
        sitter = (game_id, seat, player.name, player.kind, gangs[seat], owners[seat], over)
        db.execute("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?)", sitter)
    people = {owners[seat] for seat, player in enumerate(header.players) if player.kind == HUMAN}
    if len(people) == 1:
        # Until an entry from a human's seat says otherwise.
        db.execute("INSERT INTO unplayed VALUES (?)", (game_id,))
    entries = [(game_id, entry.seq, encode_line(entry)) for entry in table.timeline.entries]
    db.executemany("INSERT INTO entries VALUES (?, ?, ?)", entries)
    return game_id


def _entries(store: Store, game_id: int, game: str, first: int) -> tuple[AnyEntry, ...]:
    query = "SELECT CAST(entry AS BLOB) FROM entries WHERE game = ? AND seq >= ? ORDER BY seq"
    with store.transaction() as db:
        lines = column(db, query, game_id, first)
    return tuple(decode_entries(game, lines, source_of(game_id), first))


class _Journal:
    def __init__(self, store: Store, game_id: int, table: Table, owners: Sequence[str]) -> None:
        self._store = store
        # The table holds its journal, and a strong link back would keep both until a collection.
        self._table: Table = weakref.proxy(table)
        self._owners = owners
        self.id = game_id

    def append(self, entry: AnyEntry, pending: Decision | Outcome) -> None:
        now = self._store.clock()
        with self._store.transaction(write=True) as db:
            if not column(db, "SELECT 1 FROM games WHERE id = ?", self.id):
                # It was discarded as unplayed while it stood open here.
                insert_game(db, self._table, self._owners, now, self.id)
            try:
                db.execute("INSERT INTO entries VALUES (?, ?, ?)", (self.id, entry.seq, encode_line(entry)))
            except sqlite3.IntegrityError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY:
                    raise
                raise Overtaken(
                    "This game has moved on in another window. You now see where it stands."
                ) from error
            progress = (now, encode_line(pending), self.id)
            db.execute("UPDATE games SET updated = ?, pending = ? WHERE id = ?", progress)

    def since(self, seq: int) -> tuple[AnyEntry, ...]:
        return _entries(self._store, self.id, self._table.game.id, seq)
