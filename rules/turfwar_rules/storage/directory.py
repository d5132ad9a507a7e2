"""When each member was last seen."""

from typing import NamedTuple

from turfwar_rules.core.text import fold
from turfwar_rules.storage.database import Database
from turfwar_rules.storage.migrations import Schema, statements
from turfwar_rules.storage.ownership import Owned, sql

DIRECTORY = Schema(
    "directory",
    (
        statements(
            "CREATE TABLE seen (owner TEXT PRIMARY KEY, at REAL NOT NULL) WITHOUT ROWID",
            "CREATE INDEX seen_by_time ON seen (at)",
            # For a player from before this was kept, their latest game is the best guess. 0 is unknown.
            """INSERT INTO seen SELECT owner, ifnull(
                (SELECT max(updated) FROM seats JOIN games ON id = seats.game
                    WHERE seats.owner = players.owner AND typeof(updated) = 'real'), 0) FROM players""",
            """CREATE TRIGGER note_newcomer AFTER INSERT ON players BEGIN
                INSERT OR IGNORE INTO seen VALUES (new.owner, 0);
            END""",
        ),
    ),
    (
        Owned(
            "seen",
            before_merge=sql(
                """UPDATE seen SET at = (SELECT max(at) FROM seen WHERE owner IN (:gone, :kept))
                    WHERE owner = :kept"""
            ),
        ),
    ),
)


class Member(NamedTuple):
    owner: str
    name: str
    guest: bool
    seen: float
    """When they last came or went, or 0 if that is not known."""


class DirectoryStore:
    def __init__(self, store: Database) -> None:
        self._store = store

    def note_seen(self, owner: str, at: float) -> None:
        self._store.write("UPDATE seen SET at = ? WHERE owner = ?", at, owner)

    def latest(self, limit: int, containing: str = "") -> list[Member]:
        """Those seen last, of all who are not banned and have these letters in their name."""
        query = """SELECT owner, name, claim IS NULL, at FROM seen CROSS JOIN players USING (owner)
            WHERE instr(ifnull(claim, lower(name)), ?) AND owner NOT IN (SELECT owner FROM bans)
            ORDER BY at DESC LIMIT ?"""
        rows = self._store.rows(query, fold(containing), limit)
        return [Member(owner, name, bool(guest), at) for owner, name, guest, at in rows]
