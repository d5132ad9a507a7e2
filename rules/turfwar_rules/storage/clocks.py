"""The log of each game's clock. Its times are the server's uptime, so no downtime is in them."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from turfwar_rules.storage.database import Database, StoreError
from turfwar_rules.storage.migrations import Schema, statements
from turfwar_rules.storage.summaries import source_of

CLOCKS = Schema(
    "clocks",
    (
        statements(
            """CREATE TABLE clock_events (
                game INTEGER NOT NULL REFERENCES games, seq INTEGER NOT NULL, event BLOB NOT NULL,
                PRIMARY KEY (game, seq)) WITHOUT ROWID""",
            """CREATE TRIGGER forget_clock AFTER DELETE ON games BEGIN
                DELETE FROM clock_events WHERE game = old.id;
            END""",
        ),
    ),
)

_Seat = Annotated[int, Meta(ge=0)]


class Turned(Struct, frozen=True, tag="turned"):
    """The clock turns to a seat, or to nobody, without a move."""

    at: float
    to: _Seat | None


class Moved(Struct, frozen=True, tag="moved"):
    at: float
    to: _Seat | None


class Undone(Struct, frozen=True, tag="undone"):
    at: float
    to: _Seat | None


class Held(Struct, frozen=True, tag="held"):
    """Nobody's time runs before `until`, or with None, before the next such event."""

    at: float
    until: float | None


ClockEvent = Turned | Moved | Undone | Held

_DECODER = msgspec.json.Decoder(ClockEvent)


class ClockStore:
    def __init__(self, store: Database) -> None:
        self._store = store

    def events(self, game: int) -> list[ClockEvent]:
        query = "SELECT CAST(event AS BLOB) FROM clock_events WHERE game = ? ORDER BY seq"
        try:
            return [_DECODER.decode(event) for (event,) in self._store.rows(query, game)]
        except msgspec.DecodeError as error:
            raise StoreError(source_of(game), "clock", "it cannot be read") from error

    def append(self, game: int, event: ClockEvent) -> None:
        statement = """INSERT INTO clock_events
            SELECT ?1, ifnull(max(seq) + 1, 0), ?2 FROM clock_events WHERE game = ?1"""
        self._store.write(statement, game, msgspec.json.encode(event))
