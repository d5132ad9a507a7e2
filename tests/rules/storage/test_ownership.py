import sqlite3
from contextlib import closing

import pytest

from tests.rules.storage.owners import cells, columns_without_a_rule
from turfwar_rules.storage.ownership import Owned, delete_rows, merge_rows, sql
from turfwar_rules.storage.server import ServerStore


@pytest.fixture
def store(tmp_path):
    with closing(ServerStore(tmp_path)) as store:
        with store.transaction():
            pass
        yield store


def test_every_column_that_names_a_player_has_a_rule_and_every_rule_a_column(store, tmp_path):
    assert columns_without_a_rule(tmp_path) == []
    assert {owned[:2] for schema in store.SCHEMAS for owned in schema.owned} <= cells(tmp_path).keys()


def test_a_column_with_no_rule_is_found_by_its_name_or_by_what_it_holds(store, tmp_path):
    with store.transaction(write=True) as db:
        db.execute("CREATE TABLE bets (owner, terms, stake)")
        db.execute("INSERT INTO bets VALUES (NULL, ?, 3)", (b'{"against": "key-' + b"a" * 32 + b'"}',))
    assert columns_without_a_rule(tmp_path) == [("bets", "owner"), ("bets", "terms")]


@pytest.fixture
def db():
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE bests (owner, item, score, PRIMARY KEY (owner, item))")
        db.execute("INSERT INTO bests VALUES ('a', 'x', 1), ('b', 'x', 2), ('b', 'y', 3), ('c', 'x', 4)")
        yield db


def bests(db):
    return sorted(db.execute("SELECT * FROM bests"))


def test_in_a_merge_the_kept_accounts_row_stands_unless_a_rule_says_otherwise(db):
    db.commit()
    merge_rows(db, [Owned("bests")], "b", "a")
    assert bests(db) == [("a", "x", 1), ("a", "y", 3), ("c", "x", 4)]
    db.rollback()
    make_way = sql("DELETE FROM bests WHERE owner = :kept")
    merge_rows(db, [Owned("bests", before_merge=make_way)], "b", "a")
    assert bests(db) == [("a", "x", 2), ("a", "y", 3), ("c", "x", 4)]


def test_only_shared_rows_outlive_their_account(db):
    delete_rows(db, [Owned("bests")], "b")
    delete_rows(db, [Owned("bests", shared=True)], "c")
    assert bests(db) == [("", "x", 4), ("a", "x", 1)]
