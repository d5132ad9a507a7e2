"""The news that is kept for each member until they have read it."""

from typing import NamedTuple

from turfwar_rules.storage.database import Database
from turfwar_rules.storage.migrations import Schema, statements
from turfwar_rules.storage.ownership import Owned

INBOX = Schema(
    "inbox",
    (
        statements(
            """CREATE TABLE news (
                id INTEGER PRIMARY KEY AUTOINCREMENT, owner TEXT NOT NULL, topic TEXT NOT NULL,
                key TEXT NOT NULL, text TEXT NOT NULL, at REAL NOT NULL, UNIQUE (owner, topic, key))""",
        ),
    ),
    (Owned("news"),),
)


class News(NamedTuple):
    topic: str
    key: str
    text: str
    at: float


class InboxStore:
    def __init__(self, store: Database) -> None:
        self._store = store

    def news(self, owner: str) -> list[News]:
        """The latest first."""
        query = "SELECT topic, key, text, at FROM news WHERE owner = ? ORDER BY id DESC"
        return [News(*row) for row in self._store.rows(query, owner)]

    def add(self, owner: str, news: News, most: int) -> None:
        """In place of any with its topic and key. Beyond `most`, the oldest go."""
        with self._store.transaction(write=True) as db:
            db.execute(
                """REPLACE INTO news (owner, topic, key, text, at)
                    SELECT owner, ?, ?, ?, ? FROM players WHERE owner = ?""",
                (*news, owner),
            )
            db.execute(
                """DELETE FROM news WHERE id IN (
                    SELECT id FROM news WHERE owner = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
                (owner, most),
            )

    def remove(self, owner: str, topic: str, key: str) -> None:
        self._store.write("DELETE FROM news WHERE owner = ? AND topic = ? AND key = ?", owner, topic, key)

    def clear(self, owner: str) -> None:
        self._store.write("DELETE FROM news WHERE owner = ?", owner)
