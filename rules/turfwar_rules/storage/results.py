"""A server's finished games in the order in which they ended, and how far each feature has read them.

Triggers keep the list, so a result is stored in the transaction of the last move, whoever writes that.
"""

from typing import NamedTuple

from turfwar_rules.core.game import Outcome
from turfwar_rules.storage.database import Database
from turfwar_rules.storage.migrations import Schema, statements
from turfwar_rules.storage.schemas import is_over
from turfwar_rules.storage.summaries import SavedGame, saved_game
from turfwar_rules.storage.terms import TERMS_COLUMNS, Terms, read_terms
from turfwar_rules.table.record import HUMAN

NEWS_READER = "news"
"""The reader that tells players their results. It starts after the games that an upgrade finds."""

_NOTE_RESULT = """INSERT INTO results (game) SELECT new.id WHERE new.id NOT IN (SELECT game FROM results);
    DELETE FROM under_way WHERE game = new.id;"""

RESULTS = Schema(
    "results",
    (
        statements(
            """CREATE TABLE results (
                number INTEGER PRIMARY KEY AUTOINCREMENT, game INTEGER NOT NULL UNIQUE REFERENCES games)""",
            f"""INSERT INTO results (game)
                SELECT id FROM games WHERE {is_over("pending")} ORDER BY updated, id""",
            "CREATE TABLE result_readers (name TEXT PRIMARY KEY, number INTEGER NOT NULL) WITHOUT ROWID",
            f"INSERT INTO result_readers SELECT '{NEWS_READER}', count(*) FROM results",
            # The games with terms that have no result yet.
            "CREATE TABLE under_way (game INTEGER PRIMARY KEY REFERENCES games)",
            "INSERT INTO under_way SELECT game FROM terms WHERE game NOT IN (SELECT game FROM results)",
            """CREATE TRIGGER note_under_way AFTER INSERT ON terms
            WHEN new.game NOT IN (SELECT game FROM results) BEGIN
                INSERT INTO under_way VALUES (new.game);
            END""",
            f"""CREATE TRIGGER note_result AFTER UPDATE OF pending ON games
            WHEN {is_over("new.pending")} BEGIN {_NOTE_RESULT} END""",
            f"""CREATE TRIGGER note_whole_game AFTER INSERT ON games
            WHEN {is_over("new.pending")} BEGIN {_NOTE_RESULT} END""",
            """CREATE TRIGGER forget_result AFTER DELETE ON games BEGIN
                DELETE FROM results WHERE game = old.id;
                DELETE FROM under_way WHERE game = old.id;
            END""",
        ),
    ),
)


class Result(NamedTuple):
    number: int
    """Its place in the order in which games ended."""
    game: SavedGame
    outcome: Outcome
    terms: Terms

    @property
    def credited(self) -> dict[int, str]:
        """The owner of each seat that a person played with no stand-in. A forfeit is their own loss."""
        game = self.game
        return {
            seat: owner
            for seat, (player, owner) in enumerate(zip(game.players, game.owners, strict=True))
            if owner and player.kind == HUMAN and seat not in game.stood_in
        }


class ResultStore:
    def __init__(self, store: Database) -> None:
        self._store = store

    def next_unread(self, reader: str) -> tuple[int, int] | None:
        """Its number, and its game's."""
        query = """SELECT number, game FROM results
            WHERE number > ifnull((SELECT number FROM result_readers WHERE name = ?), 0)
            ORDER BY number LIMIT 1"""
        return next(iter(self._store.rows(query, reader)), None)

    def mark_read(self, reader: str, number: int) -> None:
        self._store.write("REPLACE INTO result_readers VALUES (?, ?)", reader, number)

    def of(self, game: int) -> Result | None:
        """None until the game is over."""
        with self._store.transaction() as db:
            number = db.execute("SELECT number FROM results WHERE game = ?", (game,)).fetchone()
            saved = saved_game(db, game) if number else None
            if saved is None or not isinstance(saved.pending, Outcome):
                return None
            terms = db.execute(f"SELECT {TERMS_COLUMNS} FROM terms WHERE game = ?", (game,)).fetchone()
        return Result(number[0], saved, saved.pending, read_terms(terms, game) if terms else Terms())

    def games(self) -> list[int]:
        """Every finished game, in the order in which they ended."""
        return [game for (game,) in self._store.rows("SELECT game FROM results ORDER BY number")]

    def public(self, limit: int, skip: int, owner: str | None) -> list[int]:
        """The finished public games of an owner, or of everyone. The latest come first."""
        own = "" if owner is None else "AND game IN (SELECT game FROM seats WHERE owner = :owner)"
        query = f"""SELECT game FROM results CROSS JOIN terms USING (game) WHERE public {own}
            ORDER BY number DESC LIMIT :limit OFFSET :skip"""
        with self._store.transaction() as db:
            return [game for (game,) in db.execute(query, {"owner": owner, "limit": limit, "skip": skip})]

    def under_way(self, owner: str | None = None) -> list[int]:
        """The unfinished games that have terms: an owner's, or everyone's."""
        own = "SELECT DISTINCT game FROM seats CROSS JOIN under_way USING (game) WHERE owner = ? AND over = 0"
        rows = (
            self._store.rows("SELECT game FROM under_way") if owner is None else self._store.rows(own, owner)
        )
        return [game for (game,) in rows]

    def public_under_way(self, limit: int) -> list[int]:
        """Those in which a move was made last come first."""
        query = """SELECT id FROM under_way CROSS JOIN terms USING (game)
            CROSS JOIN games ON id = under_way.game WHERE public ORDER BY updated DESC, id DESC LIMIT ?"""
        return [game for (game,) in self._store.rows(query, limit)]
