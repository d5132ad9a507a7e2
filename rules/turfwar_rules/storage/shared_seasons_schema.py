"""The tables of shared campaigns, apart from their queries so that opening a store loads no rules."""

from turfwar_rules.storage.migrations import Schema, statements
from turfwar_rules.storage.ownership import Owned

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
    ),
    (Owned("shared_season_seats", shared=True),),
)
