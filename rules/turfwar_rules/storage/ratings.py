"""Each member's rating in each game, and what each rated game did to them."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from turfwar_rules.storage.database import Database
from turfwar_rules.storage.migrations import Schema, statements
from turfwar_rules.storage.ownership import Owned, sql
from turfwar_rules.storage.ranking import places

ESTABLISHED = 5
"""The rated games after which a rating is no longer provisional."""

# Weighted by games, so that beating one's own second account and then linking it gains nothing.
_POOL = f"""REPLACE INTO ratings
    SELECT :kept, game, sum(mu * (won + drawn + lost)) / sum(won + drawn + lost), min(sigma),
        sum(won), sum(drawn), sum(lost), sum(won + drawn + lost) >= {ESTABLISHED}
    FROM ratings WHERE owner IN (:gone, :kept) GROUP BY game"""

RATINGS = Schema(
    "ratings",
    (
        statements(
            """CREATE TABLE ratings (
                owner TEXT NOT NULL, game TEXT NOT NULL, mu REAL NOT NULL, sigma REAL NOT NULL,
                won INTEGER NOT NULL, drawn INTEGER NOT NULL, lost INTEGER NOT NULL,
                established INTEGER NOT NULL, PRIMARY KEY (owner, game)) WITHOUT ROWID""",
            "CREATE INDEX ratings_in_order ON ratings (game, established, mu)",
            """CREATE TABLE rating_changes (
                game INTEGER NOT NULL REFERENCES games, seat INTEGER NOT NULL,
                before INTEGER NOT NULL, after INTEGER NOT NULL, PRIMARY KEY (game, seat)) WITHOUT ROWID""",
            """CREATE TRIGGER forget_rating_changes AFTER DELETE ON games BEGIN
                DELETE FROM rating_changes WHERE game = old.id;
            END""",
        ),
    ),
    (Owned("ratings", before_merge=sql(_POOL)),),
)

_COLUMNS = "mu, sigma, won, drawn, lost"


class Rating(NamedTuple):
    mu: float
    sigma: float
    """How far from `mu` the truth may be."""
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def provisional(self) -> bool:
        return self.games < ESTABLISHED

    def __str__(self) -> str:
        return f"{round(self.mu)}{'?' if self.provisional else ''}"


class Ranked(NamedTuple):
    place: int
    owner: str
    name: str
    rating: Rating


class Change(NamedTuple):
    before: int
    after: int

    def __str__(self) -> str:
        return f"{self.after} ({self.after - self.before:+})"


class RatingStore:
    def __init__(self, store: Database) -> None:
        self._store = store

    def of(self, owners: Sequence[str]) -> dict[tuple[str, str], Rating]:
        """By owner and game."""
        query = f"SELECT owner, game, {_COLUMNS} FROM ratings WHERE owner IN (SELECT value FROM json_each(?))"
        rows = self._store.rows(query, msgspec.json.encode(owners).decode())
        return {(owner, game): Rating(*rating) for owner, game, *rating in rows}

    def put(self, owner: str, game: str, rating: Rating) -> None:
        row = (owner, game, *rating, not rating.provisional)
        self._store.write("REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *row)

    def best(self, game: str, limit: int) -> list[Ranked]:
        """Provisional ratings come after all others, and the banned are left out."""
        query = f"""SELECT owner, name, established, {_COLUMNS} FROM ratings CROSS JOIN players USING (owner)
            WHERE game = ? AND owner NOT IN (SELECT owner FROM bans)
            ORDER BY established DESC, mu DESC LIMIT ?"""
        rows = self._store.rows(query, game, limit)
        return [
            Ranked(place, owner, name, Rating(*rating))
            for place, (owner, name, _, *rating) in zip(places(row[2:4] for row in rows), rows, strict=True)
        ]

    def ranked(self, owner: str, game: str) -> Ranked | None:
        # The banned are counted apart, so that counting the rest reads only the index.
        above = "game = own.game AND (established, mu) > (own.established, own.mu)"
        query = f"""SELECT 1 + (SELECT count(*) FROM ratings WHERE {above})
                - (SELECT count(*) FROM bans CROSS JOIN ratings USING (owner) WHERE {above}), name, {_COLUMNS}
            FROM ratings AS own JOIN players USING (owner) WHERE owner = ? AND game = ?"""
        rows = self._store.rows(query, owner, game)
        return next((Ranked(place, owner, name, Rating(*rating)) for place, name, *rating in rows), None)

    def note_change(self, game: int, seat: int, change: Change) -> None:
        self._store.write("INSERT INTO rating_changes VALUES (?, ?, ?, ?)", game, seat, *change)

    def changes(self, game: int) -> dict[int, Change]:
        """By seat."""
        rows = self._store.rows("SELECT seat, before, after FROM rating_changes WHERE game = ?", game)
        return {seat: Change(before, after) for seat, before, after in rows}
