"""The tables that wait for players: open tables, standing offers and challenges."""

from typing import NamedTuple

import msgspec

from turfwar_rules.storage.database import Database
from turfwar_rules.storage.migrations import Schema, statements
from turfwar_rules.storage.ownership import Owned, sql
from turfwar_rules.storage.terms import Terms

OFFERS = Schema(
    "offers",
    (
        statements(
            """CREATE TABLE offers (
                code TEXT PRIMARY KEY, game TEXT NOT NULL, terms BLOB NOT NULL, people INTEGER NOT NULL,
                opened REAL NOT NULL, public INTEGER NOT NULL, plan BLOB NOT NULL)""",
            """CREATE TABLE chairs (
                code TEXT NOT NULL REFERENCES offers, seat INTEGER NOT NULL, owner TEXT NOT NULL,
                invited INTEGER NOT NULL, agreed INTEGER NOT NULL, seated INTEGER NOT NULL,
                PRIMARY KEY (code, seat)) WITHOUT ROWID""",
            "CREATE INDEX chairs_by_owner ON chairs (owner)",
            """CREATE TRIGGER clear_chairs AFTER DELETE ON offers BEGIN
                DELETE FROM chairs WHERE code = old.code;
            END""",
        ),
        statements("CREATE INDEX offers_by_age ON offers (public, opened DESC, code)"),
    ),
    (
        Owned(
            "chairs",
            before_merge=sql(
                """DELETE FROM offers WHERE code IN (SELECT code FROM chairs WHERE owner = :gone)
                    AND code IN (SELECT code FROM chairs WHERE owner = :kept)"""
            ),
            before_delete=sql(
                """DELETE FROM offers
                    WHERE code IN (SELECT code FROM chairs WHERE owner = :gone AND (seat = 0 OR invited))"""
            ),
        ),
    ),
)


class Chair(NamedTuple):
    owner: str
    name: str
    invited: bool = False
    """They were challenged, so nobody else can take it."""
    agreed: bool = False
    seated: bool = False
    """They are at the table, or were when their connection ended."""


class Offer(NamedTuple):
    """A waiting table as a list shows it, without its plan."""

    game: str
    terms: Terms
    people: int
    """The number of seats that are not bots'."""
    opened: float
    chairs: dict[int, Chair]
    """By seat. The first is the opener's."""

    @property
    def opener(self) -> Chair:
        return self.chairs[0]

    @property
    def free(self) -> int:
        return self.people - len(self.chairs)

    def chair_of(self, owner: str) -> Chair | None:
        return next((chair for chair in self.chairs.values() if chair.owner == owner), None)


class OfferStore:
    def __init__(self, store: Database) -> None:
        self._store = store

    def put(self, offer: Offer, plan: bytes) -> None:
        code, terms = offer.terms.code, msgspec.json.encode(offer.terms)
        chairs = [
            (code, seat, chair.owner, chair.invited, chair.agreed, chair.seated)
            for seat, chair in offer.chairs.items()
        ]
        with self._store.transaction(write=True) as db:
            self.remove(code)
            row = (code, offer.game, terms, offer.people, offer.opened, offer.terms.public, plan)
            db.execute("INSERT INTO offers VALUES (?, ?, ?, ?, ?, ?, ?)", row)
            db.executemany("INSERT INTO chairs VALUES (?, ?, ?, ?, ?, ?)", chairs)

    def remove(self, code: str) -> None:
        self._store.write("DELETE FROM offers WHERE code = ?", code)

    def plan(self, code: str) -> bytes:
        plan: bytes = self._store.rows("SELECT CAST(plan AS BLOB) FROM offers WHERE code = ?", code)[0][0]
        return plan

    def find(self, code: str) -> Offer | None:
        return next(iter(self._offers("code = ?", code)), None)

    def of(self, owner: str) -> list[Offer]:
        return self._offers("code IN (SELECT code FROM chairs WHERE owner = ?)", owner)

    def with_anyone_seated(self) -> list[Offer]:
        return self._offers("code IN (SELECT code FROM chairs WHERE seated)")

    def open_to_all(self, limit: int) -> list[Offer]:
        free = "people > (SELECT count(*) FROM chairs WHERE chairs.code = offers.code)"
        return self._offers(f"public = 1 AND {free}", limit=limit)

    def _offers(self, condition: str, *values: object, limit: int = -1) -> list[Offer]:
        """The newest first. A damaged one is passed over, and goes when its time is up."""
        query = f"""SELECT code, game, CAST(terms AS BLOB), people, opened FROM offers WHERE {condition}
            ORDER BY opened DESC, code LIMIT ?"""
        with self._store.transaction():
            offers = [self._offer(*row) for row in self._store.rows(query, *values, limit)]
        return [offer for offer in offers if offer]

    def _offer(self, code: str, game: str, terms: bytes, people: int, opened: float) -> Offer | None:
        query = """SELECT seat, owner, name, invited, agreed, chairs.seated
            FROM chairs JOIN players USING (owner) WHERE code = ? ORDER BY seat"""
        chairs = {seat: chair for seat, *chair in self._store.rows(query, code)}
        try:
            fields = (game, msgspec.json.decode(terms), people, opened, chairs)
            offer = msgspec.convert(fields, Offer, strict=False)
        except msgspec.DecodeError:
            return None
        return offer if 0 in offer.chairs else None
