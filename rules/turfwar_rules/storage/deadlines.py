"""How long the server has run in all, and what falls due at which point of that time."""

from typing import NamedTuple

from turfwar_rules.storage.database import Database
from turfwar_rules.storage.migrations import Schema, statements

DEADLINES = Schema(
    "deadlines",
    (
        statements(
            "CREATE TABLE uptime (seconds REAL NOT NULL)",
            "INSERT INTO uptime VALUES (0)",
            """CREATE TABLE deadlines (
                topic TEXT NOT NULL, key TEXT NOT NULL, due REAL NOT NULL,
                PRIMARY KEY (topic, key)) WITHOUT ROWID""",
            "CREATE INDEX deadlines_by_due ON deadlines (due)",
        ),
    ),
)


class Deadline(NamedTuple):
    topic: str
    key: str
    due: float


class DeadlineStore:
    def __init__(self, store: Database) -> None:
        self._store = store

    def uptime(self) -> float:
        return float(self._store.rows("SELECT total(seconds) FROM uptime")[0][0])

    def note_uptime(self, seconds: float) -> None:
        self._store.write("UPDATE uptime SET seconds = ?", seconds)

    def put(self, deadline: Deadline) -> None:
        self._store.write("REPLACE INTO deadlines VALUES (?, ?, ?)", *deadline)

    def remove(self, topic: str, key: str) -> None:
        self._store.write("DELETE FROM deadlines WHERE topic = ? AND key = ?", topic, key)

    def due(self, topic: str, key: str) -> float | None:
        rows = self._store.rows("SELECT due FROM deadlines WHERE topic = ? AND key = ?", topic, key)
        return rows[0][0] if rows else None

    def earliest(self) -> Deadline | None:
        rows = self._store.rows("SELECT topic, key, due FROM deadlines ORDER BY due LIMIT 1")
        return Deadline(*rows[0]) if rows else None
