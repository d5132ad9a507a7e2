"""The server's database: the saved games, who plays here, and the terms of each shared table."""

import sqlite3
import time
from pathlib import Path
from typing import NamedTuple

from turfwar_rules.storage import schemas
from turfwar_rules.storage.games import Store
from turfwar_rules.storage.people_schema import PEOPLE
from turfwar_rules.table.table import Clock

FILE = "games.sqlite3"


class Terms(NamedTuple):
    """What a table's players agreed beside the game's own options. By default, those of a solo game."""

    code: str = ""
    public: bool = False
    hints: bool = True


class ServerStore(Store):
    SCHEMAS = (*Store.SCHEMAS, schemas.SERVER, PEOPLE)

    def __init__(self, folder: Path, clock: Clock = time.time) -> None:
        super().__init__(folder / FILE, "The server's database", clock)

    def _row(self, query: str, *values: object) -> tuple[object, ...]:
        with self.transaction() as db:
            return db.execute(query, values).fetchone() or ()

    def _write(self, statement: str, *values: object) -> None:
        with self.transaction(write=True) as db:
            db.execute(statement, values)

    def name_of(self, owner: str) -> str | None:
        return next(map(str, self._row("SELECT name FROM players WHERE owner = ?", owner)), None)

    def name(self, owner: str, name: str, claim: str | None) -> None:
        """No two players can hold one `claim`."""
        self._write("UPDATE players SET name = ?, claim = ? WHERE owner = ?", name, claim, owner)

    def claimed_by_another(self, claim: str, owner: str) -> bool:
        return bool(self._row("SELECT 1 FROM players WHERE claim = ? AND owner != ?", claim, owner))

    def seated_at(self, owner: str) -> int | None:
        """The game that a player sat down at and has not chosen to leave."""
        row = self._row("SELECT seated FROM players WHERE owner = ?", owner)
        return row[0] if row and isinstance(row[0], int) else None

    def sit(self, owner: str, game: int) -> None:
        self._write("UPDATE players SET seated = ? WHERE owner = ?", game, owner)

    def stand(self, owner: str, game: int) -> None:
        self._write("UPDATE players SET seated = NULL WHERE owner = ? AND seated = ?", owner, game)

    def delete_game(self, db: sqlite3.Connection, game_id: int) -> None:
        db.execute("DELETE FROM terms WHERE game = ?", (game_id,))
        db.execute("UPDATE players SET seated = NULL WHERE seated = ?", (game_id,))
        super().delete_game(db, game_id)

    def keep_terms(self, game: int, terms: Terms) -> None:
        self._write("INSERT INTO terms VALUES (?, ?, ?, ?)", game, *terms)

    def terms(self, game: int) -> Terms | None:
        row = self._row("SELECT code, public, hints FROM terms WHERE game = ?", game)
        return Terms(str(row[0]), bool(row[1]), bool(row[2])) if row else None

    def code_in_use(self, code: str) -> bool:
        return bool(self._row("SELECT 1 FROM terms WHERE code = ?", code))
