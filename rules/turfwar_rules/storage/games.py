"""Saved games, in SQLite: one transaction a command."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct

from turfwar_rules import catalog
from turfwar_rules.core.errors import FileError
from turfwar_rules.core.game import Decision, Outcome
from turfwar_rules.table.record import (
    HUMAN,
    AnyEntry,
    Player,
    Record,
    decode_entries,
    decode_header,
    encode_line,
)
from turfwar_rules.table.table import Overtaken, Table

SCHEMA = 1

LOCAL = "local"
"""The owner of the seats that are played at this machine's own keyboard."""

_TABLES = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, game TEXT NOT NULL, seed TEXT NOT NULL, header BLOB NOT NULL,
        started REAL NOT NULL, updated REAL NOT NULL, pending BLOB NOT NULL)""",
    """CREATE TABLE seats (
        game INTEGER NOT NULL REFERENCES games, seat INTEGER NOT NULL, name TEXT NOT NULL, kind TEXT NOT NULL,
        gang TEXT NOT NULL, owner TEXT NOT NULL, PRIMARY KEY (game, seat)) WITHOUT ROWID""",
    "CREATE INDEX seats_by_owner ON seats (owner)",
    """CREATE TABLE entries (
        game INTEGER NOT NULL REFERENCES games, seq INTEGER NOT NULL, entry BLOB NOT NULL,
        PRIMARY KEY (game, seq)) WITHOUT ROWID""",
)


class StoreError(FileError):
    """The saved games cannot be read or written."""


class SavedGame(Struct, frozen=True):
    """What a list of games shows, without opening any. Gangs and owners are by seat."""

    id: int
    game: str
    started: float
    updated: float
    pending: Decision | Outcome
    players: tuple[Player, ...]
    gangs: tuple[str, ...]
    owners: tuple[str, ...]


class Store:
    """The database is opened on first use. Errors call it `label`, which defaults to its path."""

    TABLES: tuple[str, ...] = _TABLES

    def __init__(self, path: Path, label: str | None = None) -> None:
        self._path = path
        self._label = label or str(path)
        self._connection: sqlite3.Connection | None = None

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        db = sqlite3.connect(self._path, timeout=2, isolation_level=None)
        try:
            version = db.execute("PRAGMA user_version").fetchone()[0]
            if version > SCHEMA:
                raise StoreError(self._label, "", "it was written by a newer version of Turfwar")
            db.execute("PRAGMA journal_mode = WAL")
            # A killed process loses nothing. A power cut can lose the last commands, but damages nothing.
            db.execute("PRAGMA synchronous = NORMAL")
            if version == 0:
                _create_tables(db, self.TABLES)
        except BaseException:
            db.close()
            raise
        return db

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            db = self._connection = self._connection or self._connect()
            with db:
                db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield db
        except (sqlite3.Error, OSError, msgspec.DecodeError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise StoreError(
                self._label, "", f"it cannot be {'written' if write else 'read'} ({cause})"
            ) from error

    def adopt(self, table: Table, owners: Sequence[str] | None = None) -> None:
        """Saves a table as it stands, and every command from now on. `owners` says whose each seat is."""
        header, now = table.header, time.time()
        skirmish = table.game.skirmish
        gangs = skirmish.gang_names(header.setup) if skirmish else ("",) * len(header.players)
        owners = owners or [LOCAL if player.kind == HUMAN else "" for player in header.players]
        with self.transaction(write=True) as db:
            row = (
                header.game,
                str(table.seed),
                encode_line(header),
                now,
                now,
                msgspec.json.encode(table.pending),
            )
            game_id = db.execute("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?)", row).lastrowid
            assert game_id is not None
            for seat, player in enumerate(header.players):
                sitter = (game_id, seat, player.name, player.kind, gangs[seat], owners[seat])
                db.execute("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?)", sitter)
            entries = [(game_id, entry.seq, encode_line(entry)) for entry in table.timeline.entries]
            db.executemany("INSERT INTO entries VALUES (?, ?, ?)", entries)
        table.journal = _Journal(self, game_id, header.game)

    def resume(self, game_id: int) -> Table:
        source = f"saved game {game_id}"
        with self.transaction() as db:
            row = db.execute("SELECT seed, header FROM games WHERE id = ?", (game_id,)).fetchone()
        if row is None:
            raise StoreError(self._label, "", f"there is no {source}")
        header = decode_header(row[1], source)
        journal = _Journal(self, game_id, header.game)
        entries = journal.since(0)
        if not entries:
            raise StoreError(source, "line 2", "the opening entry is missing")
        return Table(Record(header, entries), int(row[0]), journal, source)

    def games(self, owner: str = LOCAL, *, finished: bool | None = None, limit: int = -1) -> list[SavedGame]:
        """An owner's games, the most recently played first, less any kind that this version lacks."""
        query = """SELECT id, game, started, updated, pending FROM games
            WHERE id IN (SELECT game FROM seats WHERE owner = :owner)
            AND game IN (SELECT value FROM json_each(:known))
            AND (:finished IS NULL OR :finished = (json_extract(CAST(pending AS TEXT), '$.type') = 'outcome'))
            ORDER BY updated DESC, id DESC LIMIT :limit"""
        known = msgspec.json.encode([entry.id for entry in catalog.GAMES]).decode()
        values = {"owner": owner, "known": known, "finished": finished, "limit": limit}
        with self.transaction() as db:
            return [_saved_game(db, *row) for row in db.execute(query, values).fetchall()]


def _create_tables(db: sqlite3.Connection, statements: Sequence[str]) -> None:
    with db:
        db.execute("BEGIN IMMEDIATE")
        # Another copy of the app may have got here first.
        if db.execute("PRAGMA user_version").fetchone()[0] == 0:
            for statement in statements:
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {SCHEMA}")


def _saved_game(
    db: sqlite3.Connection, game_id: int, game: str, started: float, updated: float, pending: bytes
) -> SavedGame:
    seats = db.execute("SELECT name, kind, gang, owner FROM seats WHERE game = ? ORDER BY seat", (game_id,))
    names, kinds, gangs, owners = zip(*seats, strict=True)
    state: Decision | Outcome = msgspec.json.decode(pending, type=Decision | Outcome)
    return SavedGame(game_id, game, started, updated, state, tuple(map(Player, names, kinds)), gangs, owners)


class _Journal:
    def __init__(self, store: Store, game_id: int, game: str) -> None:
        self._store = store
        self._game = game
        self.id = game_id

    def append(self, entry: AnyEntry, pending: Decision | Outcome) -> None:
        with self._store.transaction(write=True) as db:
            try:
                db.execute("INSERT INTO entries VALUES (?, ?, ?)", (self.id, entry.seq, encode_line(entry)))
            except sqlite3.IntegrityError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY:
                    raise
                raise Overtaken(
                    "This game has moved on in another window. You now see where it stands."
                ) from error
            progress = (time.time(), msgspec.json.encode(pending), self.id)
            db.execute("UPDATE games SET updated = ?, pending = ? WHERE id = ?", progress)

    def since(self, seq: int) -> tuple[AnyEntry, ...]:
        query = "SELECT entry FROM entries WHERE game = ? AND seq >= ? ORDER BY seq"
        with self._store.transaction() as db:
            lines = [row[0] for row in db.execute(query, (self.id, seq))]
        return tuple(decode_entries(self._game, lines, f"saved game {self.id}", seq))
