"""A server's accounts: the keys and codes that open each, bans, and merging or deleting one."""

import re
import secrets
import sqlite3
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from typing import Any, NamedTuple

from turfwar_rules.storage.database import column
from turfwar_rules.storage.ownership import NOBODY, Owned, delete_rows, merge_rows
from turfwar_rules.storage.server import ServerStore

_KEY, _GUEST = "key-", "guest-"
_HASH_BYTES = 16

_ACCOUNTS = """SELECT owner, name, claim IS NULL, (SELECT since FROM bans WHERE bans.owner = players.owner),
    (SELECT count(DISTINCT game) FROM seats WHERE seats.owner = players.owner) FROM players"""
_IDLE_GUESTS = """SELECT owner FROM players WHERE claim IS NULL
    AND owner NOT IN (SELECT owner FROM credentials WHERE used >= ?) AND owner NOT IN (SELECT owner FROM bans)
    AND NOT EXISTS (SELECT 1 FROM seats WHERE seats.owner = players.owner)
    AND owner NOT IN (SELECT owner FROM seasons) AND owner NOT IN (SELECT owner FROM marks)
    AND owner NOT IN (SELECT owner FROM league_entrants UNION SELECT owner FROM shared_season_seats)"""
_NOBODY_ELSES = """SELECT DISTINCT game FROM seats AS own WHERE owner = ?1
    AND NOT EXISTS (SELECT 1 FROM seats WHERE game = own.game AND owner NOT IN (?1, ?2))
    AND game NOT IN (SELECT game FROM season_fights)"""
_SEATS_BY_NAME = """SELECT game, seat, row_number() OVER (PARTITION BY game ORDER BY seat) FROM seats AS own
    WHERE owner = ?1 AND kind = 'human' AND (game IN (SELECT game FROM terms)
        OR 1 = (SELECT count(*) FROM seats WHERE game = own.game AND owner = ?1 AND kind = 'human'))"""
_RENAME_IN_HEADER = """UPDATE games SET header = CAST(json_set(CAST(header AS TEXT), ?, ?) AS BLOB)
    WHERE id = ? AND json_valid(CAST(header AS TEXT))"""


class Credential(NamedTuple):
    """A public key or a guest's code. Only hashes are kept."""

    id: str
    fingerprint: str | None = None
    added: float | None = None
    used: float | None = None

    @classmethod
    def of_key(cls, public_key: bytes) -> "Credential":
        digest = sha256(public_key).digest()
        return cls(_KEY + digest[:_HASH_BYTES].hex(), _fingerprint(digest))

    @classmethod
    def of_guest(cls, code: str) -> "Credential":
        return cls(_GUEST + sha256(code.encode()).digest()[:_HASH_BYTES].hex())

    @property
    def is_key(self) -> bool:
        return self.id.startswith(_KEY)

    @property
    def label(self) -> str:
        """For a key, as `ssh-keygen -l` shows it. The first release kept only the first half of that."""
        if not self.is_key:
            return "guest code"
        return self.fingerprint or _fingerprint(bytes.fromhex(self.id.removeprefix(_KEY)))[:-1] + "..."


def _fingerprint(digest: bytes) -> str:
    return "SHA256:" + b64encode(digest).decode().rstrip("=")


class Account(NamedTuple):
    owner: str
    name: str
    guest: bool
    banned: float | None
    """Since when."""
    games: int


class _Rehearsed(Exception):
    """Takes back a transaction that was only a trial."""


class AccountStore:
    def __init__(self, store: ServerStore) -> None:
        self._store = store

    def _first(self, query: str, *values: object) -> Any:
        return next((row[0] for row in self._store.rows(query, *values)), None)

    def owner_of(self, credential: str) -> str | None:
        owner: str | None = self._first("SELECT owner FROM credentials WHERE id = ?", credential)
        return owner

    def owner_of_fingerprint(self, text: str) -> str | None:
        found = re.fullmatch("SHA256:([A-Za-z0-9+/]{43})", text)
        return self.owner_of(_KEY + b64decode(f"{found[1]}=")[:_HASH_BYTES].hex()) if found else None

    def credential(self, id: str) -> Credential:
        return Credential(id, self._first("SELECT fingerprint FROM credentials WHERE id = ?", id))

    def credentials(self, owner: str) -> list[Credential]:
        """The oldest first."""
        query = "SELECT id, fingerprint, added, used FROM credentials WHERE owner = ? ORDER BY added, id"
        return [Credential(*row) for row in self._store.rows(query, owner)]

    def accounts(self) -> list[Account]:
        rows = self._store.rows(f"{_ACCOUNTS} ORDER BY name COLLATE NOCASE, owner")
        return [Account(owner, name, bool(guest), *rest) for owner, name, guest, *rest in rows]

    def count(self) -> int:
        return int(self._first("SELECT count(*) FROM players"))

    def idle_guests(self, since: float) -> list[str]:
        """Those who have no game, league, campaign or progress, and have not logged in since then."""
        return [owner for (owner,) in self._store.rows(_IDLE_GUESTS, since)]

    def create(self, credential: Credential, name: str, claim: str | None) -> str:
        """Returns the new owner. It is named after the credential, unless an earlier account still is."""
        in_use = "SELECT 1 FROM players WHERE owner = ?1 UNION SELECT 1 FROM stale_folders WHERE folder = ?1"
        owner = credential.id
        with self._store.transaction(write=True) as db:
            if column(db, in_use, owner):
                owner = _KEY + secrets.token_hex(_HASH_BYTES)
            db.execute("INSERT INTO players (owner, name, claim) VALUES (?, ?, ?)", (owner, name, claim))
            self._insert(db, owner, credential, self._store.clock())
        return owner

    def add(self, owner: str, credential: Credential) -> None:
        with self._store.transaction(write=True) as db:
            self._insert(db, owner, credential, None)

    def _insert(self, db: sqlite3.Connection, owner: str, credential: Credential, used: float | None) -> None:
        row = (credential.id, owner, credential.fingerprint, self._store.clock(), used)
        db.execute("INSERT INTO credentials VALUES (?, ?, ?, ?, ?)", row)

    def note_use(self, credential: Credential) -> None:
        row = (credential.fingerprint, self._store.clock(), credential.id)
        self._store.write("UPDATE credentials SET fingerprint = ?, used = ? WHERE id = ?", *row)

    def note_fingerprint(self, key: Credential) -> None:
        """For a key that the first release knew by half of it."""
        statement = "UPDATE credentials SET fingerprint = ? WHERE id = ? AND fingerprint IS NULL"
        self._store.write(statement, key.fingerprint, key.id)

    def remove(self, credential: str) -> None:
        self._store.write("DELETE FROM credentials WHERE id = ?", credential)

    def is_banned(self, owner: str) -> bool:
        return bool(self._store.rows("SELECT 1 FROM bans WHERE owner = ?", owner))

    def ban(self, owner: str) -> None:
        self._store.write("INSERT OR IGNORE INTO bans VALUES (?, ?)", owner, self._store.clock())

    def unban(self, owner: str) -> None:
        self._store.write("DELETE FROM bans WHERE owner = ?", owner)

    # Whole accounts.

    @property
    def _owned(self) -> list[Owned]:
        return [owned for schema in self._store.SCHEMAS for owned in schema.owned]

    def check_merge(self, gone: str, kept: str) -> None:
        """Raises whatever `merge` would, and changes nothing."""
        with suppress(_Rehearsed), self._store.transaction(write=True) as db:
            merge_rows(db, self._owned, gone, kept)
            raise _Rehearsed

    def merge(self, gone: str, kept: str, merge_folders: Callable[[], object]) -> None:
        """In one transaction, which stands only if the files have been copied too."""
        with self._store.transaction(write=True) as db:
            merge_rows(db, self._owned, gone, kept)
            db.execute("INSERT OR IGNORE INTO stale_folders VALUES (?)", (gone,))
            merge_folders()

    def delete(self, owner: str, called: str) -> None:
        """Games with other people stay, and there the player is `called` something else."""
        with self._store.transaction(write=True) as db:
            own_fights = """SELECT game FROM season_fights
                WHERE season IN (SELECT id FROM seasons WHERE owner = ?)"""
            for game in (*column(db, own_fights, owner), *column(db, _NOBODY_ELSES, owner, NOBODY)):
                self._store.delete_game(db, game)
            _rename_seats(db, owner, called)
            delete_rows(db, self._owned, owner)
            db.execute("INSERT OR IGNORE INTO stale_folders VALUES (?)", (owner,))

    def rename_seats(self, owner: str, name: str) -> None:
        with self._store.transaction(write=True) as db:
            _rename_seats(db, owner, name)

    def stale_folders(self) -> tuple[str, ...]:
        """Those of accounts that have been merged away or deleted."""
        return tuple(folder for (folder,) in self._store.rows("SELECT folder FROM stale_folders"))

    def forget_folder(self, folder: str) -> None:
        self._store.write("DELETE FROM stale_folders WHERE folder = ?", folder)


def _rename_seats(db: sqlite3.Connection, owner: str, called: str) -> None:
    """A link can leave them two seats of a shared game. Those of a game at one keyboard have no names."""
    for game, seat, number in db.execute(_SEATS_BY_NAME, (owner,)).fetchall():
        name = called if number == 1 else f"{called} {number}"
        db.execute("UPDATE seats SET name = ? WHERE game = ? AND seat = ?", (name, game, seat))
        db.execute(_RENAME_IN_HEADER, (f"$.players[{seat}].name", name, game))
