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
        return dict(self._store.rows(query, owner))

    def set_mute(self, owner: str, other: str, *, muted: bool) -> None:
        add, remove = "REPLACE INTO mutes VALUES (?, ?)", "DELETE FROM mutes WHERE owner = ? AND muted = ?"
        self._store.write(add if muted else remove, owner, other)

    def sanctions(self, game: int) -> set[tuple[str, Sanction]]:
        return set(self._store.rows("SELECT owner, kind FROM sanctions WHERE game = ?", game))

    def set_sanction(self, game: int, owner: str, kind: Sanction, *, imposed: bool) -> None:
        add = "REPLACE INTO sanctions VALUES (?, ?, ?)"
        remove = "DELETE FROM sanctions WHERE game = ? AND owner = ? AND kind = ?"
        self._store.write(add if imposed else remove, game, owner, kind)

    def copy_sanctions(self, game: int, rematch: int) -> None:
        copy = "REPLACE INTO sanctions SELECT ?, owner, kind FROM sanctions WHERE game = ?"
        self._store.write(copy, rematch, game)
