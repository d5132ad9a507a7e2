"""The server's database: the saved games, who plays here, and the terms of each shared table."""

import sqlite3
import time
from pathlib import Path

from turfwar_rules.storage import schemas
from turfwar_rules.storage.board import BOARD
from turfwar_rules.storage.clocks import CLOCKS
from turfwar_rules.storage.daily_board import DAILY_BOARD
from turfwar_rules.storage.deadlines import DEADLINES
from turfwar_rules.storage.directory import DIRECTORY
from turfwar_rules.storage.games import Store
from turfwar_rules.storage.inbox import INBOX
from turfwar_rules.storage.leagues import LEAGUES
from turfwar_rules.storage.offers import OFFERS
from turfwar_rules.storage.people_schema import PEOPLE
from turfwar_rules.storage.ratings import RATINGS
from turfwar_rules.storage.results import RESULTS
from turfwar_rules.storage.seating import SEATING
from turfwar_rules.storage.shared_seasons_schema import SHARED_SEASONS
from turfwar_rules.storage.terms import TERMS_COLUMNS, Terms, read_terms, terms_row
from turfwar_rules.table.table import Clock

FILE = "games.sqlite3"


class ServerStore(Store):
    SCHEMAS = (
        *Store.SCHEMAS,
        schemas.SERVER,
        PEOPLE,
        BOARD,
        CLOCKS,
        DEADLINES,
        DIRECTORY,
        INBOX,
        OFFERS,
        RESULTS,
        SEATING,
        SHARED_SEASONS,
        RATINGS,
        LEAGUES,
        DAILY_BOARD,
    )

    def __init__(self, folder: Path, clock: Clock = time.time) -> None:
        super().__init__(folder / FILE, "The server's database", clock)

    def name_of(self, owner: str) -> str | None:
        return next(
            (str(name) for (name,) in self.rows("SELECT name FROM players WHERE owner = ?", owner)), None
        )

    def name(self, owner: str, name: str, claim: str | None) -> None:
        """No two players can hold one `claim`."""
        self.write("UPDATE players SET name = ?, claim = ? WHERE owner = ?", name, claim, owner)

    def claimed_by_another(self, claim: str, owner: str) -> bool:
        return bool(self.rows("SELECT 1 FROM players WHERE claim = ? AND owner != ?", claim, owner))

    def seated_at(self, owner: str) -> int | None:
        """The game that a player sat down at and has not chosen to leave."""
        rows = self.rows("SELECT seated FROM players WHERE owner = ?", owner)
        return next((game for (game,) in rows if isinstance(game, int)), None)

    def sit(self, owner: str, game: int) -> None:
        self.write("UPDATE players SET seated = ? WHERE owner = ?", game, owner)

    def stand(self, owner: str, game: int) -> None:
        self.write("UPDATE players SET seated = NULL WHERE owner = ? AND seated = ?", owner, game)

    def delete_game(self, db: sqlite3.Connection, game_id: int) -> None:
        db.execute("DELETE FROM terms WHERE game = ?", (game_id,))
        db.execute("UPDATE players SET seated = NULL WHERE seated = ?", (game_id,))
        super().delete_game(db, game_id)

    def keep_terms(self, game: int, terms: Terms) -> None:
        row = terms_row(terms)
        self.write(f"INSERT INTO terms (game, {TERMS_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", game, *row)

    def terms(self, game: int) -> Terms | None:
        rows = self.rows(f"SELECT {TERMS_COLUMNS} FROM terms WHERE game = ?", game)
        return read_terms(rows[0], game) if rows else None

    def game_with_code(self, code: str) -> int | None:
        return next((game for (game,) in self.rows("SELECT game FROM terms WHERE code = ?", code)), None)
