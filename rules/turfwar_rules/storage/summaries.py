"""Lists of saved games, made without opening any. A damaged row costs only its own game."""

import re
import sqlite3
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from turfwar_rules import catalog
from turfwar_rules.core.game import Decision, Outcome
from turfwar_rules.storage.database import StoreError, column
from turfwar_rules.table.record import Player

_Moment = Annotated[float, Meta(ge=0, le=3e10)]
"""A time that every system can show as a date."""

_SEED = re.compile(r"-?[0-9]{1,200}")

# A row whose `pending` is damaged passes either filter, so that it is reported.
_LIST = """SELECT id FROM games
    WHERE id IN (SELECT game FROM seats WHERE owner = :owner AND over <= :may_be_over)
    AND (:unplayed OR id NOT IN (SELECT game FROM unplayed))
    AND game IN (SELECT value FROM json_each(:known))
    AND CASE WHEN :unwanted IS NULL OR NOT json_valid(CAST(pending AS TEXT)) THEN 1
        ELSE json_extract(CAST(pending AS TEXT), '$.type') IS NOT :unwanted END
    ORDER BY updated DESC, id DESC"""

_MISSION = "SELECT json_extract(CAST(header AS TEXT), '$.setup.mission') FROM games WHERE id = ?"


class SavedGame(Struct, frozen=True):
    """What a list of games shows, without opening any. Gangs and owners are by seat."""

    id: int
    game: str
    started: _Moment
    updated: _Moment
    pending: Decision | Outcome
    players: tuple[Player, ...]
    gangs: tuple[str, ...]
    owners: tuple[str, ...]
    mission: str = ""
    """Its id, if the setup has one."""
    conceded: tuple[int, ...] = ()
    unplayed: bool = False
    """One person set it up, and has yet to make a move."""
    stood_in: tuple[int, ...] = ()
    """The seats for which a bot made any move. Their players get no credit for a win."""
    timed_out: tuple[int, ...] = ()
    """Those of the `conceded` that missed a deadline."""


class SavedGames(NamedTuple):
    games: list[SavedGame]
    damaged: list[StoreError]
    """One for each game that was left out of `games`."""


def summarise(
    db: sqlite3.Connection, owner: str, *, finished: bool | None, limit: int, unplayed: bool
) -> SavedGames:
    known = msgspec.json.encode([entry.id for entry in catalog.GAMES]).decode()
    unwanted = {None: None, True: "decision", False: "outcome"}[finished]
    wanted = {"owner": owner, "known": known, "unwanted": unwanted, "unplayed": unplayed}
    wanted["may_be_over"] = finished is not False
    found = SavedGames([], [])
    for (game_id,) in db.execute(_LIST, wanted).fetchall():
        if len(found.games) == limit:
            break
        try:
            found.games.append(saved_game(db, game_id))
        except StoreError as error:
            found.damaged.append(error)
    return found


def source_of(game_id: int | str) -> str:
    return f"saved game {game_id}"


def read_seed(stored: object, source: str) -> int:
    if not isinstance(stored, str) or not _SEED.fullmatch(stored):
        raise StoreError(source, "seed", "it is not a whole number")
    return int(stored)


def saved_game(db: sqlite3.Connection, game_id: int) -> SavedGame:
    source = source_of(game_id)
    query = """SELECT game, started, updated, seed, CAST(pending AS BLOB), json_valid(CAST(header AS TEXT))
        FROM games WHERE id = ?"""
    game, started, updated, seed, pending, header_is_json = db.execute(query, (game_id,)).fetchone()
    seats = db.execute("SELECT name, kind, gang, owner FROM seats WHERE game = ? ORDER BY seat", (game_id,))
    names, kinds, gangs, owners = zip(*seats, strict=True)
    read_seed(seed, source)
    if not header_is_json:
        raise StoreError(source, "header", "it is not JSON")
    (mission,) = column(db, _MISSION, game_id)
    conceded = column(db, "SELECT seat FROM concessions WHERE game = ? ORDER BY seat", game_id)
    unplayed = bool(column(db, "SELECT 1 FROM unplayed WHERE game = ?", game_id))
    substitutes = "SELECT seat FROM substitutes WHERE game = ? AND mover = ? ORDER BY seat"
    stood_in, timed_out = (column(db, substitutes, game_id, mover) for mover in ("stand-in", "clock"))
    try:
        players = [{"name": name, "kind": kind} for name, kind in zip(names, kinds, strict=True)]
        values = (game_id, game, started, updated, msgspec.json.decode(pending), players, gangs, owners)
        extras = (mission or "", conceded, unplayed, stood_in, timed_out)
        fields = zip(SavedGame.__struct_fields__, (*values, *extras), strict=True)
        saved = msgspec.convert(dict(fields), SavedGame)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$.")
        raise StoreError(source, place.strip("`"), cause.replace("`", "")) from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise StoreError(source, "pending", "it is not JSON") from error
    if not _fits(saved):
        raise StoreError(source, "pending", "it does not match the seats")
    return saved


def _fits(saved: SavedGame) -> bool:
    pending, seats = saved.pending, set(range(len(saved.players)))
    if isinstance(pending, Decision):
        return seats >= {pending.seat, *saved.conceded}
    return len(pending.scores) == len(seats) and seats >= {*pending.winners, *saved.conceded}
