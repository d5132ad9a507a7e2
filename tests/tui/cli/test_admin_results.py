import csv
import io
from contextlib import closing

import pytest
from msgspec.structs import replace

from tests.rules.table.playing import new_table, play_one
from turfwar_rules.storage.server import ServerStore
from turfwar_rules.table.table import Table
from turfwar_tui.commands.results import as_text


@pytest.fixture
def store(tmp_path):
    with closing(ServerStore(tmp_path / "home" / "server", lambda: 1_800_000_000)) as opened:
        yield opened


def begin(store, *names):
    model = new_table("streetwar", "human,human")
    players = [replace(player, name=name) for player, name in zip(model.header.players, names, strict=True)]
    store.adopt(table := Table.open(model.game, model.header.setup, players, 1), ["a", "b"])
    return table


def test_results_are_a_row_a_finished_game_with_names_as_text(turfwar, store):
    begin(store, "=1+1", 'Zoë, "Z"').concede(1)
    begin(store, "ana", "bo")
    (row,) = csv.DictReader(io.StringIO(turfwar("admin results --csv").out))
    assert {key: value for key, value in row.items() if value} == {
        "number": "1",
        "date": "2027-01-15T08:00:00Z",
        "game": "streetwar",
        "rated": "0",
        "public": "0",
        "winner": "'=1+1",
        "result": "'=1+1 won by concession",
        "player_1": "'=1+1",
        "kind_1": "human",
        "score_1": "0",
        "player_2": 'Zoë, "Z"',
        "kind_2": "human",
        "score_2": "0",
    }
    assert turfwar("admin results").out.splitlines()[1].endswith("2027-01-15  0-0    =1+1 won by concession")


def test_a_stand_ins_win_is_nobodys_and_a_damaged_game_is_reported_apart(turfwar, store):
    table = begin(store, "ana", "ana")
    seat = table.pending.seat
    model = begin(store, "bo", "cy")
    play_one(model)
    table.submit(seat, model.timeline.entries[-1].command, table.seq, "stand-in")
    table.concede(1 - seat)
    model.concede(0)
    store.write("UPDATE games SET header = '{' WHERE id = 2")
    run = turfwar("admin results --csv")
    (row,) = csv.DictReader(io.StringIO(run.out))
    assert (row["winner"], row[f"kind_{seat + 1}"]) == ("", "stand-in")
    assert (row["result"], run.err) == (
        "ana's stand-in won by concession",
        "saved game 2: header: it is not JSON\n",
    )


@pytest.mark.parametrize(
    "name", ["=A1", "+1", "-x", "@SUM(1)", "＝A1", "007", "1/2", "$5", "TRUE", "Mar 1", "#N/A", "'x"]
)
def test_a_name_that_a_spreadsheet_would_run_or_convert_gets_an_apostrophe(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["ana 2", "Marco", "Marco 2", "True Grit", "[b]", "李", ""])
def test_any_other_is_left_alone(name):
    assert as_text(name) == name
