"""Leagues: their terms, entrants and logs, and a line about each for lists."""

import sqlite3
from typing import Any, Literal, NamedTuple

import msgspec

from turfwar_rules.core.errors import BadRequest, FileError
from turfwar_rules.storage.database import Database, column
from turfwar_rules.storage.league_log import LeagueEvent, LeagueTerms
from turfwar_rules.storage.migrations import Schema, statements
from turfwar_rules.storage.ownership import NOBODY, Owned, sql

Stage = Literal["open", "running", "finished"]


class DamagedLeague(FileError):
    def __init__(self, number: int, place: str) -> None:
        super().__init__(f"league {number}", place, "it cannot be read")


def _refuse_rivals(db: sqlite3.Connection, owners: dict[str, str]) -> None:
    """One person could decide the fixture between their two entries."""
    query = """SELECT league FROM league_entrants WHERE active AND owner IN (:gone, :kept)
        GROUP BY league HAVING count(*) > 1"""
    if both := db.execute(query, owners).fetchone():
        raise BadRequest(
            f"Both accounts are playing in league {both[0]}. Take one out of it, or link them afterwards."
        )


_DROP_DESERTED = f"""DELETE FROM leagues WHERE id IN (SELECT league FROM league_entrants WHERE owner = :gone)
    AND NOT EXISTS (
        SELECT 1 FROM league_entrants WHERE league = leagues.id AND owner NOT IN (:gone, '{NOBODY}'))"""

LEAGUES = Schema(
    "leagues",
    (
        statements(
            # The columns from `stage` on repeat what the log says, so that a list folds none.
            """CREATE TABLE leagues (
                id INTEGER PRIMARY KEY AUTOINCREMENT, terms BLOB NOT NULL, plan BLOB NOT NULL,
                stage TEXT NOT NULL DEFAULT 'open', round INTEGER NOT NULL DEFAULT 0, champion INTEGER)""",
            "CREATE INDEX leagues_by_stage ON leagues (stage)",
            """CREATE TABLE league_entrants (
                id INTEGER PRIMARY KEY AUTOINCREMENT, league INTEGER NOT NULL REFERENCES leagues,
                owner TEXT NOT NULL, gang TEXT NOT NULL, list BLOB NOT NULL, joined REAL NOT NULL,
                active INTEGER NOT NULL DEFAULT 1)""",
            "CREATE INDEX league_entrants_by_league ON league_entrants (league)",
            "CREATE INDEX league_entrants_by_owner ON league_entrants (owner, active)",
            """CREATE TABLE league_events (
                league INTEGER NOT NULL REFERENCES leagues, seq INTEGER NOT NULL, event BLOB NOT NULL,
                PRIMARY KEY (league, seq)) WITHOUT ROWID""",
            """CREATE TABLE league_games (
                game INTEGER PRIMARY KEY, league INTEGER NOT NULL REFERENCES leagues)""",
            """CREATE TRIGGER forget_league AFTER DELETE ON leagues BEGIN
                DELETE FROM league_entrants WHERE league = old.id;
                DELETE FROM league_events WHERE league = old.id;
                DELETE FROM league_games WHERE league = old.id;
            END""",
        ),
    ),
    (Owned("league_entrants", shared=True, before_merge=_refuse_rivals, before_delete=sql(_DROP_DESERTED)),),
)


class Entrant(NamedTuple):
    id: int
    owner: str
    name: str
    gang: str
    active: bool
    """They have neither withdrawn nor been knocked out, and the league is not over."""


class Listing(NamedTuple):
    id: int
    terms: LeagueTerms
    stage: Stage
    round: int
    champion: int | None
    entrants: dict[int, Entrant]
    """By number, in the order in which they joined."""

    @property
    def organiser(self) -> Entrant:
        return next(iter(self.entrants.values()))

    def entry_of(self, owner: str) -> Entrant | None:
        """While they are active."""
        return next((each for each in self.entrants.values() if each.owner == owner and each.active), None)

    def name_of(self, entrant: int) -> str:
        return self.entrants[entrant].name


class LeagueStore:
    def __init__(self, store: Database, nameless: str) -> None:
        """`nameless` is what a deleted account is called."""
        self._store = store
        self._nameless = nameless

    def _numbers(self, query: str, *values: object) -> tuple[int, ...]:
        with self._store.transaction() as db:
            return column(db, query, *values)

    # Finding them.

    def of(self, owner: str) -> tuple[int, ...]:
        """Those in which an owner is active."""
        query = "SELECT league FROM league_entrants WHERE owner = ? AND active = 1 ORDER BY league DESC"
        return self._numbers(query, owner)

    def running(self) -> tuple[int, ...]:
        return self._numbers("SELECT id FROM leagues WHERE stage = 'running'")

    def latest(self, stage: Stage, limit: int) -> tuple[int, ...]:
        """Less those whose organiser is banned."""
        query = """SELECT id FROM leagues WHERE stage = ?
            AND (SELECT owner FROM league_entrants WHERE league = leagues.id ORDER BY id LIMIT 1)
                NOT IN (SELECT owner FROM bans)
            ORDER BY id DESC LIMIT ?"""
        return self._numbers(query, stage, limit)

    def with_game(self, game: int) -> int | None:
        return next(iter(self._numbers("SELECT league FROM league_games WHERE game = ?", game)), None)

    # Reading one.

    def listing(self, number: int) -> Listing | None:
        head = "SELECT CAST(terms AS BLOB), stage, round, champion FROM leagues WHERE id = ?"
        body = """SELECT id, owner, ifnull(name, ?), gang, active
            FROM league_entrants LEFT JOIN players USING (owner) WHERE league = ? ORDER BY id"""
        with self._store.transaction() as db:
            if not (row := db.execute(head, (number,)).fetchone()):
                return None
            entrants = {each[0]: Entrant(*each) for each in db.execute(body, (self._nameless, number))}
        terms, stage, round_number, champion = row
        if not entrants or (champion is not None and champion not in entrants):
            raise DamagedLeague(number, "entrants")
        terms = _decoded(terms, LeagueTerms, number, "terms")
        return Listing(number, terms, stage, round_number, champion, entrants)

    def events(self, number: int) -> list[LeagueEvent]:
        query = "SELECT CAST(event AS BLOB) FROM league_events WHERE league = ? ORDER BY seq"
        log = b"[%b]" % b",".join(event for (event,) in self._store.rows(query, number))
        events: list[LeagueEvent] = _decoded(log, list[LeagueEvent], number, "log")
        return events

    def plan(self, number: int) -> bytes:
        return bytes(self._store.rows("SELECT CAST(plan AS BLOB) FROM leagues WHERE id = ?", number)[0][0])

    def gang(self, number: int, entrant: int, kind: type) -> Any:
        ((data,),) = self._store.rows("SELECT CAST(list AS BLOB) FROM league_entrants WHERE id = ?", entrant)
        return _decoded(data, kind, number, "gang")

    # Changing one.

    def add(self, terms: LeagueTerms, plan: bytes) -> int:
        with self._store.transaction(write=True) as db:
            row = (msgspec.json.encode(terms), plan)
            number = db.execute("INSERT INTO leagues (terms, plan) VALUES (?, ?)", row).lastrowid
        assert number is not None
        return number

    def remove(self, number: int) -> None:
        self._store.write("DELETE FROM leagues WHERE id = ?", number)

    def enter(self, number: int, owner: str, gang: Any, at: float) -> None:
        """`gang` is None in a game without any."""
        row = (number, owner, gang.name if gang else "", msgspec.json.encode(gang), at)
        statement = "INSERT INTO league_entrants (league, owner, gang, list, joined) VALUES (?, ?, ?, ?, ?)"
        self._store.write(statement, *row)

    def strike_off(self, entrant: int) -> None:
        self._store.write("DELETE FROM league_entrants WHERE id = ?", entrant)

    def retire(self, number: int, owner: str) -> None:
        self._store.write(
            "UPDATE league_entrants SET active = 0 WHERE league = ? AND owner = ?", number, owner
        )

    def append(self, number: int, event: LeagueEvent) -> None:
        statement = """INSERT INTO league_events
            SELECT ?1, ifnull(max(seq) + 1, 0), ?2 FROM league_events WHERE league = ?1"""
        self._store.write(statement, number, msgspec.json.encode(event))

    def tie(self, game: int, number: int) -> None:
        self._store.write("INSERT INTO league_games VALUES (?, ?)", game, number)

    def note_progress(
        self, number: int, stage: Stage, round_number: int, champion: int | None = None
    ) -> None:
        statement = "UPDATE leagues SET stage = ?, round = ?, champion = ? WHERE id = ?"
        self._store.write(statement, stage, round_number, champion, number)


def _decoded(data: bytes, kind: Any, number: int, place: str) -> Any:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise DamagedLeague(number, place) from error
