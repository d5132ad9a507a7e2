"""Every table, as the steps that made it.

To change a table, add a step at the end of its schema; never edit one that has been released. A new
feature gets a schema of its own, listed in the `SCHEMAS` of each store that keeps it.
"""

from turfwar_rules.storage.migrations import Schema, statements
from turfwar_rules.storage.ownership import Owned, sql


def is_over(pending: str) -> str:
    """SQL for whether a column that holds what is pending holds an outcome. A damaged one does not."""
    text = f"CAST({pending} AS TEXT)"
    return f"(CASE WHEN json_valid({text}) THEN json_extract({text}, '$.type') IS 'outcome' ELSE 0 END)"


GAMES = Schema(
    "games",
    (
        statements(
            """CREATE TABLE games (
                id INTEGER PRIMARY KEY AUTOINCREMENT, game TEXT NOT NULL, seed TEXT NOT NULL,
                header BLOB NOT NULL, started REAL NOT NULL, updated REAL NOT NULL, pending BLOB NOT NULL)""",
            """CREATE TABLE seats (
                game INTEGER NOT NULL REFERENCES games, seat INTEGER NOT NULL, name TEXT NOT NULL,
                kind TEXT NOT NULL, gang TEXT NOT NULL, owner TEXT NOT NULL,
                PRIMARY KEY (game, seat)) WITHOUT ROWID""",
            "CREATE INDEX seats_by_owner ON seats (owner)",
            """CREATE TABLE entries (
                game INTEGER NOT NULL REFERENCES games, seq INTEGER NOT NULL, entry BLOB NOT NULL,
                PRIMARY KEY (game, seq)) WITHOUT ROWID""",
        ),
        # What a list of games needs to know of their entries. Triggers keep it true whoever writes them.
        statements(
            """CREATE TABLE concessions (
                game INTEGER NOT NULL REFERENCES games, seat INTEGER NOT NULL,
                PRIMARY KEY (game, seat)) WITHOUT ROWID""",
            """INSERT OR IGNORE INTO concessions
                SELECT game, json_extract(CAST(entry AS TEXT), '$.seat') FROM entries
                WHERE CASE WHEN json_valid(CAST(entry AS TEXT))
                THEN json_extract(CAST(entry AS TEXT), '$.kind') = 'concede' END""",
            "CREATE TABLE unplayed (game INTEGER PRIMARY KEY REFERENCES games)",
            """CREATE TRIGGER note_entry AFTER INSERT ON entries
            WHEN json_valid(CAST(new.entry AS TEXT)) BEGIN
                INSERT OR IGNORE INTO concessions
                    SELECT new.game, json_extract(CAST(new.entry AS TEXT), '$.seat')
                    WHERE json_extract(CAST(new.entry AS TEXT), '$.kind') = 'concede';
                DELETE FROM unplayed WHERE game = new.game AND json_extract(CAST(new.entry AS TEXT), '$.seat')
                    IN (SELECT seat FROM seats WHERE game = new.game AND kind = 'human');
            END""",
        ),
        # The seats for which a stand-in or a clock has acted.
        statements(
            """CREATE TABLE substitutes (
                game INTEGER NOT NULL REFERENCES games, seat INTEGER NOT NULL, mover TEXT NOT NULL,
                PRIMARY KEY (game, seat, mover)) WITHOUT ROWID""",
            """INSERT OR IGNORE INTO substitutes
                SELECT game, json_extract(line, '$.seat'), json_extract(line, '$.by')
                FROM (SELECT game, CAST(entry AS TEXT) AS line FROM entries)
                WHERE CASE WHEN instr(line, '"by":') THEN json_valid(line) END""",
            """CREATE TRIGGER note_substitute AFTER INSERT ON entries
            WHEN instr(CAST(new.entry AS TEXT), '"by":') AND json_valid(CAST(new.entry AS TEXT)) BEGIN
                INSERT OR IGNORE INTO substitutes VALUES (
                    new.game, json_extract(CAST(new.entry AS TEXT), '$.seat'),
                    json_extract(CAST(new.entry AS TEXT), '$.by'));
            END""",
            """CREATE TRIGGER forget_substitutes AFTER DELETE ON games BEGIN
                DELETE FROM substitutes WHERE game = old.id;
            END""",
        ),
        # So that finding somebody's unfinished games does not take longer with each one that they finish.
        statements(
            "ALTER TABLE seats ADD COLUMN over INTEGER NOT NULL DEFAULT 0",
            f"UPDATE seats SET over = 1 WHERE game IN (SELECT id FROM games WHERE {is_over('pending')})",
            "CREATE INDEX seats_in_play ON seats (owner, over)",
            f"""CREATE TRIGGER note_end AFTER UPDATE OF pending ON games
            WHEN {is_over("new.pending")} != {is_over("old.pending")} BEGIN
                UPDATE seats SET over = {is_over("new.pending")} WHERE game = new.id;
            END""",
        ),
    ),
    (Owned("seats", shared=True),),
)
"""Outside scripts read `games` and `entries`, so these keep their columns."""

SEASONS = Schema(
    "seasons",
    (
        statements(
            """CREATE TABLE seasons (
                id INTEGER PRIMARY KEY AUTOINCREMENT, owner TEXT NOT NULL, seed TEXT NOT NULL,
                header BLOB NOT NULL, started REAL NOT NULL, updated REAL NOT NULL,
                standing BLOB NOT NULL)""",
            "CREATE INDEX seasons_by_owner ON seasons (owner)",
            """CREATE TABLE season_entries (
                season INTEGER NOT NULL REFERENCES seasons, seq INTEGER NOT NULL, entry BLOB NOT NULL,
                PRIMARY KEY (season, seq)) WITHOUT ROWID""",
            """CREATE TABLE season_fights (
                season INTEGER NOT NULL REFERENCES seasons, night INTEGER NOT NULL, fight INTEGER NOT NULL,
                game INTEGER NOT NULL UNIQUE REFERENCES games,
                PRIMARY KEY (season, night, fight)) WITHOUT ROWID""",
        ),
    ),
    (
        Owned(
            "seasons",
            before_delete=sql(
                "DELETE FROM season_entries WHERE season IN (SELECT id FROM seasons WHERE owner = :gone)",
                "DELETE FROM season_fights WHERE season IN (SELECT id FROM seasons WHERE owner = :gone)",
            ),
        ),
    ),
)

SERVER = Schema(
    "server",
    (
        statements(
            """CREATE TABLE players (
                owner TEXT PRIMARY KEY, name TEXT NOT NULL, claim TEXT UNIQUE, seated INTEGER
            ) WITHOUT ROWID""",
            """CREATE TABLE terms (
                game INTEGER PRIMARY KEY REFERENCES games, code TEXT NOT NULL UNIQUE,
                public INTEGER NOT NULL, hints INTEGER NOT NULL)""",
        ),
        statements(
            "ALTER TABLE terms ADD COLUMN rated INTEGER NOT NULL DEFAULT 0",
            "ALTER TABLE terms ADD COLUMN timing BLOB",
            "ALTER TABLE terms ADD COLUMN origin TEXT NOT NULL DEFAULT ''",
            "ALTER TABLE terms ADD COLUMN title TEXT NOT NULL DEFAULT ''",
        ),
    ),
    (
        Owned(
            "players",
            before_merge=sql(
                """UPDATE players SET seated = (SELECT seated FROM players WHERE owner = :gone)
                    WHERE owner = :kept AND seated IS NULL"""
            ),
        ),
    ),
)

_PUZZLE_STANDING = """SELECT owner, item, CASE WHEN json_valid(CAST(value AS TEXT)) THEN
        json_extract(CAST(value AS TEXT), '$.solved') * (1 + NOT (
            json_extract(CAST(value AS TEXT), '$.misses') OR json_extract(CAST(value AS TEXT), '$.helped')))
    END AS standing FROM marks WHERE track = 'puzzles' AND owner IN (:gone, :kept)"""
"""0 for a puzzle that was tried, 1 if it was solved, and 2 if at the first try and unaided."""

_DROP_WORSE_PUZZLE_MARKS = f"""WITH standings AS ({_PUZZLE_STANDING})
    DELETE FROM marks WHERE owner = :kept AND track = 'puzzles' AND item IN (
        SELECT item FROM standings AS theirs JOIN standings AS ours USING (item)
        WHERE theirs.owner = :gone AND ours.owner = :kept AND theirs.standing > ifnull(ours.standing, 0))"""

PROGRESS = Schema(
    "progress",
    (
        statements(
            """CREATE TABLE marks (
                owner TEXT NOT NULL, track TEXT NOT NULL, item TEXT NOT NULL, value BLOB NOT NULL,
                PRIMARY KEY (owner, track, item)) WITHOUT ROWID""",
            """CREATE TABLE attempts (
                game INTEGER PRIMARY KEY, owner TEXT NOT NULL, track TEXT NOT NULL, item TEXT NOT NULL,
                counted INTEGER NOT NULL, started REAL NOT NULL, outcome BLOB,
                stood_in INTEGER NOT NULL DEFAULT 0)""",
            "CREATE INDEX attempts_by_owner ON attempts (owner, track)",
            # So a result is kept in the transaction of the move that ends the game, whoever writes that.
            """CREATE TRIGGER settle_attempt AFTER UPDATE OF pending ON games
            WHEN CASE WHEN json_valid(CAST(new.pending AS TEXT))
                THEN json_extract(CAST(new.pending AS TEXT), '$.type') = 'outcome' END BEGIN
                UPDATE attempts SET outcome = new.pending WHERE game = new.id AND outcome IS NULL;
            END""",
            """CREATE TRIGGER note_stand_in AFTER INSERT ON entries
            WHEN CASE WHEN json_valid(CAST(new.entry AS TEXT))
                THEN json_extract(CAST(new.entry AS TEXT), '$.by') != 'player' END BEGIN
                UPDATE attempts SET stood_in = 1 WHERE game = new.game;
            END""",
        ),
    ),
    (Owned("marks", before_merge=sql(_DROP_WORSE_PUZZLE_MARKS)), Owned("attempts")),
)
