"""Whom each player has muted, and which spectators each table has silenced or removed."""

from typing import Literal

from turfwar_rules.storage.database import Database

Sanction = Literal["silenced", "removed"]

EVERYONE = "*"
"""In place of an owner, for a sanction on all of a table's spectators."""


class ModerationStore:
    def __init__(self, store: Database) -> None:
        self._store = store

    def muted_by(self, owner: str) -> dict[str, str]:
        """Their names, by owner."""
        query = """SELECT muted, name FROM mutes JOIN players ON players.owner = muted
            WHERE mutes.owner = ? ORDER BY name COLLATE NOCASE"""
        with self._store.transaction() as db:
            return dict(db.execute(query, (owner,)))

    def set_mute(self, owner: str, other: str, *, muted: bool) -> None:
        add, remove = "REPLACE INTO mutes VALUES (?, ?)", "DELETE FROM mutes WHERE owner = ? AND muted = ?"
        with self._store.transaction(write=True) as db:
            db.execute(add if muted else remove, (owner, other))

    def sanctions(self, game: int) -> set[tuple[str, Sanction]]:
        with self._store.transaction() as db:
            return set(db.execute("SELECT owner, kind FROM sanctions WHERE game = ?", (game,)))

    def set_sanction(self, game: int, owner: str, kind: Sanction, *, imposed: bool) -> None:
        add = "REPLACE INTO sanctions VALUES (?, ?, ?)"
        remove = "DELETE FROM sanctions WHERE game = ? AND owner = ? AND kind = ?"
        with self._store.transaction(write=True) as db:
            db.execute(add if imposed else remove, (game, owner, kind))

    def copy_sanctions(self, game: int, rematch: int) -> None:
        with self._store.transaction(write=True) as db:
            db.execute(
                "REPLACE INTO sanctions SELECT ?, owner, kind FROM sanctions WHERE game = ?", (rematch, game)
            )
