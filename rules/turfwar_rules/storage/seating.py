"""What acts for a player who is not at the table: a stand-in bot, or an answer given in advance."""

from typing import NamedTuple

from turfwar_rules.storage.database import Database
from turfwar_rules.storage.migrations import Schema, statements

SEATING = Schema(
    "seating",
    (
        statements(
            """CREATE TABLE stand_ins (
                game INTEGER NOT NULL REFERENCES games, seat INTEGER NOT NULL, level TEXT NOT NULL,
                for_good INTEGER NOT NULL, PRIMARY KEY (game, seat)) WITHOUT ROWID""",
            """CREATE TABLE advance_answers (
                game INTEGER NOT NULL REFERENCES games, seat INTEGER NOT NULL, answer TEXT NOT NULL,
                PRIMARY KEY (game, seat)) WITHOUT ROWID""",
            """CREATE TRIGGER forget_seating AFTER DELETE ON games BEGIN
                DELETE FROM stand_ins WHERE game = old.id;
                DELETE FROM advance_answers WHERE game = old.id;
            END""",
        ),
    ),
)


class StandIn(NamedTuple):
    level: str
    for_good: bool = False
    """Otherwise the player takes the seat back by returning."""


class SeatingStore:
    def __init__(self, store: Database, game: int) -> None:
        self._store = store
        self._game = game

    def stand_ins(self) -> dict[int, StandIn]:
        rows = self._store.rows("SELECT seat, level, for_good FROM stand_ins WHERE game = ?", self._game)
        return {seat: StandIn(level, bool(for_good)) for seat, level, for_good in rows}

    def set_stand_in(self, seat: int, stand_in: StandIn | None) -> None:
        if stand_in:
            self._store.write("REPLACE INTO stand_ins VALUES (?, ?, ?, ?)", self._game, seat, *stand_in)
        else:
            self._store.write("DELETE FROM stand_ins WHERE game = ? AND seat = ?", self._game, seat)

    def answers(self) -> dict[int, str]:
        return dict(self._store.rows("SELECT seat, answer FROM advance_answers WHERE game = ?", self._game))

    def set_answer(self, seat: int, answer: str) -> None:
        self._store.write("REPLACE INTO advance_answers VALUES (?, ?, ?)", self._game, seat, answer)
