"""The noticeboard's posts, and how far each member has read them."""

from typing import NamedTuple

from turfwar_rules.storage.database import Database
from turfwar_rules.storage.migrations import Schema, statements
from turfwar_rules.storage.ownership import NOBODY, Owned

BOARD = Schema(
    "board",
    (
        statements(
            """CREATE TABLE posts (
                id INTEGER PRIMARY KEY AUTOINCREMENT, owner TEXT NOT NULL, text TEXT NOT NULL,
                at REAL NOT NULL)""",
            "CREATE TABLE posts_read (owner TEXT PRIMARY KEY, post INTEGER NOT NULL) WITHOUT ROWID",
        ),
    ),
    (Owned("posts"), Owned("posts_read")),
)


class Post(NamedTuple):
    id: int
    owner: str
    name: str
    text: str
    at: float

    @property
    def by_the_host(self) -> bool:
        return self.owner == NOBODY


class BoardStore:
    def __init__(self, store: Database) -> None:
        self._store = store

    def posts(self, since: float) -> list[Post]:
        """The host's first, and then the latest."""
        query = """SELECT id, owner, ifnull(name, 'The host'), text, at
            FROM posts LEFT JOIN players USING (owner)
            WHERE at > ? AND owner NOT IN (SELECT owner FROM bans) ORDER BY owner != ?, id DESC"""
        return [Post(*row) for row in self._store.rows(query, since, NOBODY)]

    def add(self, owner: str, text: str, at: float) -> None:
        self._store.write("INSERT INTO posts (owner, text, at) VALUES (?, ?, ?)", owner, text, at)

    def remove(self, post: int) -> None:
        self._store.write("DELETE FROM posts WHERE id = ?", post)

    def remove_until(self, at: float) -> None:
        self._store.write("DELETE FROM posts WHERE at <= ?", at)

    def last_read(self, owner: str) -> int:
        rows = self._store.rows("SELECT post FROM posts_read WHERE owner = ?", owner)
        return rows[0][0] if rows else 0

    def mark_read(self, owner: str, post: int) -> None:
        self._store.write("REPLACE INTO posts_read VALUES (?, ?)", owner, post)
