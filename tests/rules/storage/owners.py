"""Finds the columns of a server's database that name a player, and have no rule for a link or a deletion."""

import re
import sqlite3
from contextlib import closing

from turfwar_rules.storage.server import FILE, ServerStore

_OWNER = re.compile(rb"(key|guest)-[0-9a-f]{32}")
_NAMED_LIKE_ONE = re.compile(r"(^|_)(owner|member|player|sender|author|challenger|opener)$")
_NOT_OWNERS = {("credentials", "id"), ("stale_folders", "folder"), ("admin_requests", "request")}


def cells(folder):
    """Every value, as bytes, by table and column."""
    with closing(sqlite3.connect(folder / FILE)) as db:
        columns = """SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c
            WHERE t.type = 'table'"""
        return {
            (table, name): [
                row[0] or b"" for row in db.execute(f'SELECT CAST("{name}" AS BLOB) FROM {table}')
            ]
            for table, name in db.execute(columns).fetchall()
        }


def columns_without_a_rule(folder, schemas=ServerStore.SCHEMAS):
    """Known by their names or by what they hold. To mend one, add an `Owned` to its schema."""
    ruled = {owned[:2] for schema in schemas for owned in schema.owned} | _NOT_OWNERS
    return sorted(
        place
        for place, values in cells(folder).items()
        if place not in ruled and (_NAMED_LIKE_ONE.search(place[1]) or any(map(_OWNER.search, values)))
    )


def columns_naming(folder, owner):
    found = (place for place, values in cells(folder).items() if any(owner.encode() in v for v in values))
    return sorted(set(found) - _NOT_OWNERS)
