"""The news that is kept for each member until they have read it."""

from collections.abc import Iterable
from typing import NamedTuple

from turfwar_rules.storage.database import Database, column
from turfwar_rules.storage.mentions import mentions, renamed
from turfwar_rules.storage.migrations import Schema, statements
from turfwar_rules.storage.ownership import NOBODY, Owned

INBOX = Schema(
    "inbox",
    (
        statements(
            """CREATE TABLE news (
                id INTEGER PRIMARY KEY AUTOINCREMENT, owner TEXT NOT NULL, topic TEXT NOT NULL,
                key TEXT NOT NULL, text TEXT NOT NULL, at REAL NOT NULL, UNIQUE (owner, topic, key))""",
        ),
        # Whom each piece of news names, and as what, so that a name can be taken out again.
        statements(
            """CREATE TABLE mentions (
                news INTEGER NOT NULL REFERENCES news, owner TEXT NOT NULL, name TEXT NOT NULL,
                PRIMARY KEY (news, owner, name)) WITHOUT ROWID""",
            """CREATE TRIGGER forget_mentions AFTER DELETE ON news BEGIN
                DELETE FROM mentions WHERE news = old.id;
            END""",
        ),
    ),
    (Owned("news"), Owned("mentions")),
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

    def add(self, owner: str, news: News, naming: Iterable[tuple[str, str]], most: int) -> None:
        """In place of any with its topic and key. With `most` there already, the oldest makes way."""
        make_way = """DELETE FROM news WHERE id = (
            SELECT min(id) FROM news WHERE owner = ? GROUP BY owner HAVING count(*) >= ?)"""
        insert = """INSERT INTO news (owner, topic, key, text, at)
            SELECT owner, ?, ?, ?, ? FROM players WHERE owner = ?"""
        with self._store.transaction(write=True) as db:
            self.remove(owner, news.topic, news.key)
            db.execute(make_way, (owner, most))
            if (added := db.execute(insert, (*news, owner))).rowcount:
                named = [
                    (added.lastrowid, whose, name)
                    for whose, name in naming
                    if whose != NOBODY and mentions(news.text, name)
                ]
                db.executemany("INSERT OR IGNORE INTO mentions VALUES (?, ?, ?)", named)

    def rename(self, owner: str, name: str) -> None:
        """In all the news that names them."""
        with self._store.transaction(write=True) as db:
            for number, old in self._store.rows("SELECT news, name FROM mentions WHERE owner = ?", owner):
                (text,) = column(db, "SELECT text FROM news WHERE id = ?", number)
                db.execute("UPDATE news SET text = ? WHERE id = ?", (renamed(text, old, name), number))
            db.execute("UPDATE OR REPLACE mentions SET name = ? WHERE owner = ?", (name, owner))

    def remove(self, owner: str, topic: str, key: str) -> None:
        self._store.write("DELETE FROM news WHERE owner = ? AND topic = ? AND key = ?", owner, topic, key)

    def clear(self, owner: str) -> None:
        self._store.write("DELETE FROM news WHERE owner = ?", owner)
