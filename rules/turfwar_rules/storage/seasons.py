"""Saved campaigns: a log for each, and for each of its fights the one saved game that counts."""

import sqlite3
from collections.abc import Sequence

from msgspec.structs import replace

from turfwar_rules.campaign.fights import Fight
from turfwar_rules.campaign.record import FORMAT, Entry, Header, decode_entries, decode_setup
from turfwar_rules.campaign.season import Season
from turfwar_rules.campaign.state import Scene
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.storage.database import StoreError, column
from turfwar_rules.storage.games import Store, insert_game
from turfwar_rules.storage.season_summaries import Standing, source_of
from turfwar_rules.storage.summaries import read_seed
from turfwar_rules.table.record import encode_line
from turfwar_rules.table.table import Overtaken, Table

_LARGEST_ID = 2**63 - 1


def adopt(store: Store, season: Season, owner: str) -> "SeasonJournal":
    """Saves a season as it stands, and every command from now on."""
    header, now = encode_line(Header(FORMAT, season.scene.setup)), store.clock()
    with store.transaction(write=True) as db:
        row = (owner, str(season.seed), header, now, now, _standing(season.scene))
        number = db.execute("INSERT INTO seasons VALUES (NULL, ?, ?, ?, ?, ?, ?)", row).lastrowid
        assert number is not None
        entries = [(number, entry.seq, encode_line(entry)) for entry in season.entries]
        db.executemany("INSERT INTO season_entries VALUES (?, ?, ?)", entries)
    season.journal = journal = SeasonJournal(store, number)
    return journal


def resume(
    store: Store, number: int, owner: str, names: Sequence[str] = ()
) -> tuple[Season, "SeasonJournal"]:
    """The first bosses go by `names`, if there are any."""
    source = source_of(number)
    query = "SELECT seed, CAST(header AS BLOB) FROM seasons WHERE id = ? AND owner = ?"
    with store.transaction() as db:
        row = db.execute(query, (number, owner)).fetchone() if 0 < number <= _LARGEST_ID else None
    if row is None:
        raise BadRequest(f"You have no {source}.")
    journal = SeasonJournal(store, number)
    setup, entries = decode_setup(row[1], source), journal.since(0)
    if not entries:
        raise StoreError(source, "entry 0", "it is missing")
    named = (replace(boss, name=name) for boss, name in zip(setup.bosses, names, strict=False))
    setup = replace(setup, bosses=(*named, *setup.bosses[len(names) :]))
    season = Season(setup, read_seed(row[0], source), entries, source)
    season.journal = journal
    return season, journal


def discard(store: Store, number: int, owner: str) -> None:
    """Deletes a season, damaged or not, with its fights: all but those that a person played to the end."""
    fights = """SELECT id FROM games WHERE id IN (SELECT game FROM season_fights WHERE season = ?)
        AND (id NOT IN (SELECT game FROM seats WHERE owner != '') OR instr(pending, '"outcome"') = 0)"""
    with store.transaction(write=True) as db:
        if db.execute("DELETE FROM seasons WHERE id = ? AND owner = ?", (number, owner)).rowcount:
            for game in column(db, fights, number):
                store.delete_game(db, game)
            for table in ("season_entries", "season_fights"):
                db.execute(f"DELETE FROM {table} WHERE season = ?", (number,))


def _standing(scene: Scene) -> bytes:
    setup = scene.setup
    return encode_line(
        Standing(
            setup.game,
            len(scene.nights),
            setup.nights,
            scene.phase,
            gangs=tuple(gang.name for gang in scene.gangs),
            kinds=tuple(boss.kind for boss in setup.bosses),
            rep=tuple(gang.rep for gang in scene.gangs),
            winners=scene.outcome.winners if scene.outcome else (),
        )
    )


class SeasonJournal:
    def __init__(self, store: Store, number: int) -> None:
        self._store = store
        self.id = number

    def append(self, entry: Entry, scene: Scene) -> None:
        with self._store.transaction(write=True) as db:
            row = (self.id, entry.seq, encode_line(entry))
            if not db.execute("INSERT OR IGNORE INTO season_entries VALUES (?, ?, ?)", row).rowcount:
                raise Overtaken("This campaign has moved on in another window. You now see where it stands.")
            self._check_kept(db)
            progress = (self._store.clock(), _standing(scene), self.id)
            db.execute("UPDATE seasons SET updated = ?, standing = ? WHERE id = ?", progress)

    def _check_kept(self, db: sqlite3.Connection) -> None:
        if not column(db, "SELECT 1 FROM seasons WHERE id = ?", self.id):
            raise StoreError(source_of(self.id), "", "it has been deleted in another window")

    def since(self, seq: int) -> tuple[Entry, ...]:
        query = "SELECT CAST(entry AS BLOB) FROM season_entries WHERE season = ? AND seq >= ? ORDER BY seq"
        with self._store.transaction() as db:
            lines = column(db, query, self.id, seq)
        return tuple(decode_entries(lines, source_of(self.id), seq))

    def game_of(self, fight: Fight) -> int | None:
        with self._store.transaction() as db:
            return self._game_of(db, fight)

    def _game_of(self, db: sqlite3.Connection, fight: Fight) -> int | None:
        query = "SELECT game FROM season_fights WHERE season = ? AND night = ? AND fight = ?"
        return next(iter(column(db, query, self.id, fight.night, fight.number)), None)

    def keep(self, fight: Fight, table: Table, owners: Sequence[str]) -> int:
        """Saves a table as a fight's game, unless it has one. Either way, returns the one that counts."""
        with self._store.transaction(write=True) as db:
            if (game := self._game_of(db, fight)) is None:
                game = insert_game(db, table, owners, self._store.clock())
                self._link(db, fight, game)
        return game

    def link(self, fight: Fight, game: int) -> None:
        """Makes a saved game the one that counts for a fight that has none."""
        with self._store.transaction(write=True) as db:
            self._link(db, fight, game)

    def _link(self, db: sqlite3.Connection, fight: Fight, game: int) -> None:
        self._check_kept(db)
        # A fight is not thrown away for being unplayed.
        db.execute("DELETE FROM unplayed WHERE game = ?", (game,))
        db.execute(
            "INSERT INTO season_fights VALUES (?, ?, ?, ?)", (self.id, fight.night, fight.number, game)
        )

    def finish(self, game: int, table: Table, since: int) -> None:
        """Adds a table's entries from number `since` to a saved game: all, or none if it has moved on."""
        with self._store.transaction(write=True) as db:
            if column(db, "SELECT count(*) FROM entries WHERE game = ?", game) == (since,):
                entries = [(game, entry.seq, encode_line(entry)) for entry in table.timeline.entries[since:]]
                db.executemany("INSERT INTO entries VALUES (?, ?, ?)", entries)
                progress = (self._store.clock(), encode_line(table.pending), game)
                db.execute("UPDATE games SET updated = ?, pending = ? WHERE id = ?", progress)
