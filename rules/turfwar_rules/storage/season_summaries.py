"""Lists of campaigns, made without opening any or loading their rules."""

from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from turfwar_rules.storage.database import StoreError, column
from turfwar_rules.storage.games import LOCAL, Store

_Moment = Annotated[float, Meta(ge=0, le=3e10)]


class Standing(Struct, frozen=True):
    """How far a season has come. It is stored with each entry. Gangs, kinds and rep are by seat."""

    game: str
    night: int
    nights: int
    phase: str
    gangs: Annotated[tuple[str, ...], Meta(min_length=1)]
    kinds: tuple[str, ...]
    rep: tuple[int, ...]
    winners: tuple[int, ...]

    def __post_init__(self) -> None:
        seats = range(len(self.gangs))
        if not len(seats) == len(self.kinds) == len(self.rep) or not set(self.winners) <= set(seats):
            raise ValueError("it does not match its seats")

    @property
    def finished(self) -> bool:
        return self.phase == "over"


class SavedSeason(Standing, frozen=True):
    id: int
    started: _Moment
    updated: _Moment


class SavedSeasons(NamedTuple):
    seasons: list[SavedSeason]
    damaged: dict[int, StoreError]
    """By number, those that were left out of `seasons`."""


def source_of(season: int) -> str:
    return f"campaign {season}"


def survey_seasons(store: Store, owner: str = LOCAL) -> SavedSeasons:
    """The most recently played first."""
    query = """SELECT id, started, updated, CAST(standing AS BLOB) FROM seasons
        WHERE owner = ? ORDER BY updated DESC, id DESC"""
    with store.transaction() as db:
        rows = db.execute(query, (owner,)).fetchall()
    found = SavedSeasons([], {})
    for number, started, updated, standing in rows:
        try:
            fields = msgspec.json.decode(standing, type=dict[str, object])
            fields |= {"id": number, "started": started, "updated": updated}
            found.seasons.append(msgspec.convert(fields, SavedSeason))
        except msgspec.ValidationError as error:
            found.damaged[number] = StoreError(source_of(number), "standing", str(error).replace("`", ""))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            found.damaged[number] = StoreError(source_of(number), "standing", "it is not JSON")
    return found


def season_of_game(store: Store, game: int) -> int | None:
    """The campaign that a saved game is a fight of, if any."""
    with store.transaction() as db:
        return next(iter(column(db, "SELECT season FROM season_fights WHERE game = ?", game)), None)


def games_of_season(store: Store, season: int) -> tuple[int, ...]:
    with store.transaction() as db:
        return column(db, "SELECT game FROM season_fights WHERE season = ?", season)
