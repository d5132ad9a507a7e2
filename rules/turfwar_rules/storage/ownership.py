"""What becomes of a player's rows when two accounts are linked, or one is deleted.

A schema lists, as `owned`, every column that names a player. The tests fail for one that is left out.
"""

import sqlite3
from collections.abc import Callable, Iterable
from typing import NamedTuple

NOBODY = ""
"""In place of an owner whose account has been deleted."""

Rule = Callable[[sqlite3.Connection, dict[str, str]], object]
"""It is given the owner that is `gone` and, in a merge, the one that is `kept`. It may raise BadRequest."""


def sql(*statements: str) -> Rule:
    """A rule whose statements name the owners as `:gone` and `:kept`."""
    return lambda db, owners: [db.execute(statement, owners) for statement in statements]


class Owned(NamedTuple):
    """A column that names a player.

    In a merge its rows move to the account that is kept; where both have a row with the same key, that
    account's stands. With the account, its rows are deleted. Every `before` rule runs ahead of all this.
    """

    table: str
    column: str = "owner"
    shared: bool = False
    """Its rows matter to others too, so they outlive the account, and name `NOBODY`."""
    before_merge: Rule | None = None
    before_delete: Rule | None = None


def merge_rows(db: sqlite3.Connection, columns: Iterable[Owned], gone: str, kept: str) -> None:
    columns = list(columns)
    for owned in columns:
        if owned.before_merge:
            owned.before_merge(db, {"gone": gone, "kept": kept})
    for owned in columns:
        _hand_over(db, owned, gone, kept)
        _delete(db, owned, gone)


def delete_rows(db: sqlite3.Connection, columns: Iterable[Owned], gone: str) -> None:
    columns = list(columns)
    for owned in columns:
        if owned.before_delete:
            owned.before_delete(db, {"gone": gone})
    for owned in columns:
        if owned.shared:
            _hand_over(db, owned, gone, NOBODY)
        _delete(db, owned, gone)


def _hand_over(db: sqlite3.Connection, owned: Owned, gone: str, heir: str) -> None:
    db.execute(
        f"UPDATE OR IGNORE {owned.table} SET {owned.column} = ? WHERE {owned.column} = ?", (heir, gone)
    )


def _delete(db: sqlite3.Connection, owned: Owned, gone: str) -> None:
    db.execute(f"DELETE FROM {owned.table} WHERE {owned.column} = ?", (gone,))
