"""The tables of shared campaigns, apart from their queries so that opening a store loads no rules."""

from turfwar_rules.storage.migrations import Schema, statements
from turfwar_rules.storage.ownership import Owned, sql

_DROP_NEEDLESS_INVITATIONS = """DELETE FROM shared_season_invitations WHERE owner IN (:gone, :kept)
    AND campaign IN (SELECT campaign FROM shared_season_seats WHERE owner IN (:gone, :kept))"""

SHARED_SEASONS = Schema(
    "shared_seasons",
    (
        statements(
            """CREATE TABLE shared_seasons (
                id INTEGER PRIMARY KEY AUTOINCREMENT, plan BLOB NOT NULL,
                season INTEGER UNIQUE REFERENCES seasons, moment TEXT NOT NULL DEFAULT '')""",
            """CREATE TABLE shared_season_seats (
                place INTEGER PRIMARY KEY AUTOINCREMENT, campaign INTEGER NOT NULL REFERENCES shared_seasons,
                owner TEXT NOT NULL, gang TEXT NOT NULL, list BLOB NOT NULL,
                owes TEXT NOT NULL DEFAULT '')""",
            "CREATE INDEX shared_season_seats_by_campaign ON shared_season_seats (campaign)",
            "CREATE INDEX shared_season_seats_by_owner ON shared_season_seats (owner)",
        ),
        statements(
            "ALTER TABLE shared_seasons ADD COLUMN public INTEGER NOT NULL DEFAULT 1",
            """CREATE TABLE shared_season_invitations (
                campaign INTEGER NOT NULL REFERENCES shared_seasons, owner TEXT NOT NULL,
                PRIMARY KEY (campaign, owner)) WITHOUT ROWID""",
            "CREATE INDEX shared_season_invitations_by_owner ON shared_season_invitations (owner)",
        ),
    ),
    (
        Owned("shared_season_seats", shared=True),
        Owned("shared_season_invitations", before_merge=sql(_DROP_NEEDLESS_INVITATIONS)),
    ),
)
