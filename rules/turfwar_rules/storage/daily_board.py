"""A server's secret for the daily fight, and its members' results by day."""

import secrets
import sqlite3
from datetime import date
from enum import IntEnum
from typing import NamedTuple

from turfwar_rules.storage.database import Database
from turfwar_rules.storage.migrations import Schema, statements
from turfwar_rules.storage.ownership import Owned, sql
from turfwar_rules.storage.ranking import places


def _make_secret(db: sqlite3.Connection) -> None:
    db.execute("CREATE TABLE daily_secret (secret TEXT NOT NULL)")
    db.execute("INSERT INTO daily_secret VALUES (?)", (secrets.token_hex(32),))


# Of two accounts' fights on one day the earlier stands, since it may have been a rehearsal for the other.
_DROP_LATER_FIGHTS = """DELETE FROM daily_scores WHERE owner = :kept AND game > (
    SELECT game FROM daily_scores AS theirs WHERE theirs.owner = :gone AND theirs.day = daily_scores.day)"""

DAILY_BOARD = Schema(
    "daily_board",
    (
        _make_secret,
        statements(
            """CREATE TABLE daily_scores (
                owner TEXT NOT NULL, day TEXT NOT NULL, game INTEGER NOT NULL, finish INTEGER NOT NULL,
                margin INTEGER NOT NULL, score INTEGER NOT NULL, PRIMARY KEY (owner, day)) WITHOUT ROWID""",
            "CREATE INDEX daily_scores_in_order ON daily_scores (day, finish, margin, score)",
        ),
    ),
    (Owned("daily_scores", before_merge=sql(_DROP_LATER_FIGHTS)),),
)


class Finish(IntEnum):
    CONCEDED = 0
    LOST = 1
    DREW = 2
    WON = 3


class Score(NamedTuple):
    """The greater is the better."""

    finish: Finish
    margin: int
    score: int

    def __str__(self) -> str:
        word = self.finish.name.lower()
        return word if self.finish == Finish.CONCEDED else f"{word} {self.score}-{self.score - self.margin}"


class Placed(NamedTuple):
    place: int
    owner: str
    name: str
    score: Score


_ROWS = """FROM daily_scores CROSS JOIN players USING (owner)
    WHERE day = ? AND finish BETWEEN 0 AND 3 AND owner NOT IN (SELECT owner FROM bans)"""


class DailyBoardStore:
    def __init__(self, store: Database) -> None:
        self._store = store

    def secret(self) -> str:
        return str(self._store.rows("SELECT secret FROM daily_secret")[0][0])

    def add(self, owner: str, day: date, game: int, score: Score) -> None:
        row = (owner, day.isoformat(), game, *map(int, score))
        self._store.write("INSERT OR IGNORE INTO daily_scores VALUES (?, ?, ?, ?, ?, ?)", *row)

    def best(self, day: date, limit: int) -> list[Placed]:
        query = f"""SELECT owner, name, finish, margin, score {_ROWS}
            ORDER BY finish DESC, margin DESC, score DESC LIMIT ?"""
        rows = self._store.rows(query, day.isoformat(), limit)
        return [
            _placed(place, *row) for place, row in zip(places(row[2:] for row in rows), rows, strict=True)
        ]

    def placed(self, owner: str, day: date) -> Placed | None:
        own = f"SELECT owner, name, finish, margin, score {_ROWS} AND owner = ?"
        if not (rows := self._store.rows(own, day.isoformat(), owner)):
            return None
        above = "SELECT count(*) FROM daily_scores WHERE day = ?1 AND (finish, margin, score) > (?2, ?3, ?4)"
        query = f"SELECT ({above}) - ({above} AND owner IN (SELECT owner FROM bans))"
        ((better,),) = self._store.rows(query, day.isoformat(), *rows[0][2:])
        return _placed(better + 1, *rows[0])


def _placed(place: int, owner: str, name: str, finish: int, margin: int, score: int) -> Placed:
    return Placed(place, owner, name, Score(Finish(finish), margin, score))
