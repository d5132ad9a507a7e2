"""What an earlier release stored still opens whole. The fixtures are never rewritten."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tests.rules.table.playing import play_until
from turfwar_rules import catalog
from turfwar_rules.core.game import Decision, Outcome
from turfwar_rules.storage.games import Store
from turfwar_rules.storage.server import ServerStore
from turfwar_rules.table.audit import audit
from turfwar_rules.table.record import encode_record, read_record
from turfwar_rules.table.timeline import Timeline
from turfwar_tui.drawing.look import own_palettes
from turfwar_tui.player.settings import Settings, load_settings

V1 = Path(__file__).parent / "fixtures" / "v1"
V2 = V1.with_name("v2")


def keeps(now, then):
    """Whether every stored value is still there. A later version may have added keys."""
    if isinstance(then, dict):
        return all(key in now and keeps(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(keeps, now, then))
    return now == then


@pytest.mark.parametrize(("game", "scores"), [("wild", (24, 51)), ("mean", (0, 4)), ("streetwar", (13, 36))])
def test_records(game, scores):
    path = V1 / f"record-{game}.jsonl"
    record = read_record(path)
    assert audit(record, path.name).pending.scores == scores
    now, then = ([*map(json.loads, data.splitlines())] for data in (encode_record(record), path.read_bytes()))
    assert keeps(now, then)


def test_the_store(tmp_path):
    store = Store(Path(shutil.copy(V1 / "games.sqlite3", tmp_path)))
    saved = store.games()[::-1]
    assert [(game.game, game.pending) for game in saved] == [
        ("wild", Decision(1, "moving")),
        ("mean", Decision(1, "actions")),
        ("streetwar", Decision(0, "placing")),
        ("wild", Outcome((0,), (0, 0), 0, "By concession")),
    ]
    for game in saved:
        table = store.resume(game.id)
        assert table.pending == game.pending
        assert isinstance(play_until(table, level="random").pending, Outcome)
    store.close()


def test_settings_and_themes(tmp_path):
    shutil.copy(V1 / "settings.toml", tmp_path)
    (tmp_path / "themes").mkdir()
    shutil.copy(V1 / "theme.toml", tmp_path / "themes" / "amber.toml")
    assert load_settings(tmp_path) == Settings(
        1, "amber", "solid", "fast", False, False, keys={"undo": ("z",)}
    )
    palettes, problems = own_palettes(tmp_path)
    amber = palettes["amber"]
    assert (amber.title, amber.dark, amber.colours["accent"], problems) == ("Amber", False, "#a05a00", [])


def test_a_record_that_spans_two_revisions():
    path = V2 / "record-mean-resumed.jsonl"
    record = read_record(path)
    scene = Timeline.of(catalog.load("mean"), record, path.name).state
    third_gang = [(figure.cell, figure.wounds) for figure in scene.figures if figure.seat == 2]
    assert third_gang == [(-1, 0), (268, 0), (409, 0), (269, 1)]
    assert {(record.revision_of(entry), entry.by, entry.time is not None) for entry in record.entries} == {
        (1, "player", False),
        (2, "player", True),
        (2, "stand-in", True),
        (2, "clock", True),
    }
    now, then = ([*map(json.loads, data.splitlines())] for data in (encode_record(record), path.read_bytes()))
    assert keeps(now, then)


def test_a_servers_database_with_versioned_schemas(tmp_path):
    shutil.copy(V2 / "games.sqlite3", tmp_path)
    with closing(ServerStore(tmp_path)) as store:
        ana = store.owners(1)[0]
        assert [(game.id, game.mission, game.conceded, game.unplayed) for game in store.games(ana)] == [
            (2, "", (), True),
            (1, "tagging", (1,), False),
        ]
        for game in (1, 2):
            assert isinstance(play_until(store.resume(game), level="random").pending, Outcome)
