import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.rules.table.playing import new_table, play_until
from turfwar_rules.core.game import Outcome
from turfwar_rules.storage.games import LOCAL, Store
from turfwar_rules.storage.progress import Progress
from turfwar_rules.storage.server import ServerStore

FIXTURE = Path(__file__).parents[2] / "fixtures" / "v2" / "progress.sqlite3"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.sqlite3"


@pytest.fixture
def store(path):
    with closing(Store(path, clock=lambda: 1000.0)) as store:
        yield store


def begun(store, item="vic", **how):
    table = new_table("streetwar", "human,easy")
    store.adopt(table)
    return table, Progress(store, LOCAL).begin("ladder", item, table.journal.id, **how)


def test_marks_belong_to_one_owner_and_one_track(tmp_path):
    with closing(ServerStore(tmp_path)) as store:
        ana, bo = Progress(store, "ana"), Progress(store, "bo")
        assert ana.mark("puzzles", "x'); --", int, lambda old: 1 if old is None else 0) == 1
        assert ana.marks("puzzles", int) == {"x'); --": 1}
        assert ana.marks("daily", int) == bo.marks("puzzles", int) == {}


def test_two_copies_lose_none_of_each_others_marks(path):
    def count(_):
        with closing(Store(path)) as store:
            for _ in range(10):
                Progress(store, LOCAL).mark("puzzles", "a", int, lambda old: (old or 0) + 1)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(count, range(2)))
    with closing(Store(path)) as store:
        assert Progress(store, LOCAL).marks("puzzles", int) == {"a": 20}


def test_the_last_move_stores_the_result_with_no_further_call(store, path):
    table, attempt = begun(store)
    assert Progress(store, LOCAL).attempts("ladder") == [attempt]
    table.concede(1)
    with closing(Store(path)) as after_a_kill:
        (settled,) = Progress(after_a_kill, LOCAL).attempts("ladder")
    assert (settled.outcome, settled.won) == (table.pending, True)
    assert Progress(store, "another").attempt_in(attempt.game) is None


def test_a_result_is_not_stored_unless_its_move_is(store, path):
    table, attempt = begun(store)
    with closing(sqlite3.connect(path)) as killed:
        killed.execute("""UPDATE games SET pending = '{"type": "outcome"}'""")
    assert Progress(store, LOCAL).attempt_in(table.journal.id) == attempt


@pytest.mark.parametrize("by", ["stand-in", "clock"])
def test_a_win_is_not_the_players_if_another_made_a_move(store, by):
    table, _ = begun(store)
    while table.pending.seat != 0:
        table.submit(1, table.game.legal(table.seat(1).update().view)[0], table.seq)
    table.submit(0, table.game.legal(table.seat(0).update().view)[0], table.seq, by)
    table.concede(1)
    (attempt,) = Progress(store, LOCAL).attempts("ladder")
    assert (attempt.outcome.winners, attempt.won) == ((0,), False)


def test_where_only_the_first_counts_the_rest_are_practice(store):
    tries = [begun(store, item, only_first_counts=True)[1].counted for item in ("monday", "monday", "friday")]
    assert tries == [True, False, True]


def test_an_attempt_without_a_move_can_be_begun_afresh_but_never_counts_twice(store):
    first, _ = begun(store, only_first_counts=True)
    store.discard_unplayed()
    assert Progress(store, LOCAL).attempts("ladder") == []
    begun(store, only_first_counts=True)
    first.concede(0)
    attempts = Progress(store, LOCAL).attempts("ladder")
    assert [(each.counted, each.conceded) for each in attempts] == [(False, True), (True, False)]


@pytest.mark.parametrize(
    "damage", ["outcome = x'ff'", "outcome = '[1]'", "started = 'noon'", "started = 1e99"]
)
def test_damage_costs_only_its_own_item(store, damage):
    progress = Progress(store, LOCAL)
    for item in "ab":
        begun(store, item)
        progress.mark("puzzles", item, int, lambda old: 1)
    with store.transaction(write=True) as db:
        db.execute(f"UPDATE attempts SET {damage} WHERE item = 'a'")
        db.execute("UPDATE marks SET value = '{' WHERE item = 'a'")
    assert ([each.item for each in progress.attempts("ladder")], progress.marks("puzzles", int)) == (
        ["b"],
        {"b": 1},
    )


def test_the_first_format_opens_whole(path):
    shutil.copy(FIXTURE, path)
    with closing(Store(path)) as store:
        progress = Progress(store, LOCAL)
        assert progress.marks("sample", dict) == {"first": {"tries": 2}}
        (won,), (unfinished,) = progress.attempts("ladder"), progress.attempts("daily")
        assert (won.item, won.won, unfinished.item, unfinished.outcome) == ("vic", True, "2026-12-25", None)
        table = store.resume(unfinished.game)
        assert [player.rival for player in table.header.players] == ["", "vic"]
        play_until(table, level="random")
        assert isinstance(progress.attempt_in(unfinished.game).outcome, Outcome)
