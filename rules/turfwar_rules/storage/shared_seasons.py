"""Who is in each campaign that members share, and on what terms. Its log is an ordinary season's."""

from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from turfwar_rules.campaign.setup import FULL_SEASON, GANGS, NIGHTS, Level
from turfwar_rules.storage.database import Database, StoreError
from turfwar_rules.storage.ownership import NOBODY
from turfwar_rules.storage.season_summaries import Standing
from turfwar_rules.storage.terms import DAY, MINUTE, Timing

STAND_IN_NAME = "Stand-in"
"""Of whoever runs a gang whose member has left."""


class SeasonPlan(Struct, frozen=True, forbid_unknown_fields=True):
    game: Literal["mean", "wild"]
    city: int
    """The seed that deals it."""
    nights: Annotated[int, Meta(ge=NIGHTS[0], le=NIGHTS[-1])] = FULL_SEASON
    gangs: Annotated[int, Meta(ge=GANGS[0], le=GANGS[-1])] = 4
    level: Level = "normal"
    """Of the rivals in the seats that no member takes."""
    deadline: Annotated[int, Meta(ge=MINUTE, le=7 * DAY)] = DAY
    """The seconds for an order, a crew, or coming to a live fight."""
    fights: Timing = Timing("live", 15 * MINUTE, 10, "stand-in")


class Member(NamedTuple):
    owner: str
    name: str
    gang: str


class Listing(NamedTuple):
    id: int
    plan: SeasonPlan
    members: tuple[Member, ...]
    """By seat. Until it starts, the first is in charge."""
    season: int | None
    standing: Standing | None
    """Both are None until it starts."""
    public: bool
    """Whether somebody who was not invited may take a free seat."""
    invited: dict[str, str]
    """The names, by owner, of those for whom a seat is kept."""

    @property
    def free(self) -> int:
        return self.plan.gangs - len(self.members) - len(self.invited)

    def has_seat_for(self, owner: str) -> bool:
        return not self.seats_of(owner) and (owner in self.invited or (self.public and self.free > 0))

    @property
    def finished(self) -> bool:
        return self.standing is not None and self.standing.finished

    def seats_of(self, owner: str) -> list[int]:
        """Linking two accounts can leave one owner with two."""
        return [seat for seat, member in enumerate(self.members) if member.owner == owner != NOBODY]


def source_of(number: int) -> str:
    return f"shared campaign {number}"


class SharedSeasonStore:
    def __init__(self, store: Database) -> None:
        self._store = store

    def _numbers(self, query: str, *values: object) -> list[int]:
        return [number for (number,) in self._store.rows(query, *values)]

    def of(self, owner: str) -> list[int]:
        query = "SELECT DISTINCT campaign FROM shared_season_seats WHERE owner = ? ORDER BY campaign DESC"
        return self._numbers(query, owner)

    def unfinished_of(self, owner: str) -> int:
        query = """SELECT DISTINCT campaign FROM shared_season_seats JOIN shared_seasons ON id = campaign
            WHERE owner = ? AND moment != 'over'"""
        return len(self._numbers(query, owner))

    def gathering(self, limit: int) -> list[int]:
        return self._numbers(
            "SELECT id FROM shared_seasons WHERE season IS NULL AND public ORDER BY id DESC LIMIT ?", limit
        )

    def inviting(self, owner: str) -> list[int]:
        query = "SELECT campaign FROM shared_season_invitations WHERE owner = ? ORDER BY campaign DESC"
        return self._numbers(query, owner)

    def under_way(self) -> list[int]:
        return self._numbers("SELECT id FROM shared_seasons WHERE season IS NOT NULL AND moment != 'over'")

    def with_season(self, season: int) -> int | None:
        return next(iter(self._numbers("SELECT id FROM shared_seasons WHERE season = ?", season)), None)

    def listing(self, number: int) -> Listing | None:
        query = """SELECT CAST(plan AS BLOB), season, CAST(standing AS BLOB), public
            FROM shared_seasons LEFT JOIN seasons ON seasons.id = season WHERE shared_seasons.id = ?"""
        if not (rows := self._store.rows(query, number)):
            return None
        plan, season, standing, public = rows[0]
        plan = _decoded(plan, SeasonPlan, number, "plan")
        standing = None if season is None else _decoded(standing, Standing, number, "standing")
        return Listing(
            number, plan, self.members(number), season, standing, bool(public), self.invited(number)
        )

    def invited(self, number: int) -> dict[str, str]:
        query = """SELECT owner, name FROM shared_season_invitations JOIN players USING (owner)
            WHERE campaign = ? ORDER BY name COLLATE NOCASE"""
        return dict(self._store.rows(query, number))

    def members(self, number: int) -> tuple[Member, ...]:
        query = """SELECT owner, ifnull(name, ?), gang
            FROM shared_season_seats LEFT JOIN players USING (owner) WHERE campaign = ? ORDER BY place"""
        return tuple(Member(*map(str, row)) for row in self._store.rows(query, STAND_IN_NAME, number))

    def season_of(self, number: int) -> int | None:
        return next(iter(self._numbers("SELECT season FROM shared_seasons WHERE id = ?", number)), None)

    def lists(self, number: int, kind: type[Any]) -> list[Any]:
        """The gangs that its members have brought, until it starts."""
        query = "SELECT CAST(list AS BLOB) FROM shared_season_seats WHERE campaign = ? ORDER BY place"
        return [_decoded(data, kind, number, "gangs") for (data,) in self._store.rows(query, number)]

    def add(self, plan: SeasonPlan, *, public: bool) -> int:
        with self._store.transaction(write=True) as db:
            row = msgspec.json.encode(plan), public
            cursor = db.execute("INSERT INTO shared_seasons (plan, public) VALUES (?, ?)", row)
        assert cursor.lastrowid is not None
        return cursor.lastrowid

    def invite(self, number: int, owner: str) -> None:
        self._store.write("INSERT INTO shared_season_invitations VALUES (?, ?)", number, owner)

    def uninvite(self, number: int, owner: str) -> None:
        self._store.write(
            "DELETE FROM shared_season_invitations WHERE campaign = ? AND owner = ?", number, owner
        )

    def seat(self, number: int, owner: str, gang: Any) -> None:
        statement = "INSERT INTO shared_season_seats (campaign, owner, gang, list) VALUES (?, ?, ?, ?)"
        self._store.write(statement, number, owner, gang.name, msgspec.json.encode(gang))

    def unseat(self, number: int, owner: str) -> None:
        """Once it has started, the gang stays."""
        where = "WHERE campaign = ? AND owner = ?"
        if self.season_of(number) is None:
            self._store.write(f"DELETE FROM shared_season_seats {where}", number, owner)
        else:
            self._store.write(
                f"UPDATE shared_season_seats SET owner = ?, owes = '' {where}", NOBODY, number, owner
            )

    def start(self, number: int, season: int) -> None:
        with self._store.transaction(write=True) as db:
            db.execute("UPDATE shared_seasons SET season = ? WHERE id = ?", (season, number))
            db.execute("UPDATE shared_season_seats SET list = x'' WHERE campaign = ?", (number,))

    def remove(self, number: int) -> None:
        with self._store.transaction(write=True) as db:
            db.execute("DELETE FROM shared_season_seats WHERE campaign = ?", (number,))
            db.execute("DELETE FROM shared_seasons WHERE id = ?", (number,))

    # What the server has last made of the season's log, so that a log-in need not open it.

    def moment(self, number: int) -> str:
        return str(self._store.rows("SELECT moment FROM shared_seasons WHERE id = ?", number)[0][0])

    def note_moment(self, number: int, moment: str) -> None:
        self._store.write("UPDATE shared_seasons SET moment = ? WHERE id = ?", moment, number)

    def note_owing(self, number: int, owner: str, owes: str) -> bool:
        """Whether that is news."""
        statement = "UPDATE shared_season_seats SET owes = ? WHERE campaign = ? AND owner = ? AND owes != ?"
        with self._store.transaction(write=True) as db:
            return db.execute(statement, (owes, number, owner, owes)).rowcount > 0

    def owing(self, owner: str) -> list[tuple[int, int | None, str]]:
        """Each campaign that waits for an owner, with its season and what for."""
        query = """SELECT DISTINCT id, season, owes
            FROM shared_season_seats JOIN shared_seasons ON id = campaign WHERE owner = ? AND owes != ''"""
        return self._store.rows(query, owner)


def _decoded(data: bytes | None, kind: type[Any], number: int, place: str) -> Any:
    try:
        return msgspec.json.decode(data or b"", type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise StoreError(source_of(number), place, "it cannot be read") from error
