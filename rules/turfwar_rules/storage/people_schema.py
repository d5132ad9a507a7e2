"""The tables of who may log in to a server, and of who will not hear whom."""

from turfwar_rules.storage.migrations import Schema, statements
from turfwar_rules.storage.ownership import Owned, sql

PEOPLE = Schema(
    "people",
    (
        statements(
            """CREATE TABLE credentials (
                id TEXT PRIMARY KEY, owner TEXT NOT NULL, fingerprint TEXT, added REAL, used REAL
            ) WITHOUT ROWID""",
            "CREATE INDEX credentials_by_owner ON credentials (owner)",
            # Until now a player had one key or code, and was known by its hash.
            "INSERT INTO credentials (id, owner) SELECT owner, owner FROM players",
            "CREATE TABLE bans (owner TEXT PRIMARY KEY, since REAL NOT NULL) WITHOUT ROWID",
            """CREATE TABLE mutes (
                owner TEXT NOT NULL, muted TEXT NOT NULL, PRIMARY KEY (owner, muted)) WITHOUT ROWID""",
            """CREATE TABLE sanctions (
                game INTEGER NOT NULL REFERENCES games, owner TEXT NOT NULL, kind TEXT NOT NULL,
                PRIMARY KEY (game, owner, kind)) WITHOUT ROWID""",
            """CREATE TRIGGER lift_sanctions AFTER DELETE ON games BEGIN
                DELETE FROM sanctions WHERE game = old.id;
            END""",
            # A folder goes after its account's rows, and a kill may come between.
            "CREATE TABLE stale_folders (folder TEXT PRIMARY KEY) WITHOUT ROWID",
            # How `turfwar admin` reaches a running server.
            """CREATE TABLE admin_requests (
                id INTEGER PRIMARY KEY AUTOINCREMENT, request BLOB NOT NULL,
                taken INTEGER NOT NULL DEFAULT 0, answer BLOB)""",
        ),
    ),
    (
        Owned("credentials"),
        Owned("bans"),
        Owned(
            "mutes",
            before_merge=sql("DELETE FROM mutes WHERE owner IN (:gone, :kept) AND muted IN (:gone, :kept)"),
        ),
        Owned("mutes", "muted"),
        Owned("sanctions"),
    ),
)
