"""Saved games, in SQLite: one transaction a command."""

import re
import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, ClassVar, NamedTuple

import msgspec
from msgspec import Meta, Struct

from turfwar_rules import catalog
from turfwar_rules.core.game import Decision, Outcome
from turfwar_rules.storage import schemas
from turfwar_rules.storage.database import Database, StoreError
from turfwar_rules.storage.migrations import Schema
from turfwar_rules.table.record import (
    HUMAN,
    AnyEntry,
    Player,
    Record,
    decode_entries,
    decode_header,
    encode_line,
)
from turfwar_rules.table.table import Clock, Overtaken, Table

__all__ = ["LOCAL", "SavedGame", "SavedGames", "Store", "StoreError"]

LOCAL = "local"
"""The owner of the seats that are played at this machine's own keyboard."""

_Moment = Annotated[float, Meta(ge=0, le=3e10)]
"""A time that every system can show as a date."""

_SEED = re.compile(r"-?[0-9]{1,200}")

# A row whose `pending` is damaged passes either filter, so that it is reported.
_LIST = """SELECT id FROM games
    WHERE id IN (SELECT game FROM seats WHERE owner = :owner)
    AND game IN (SELECT value FROM json_each(:known))
    AND CASE WHEN :unwanted IS NULL OR NOT json_valid(CAST(pending AS TEXT)) THEN 1
        ELSE json_extract(CAST(pending AS TEXT), '$.type') IS NOT :unwanted END
    ORDER BY updated DESC, id DESC"""


class SavedGame(Struct, frozen=True):
    """What a list of games shows, without opening any. Gangs and owners are by seat."""

    id: int
    game: str
    started: _Moment
    updated: _Moment
    pending: Decision | Outcome
    players: tuple[Player, ...]
    gangs: tuple[str, ...]
    owners: tuple[str, ...]


class SavedGames(NamedTuple):
    games: list[SavedGame]
    damaged: list[StoreError]
    """One for each game that was left out of `games`."""


class Store(Database):
    SCHEMAS: ClassVar[tuple[Schema, ...]] = (schemas.GAMES,)

    def __init__(self, path: Path, label: str | None = None, clock: Clock = time.time) -> None:
        super().__init__(path, label)
        self.clock = clock

    def adopt(self, table: Table, owners: Sequence[str] | None = None) -> None:
        """Saves a table as it stands, and every command from now on. `owners` says whose each seat is."""
        header, now = table.header, self.clock()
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
        source = _source(game_id)
        with self.transaction() as db:
            row = db.execute(
                "SELECT seed, CAST(header AS BLOB) FROM games WHERE id = ?", (game_id,)
            ).fetchone()
        if row is None:
            raise StoreError(self._label, "", f"there is no {source}")
        header = decode_header(row[1], source)
        journal = _Journal(self, game_id, header.game)
        entries = journal.since(0)
        if not entries:
            raise StoreError(source, "line 2", "the opening entry is missing")
        table = Table(Record(header, entries), _seed(row[0], source), journal, source)
        if len(header.players) != len(table.game.standing(table.timeline.state).scores):
            raise StoreError(source, "line 1", "its players do not match its seats")
        return table

    def games(self, owner: str = LOCAL, *, finished: bool | None = None, limit: int = -1) -> list[SavedGame]:
        """An owner's games, the most recently played first, less the damaged and those of unknown kinds."""
        return self.survey(owner, finished=finished, limit=limit).games

    def survey(self, owner: str = LOCAL, *, finished: bool | None = None, limit: int = -1) -> SavedGames:
        """As `games`, with the damage that was met on the way."""
        known = msgspec.json.encode([entry.id for entry in catalog.GAMES]).decode()
        unwanted = {None: None, True: "decision", False: "outcome"}[finished]
        found = SavedGames([], [])
        with self.transaction() as db:
            for (game_id,) in db.execute(
                _LIST, {"owner": owner, "known": known, "unwanted": unwanted}
            ).fetchall():
                if len(found.games) == limit:
                    break
                try:
                    found.games.append(_saved_game(db, game_id))
                except StoreError as error:
                    found.damaged.append(error)
        return found


def _source(game_id: int) -> str:
    return f"saved game {game_id}"


def _seed(stored: object, source: str) -> int:
    if not isinstance(stored, str) or not _SEED.fullmatch(stored):
        raise StoreError(source, "seed", "it is not a whole number")
    return int(stored)


def _saved_game(db: sqlite3.Connection, game_id: int) -> SavedGame:
    source = _source(game_id)
    query = """SELECT game, started, updated, seed, CAST(pending AS BLOB), json_valid(CAST(header AS TEXT))
        FROM games WHERE id = ?"""
    game, started, updated, seed, pending, header_is_json = db.execute(query, (game_id,)).fetchone()
    seats = db.execute("SELECT name, kind, gang, owner FROM seats WHERE game = ? ORDER BY seat", (game_id,))
    names, kinds, gangs, owners = zip(*seats, strict=True)
    _seed(seed, source)
    if not header_is_json:
        raise StoreError(source, "header", "it is not JSON")
    try:
        players = [{"name": name, "kind": kind} for name, kind in zip(names, kinds, strict=True)]
        values = (game_id, game, started, updated, msgspec.json.decode(pending), players, gangs, owners)
        saved = msgspec.convert(dict(zip(SavedGame.__struct_fields__, values, strict=True)), SavedGame)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$.")
        raise StoreError(source, place.strip("`"), cause.replace("`", "")) from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise StoreError(source, "pending", "it is not JSON") from error
    if not _fits(saved.pending, len(players)):
        raise StoreError(source, "pending", "it does not match the seats")
    return saved


def _fits(pending: Decision | Outcome, seats: int) -> bool:
    if isinstance(pending, Decision):
        return pending.seat in range(seats)
    return len(pending.scores) == seats and all(seat in range(seats) for seat in pending.winners)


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
            progress = (self._store.clock(), msgspec.json.encode(pending), self.id)
            db.execute("UPDATE games SET updated = ?, pending = ? WHERE id = ?", progress)

    def since(self, seq: int) -> tuple[AnyEntry, ...]:
        query = "SELECT CAST(entry AS BLOB) FROM entries WHERE game = ? AND seq >= ? ORDER BY seq"
        with self._store.transaction() as db:
            lines = [row[0] for row in db.execute(query, (self.id, seq))]
        return tuple(decode_entries(self._game, lines, f"saved game {self.id}", seq))
