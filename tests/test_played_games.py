"""Games played with the first release fold to what they did then, whatever the rules have become.

The fixtures and their pins were written by that release, and are never rewritten.
"""

import dataclasses
import json
import shutil
from contextlib import closing
from pathlib import Path
from typing import get_args

import pytest

from tests.rules.table.playing import play_until
from turfwar_rules import catalog
from turfwar_rules.content.library import Library
from turfwar_rules.core.game import Outcome
from turfwar_rules.storage.games import Store
from turfwar_rules.storage.server import ServerStore
from turfwar_rules.storage.terms import Terms
from turfwar_rules.table.audit import audit
from turfwar_rules.table.record import read_record
from turfwar_rules.table.timeline import Timeline

PLAYED = Path(__file__).parent / "fixtures" / "v1" / "played"
RECORDS = sorted(path.stem for path in (PLAYED / "records").iterdir())
UNFINISHED = (
    "wild-event-window",
    "wild-secret-event",
    "wild-can-undo",
    "mean-rumble-perk",
    "mean-tagging-pool",
    "mean-home-can-undo",
    "streetwar-mulligan",
    "streetwar-targets",
    "mean-open-door",
)


def differences(now, then, place):
    """Where a value departs from its pin. It may have gained fields since."""
    if isinstance(then, dict):
        for key, value in then.items():
            found = now.__struct_config__.tag if key == "type" and now else getattr(now, key, "missing")
            yield from differences(found, value, f"{place}.{key}")
    elif isinstance(then, list) and hasattr(now, "__struct_fields__"):
        yield from differences([getattr(now, field) for field in now.__struct_fields__], then, place)
    elif isinstance(then, list) and isinstance(now, tuple | list) and len(now) == len(then):
        for index, pair in enumerate(zip(now, then, strict=True)):
            yield from differences(*pair, f"{place}[{index}]")
    elif now != then:
        yield f"{place} is {now!r}, and was {then!r}"


def departures(timeline, name):
    found = []
    for pin in map(json.loads, (PLAYED / "pins" / f"{name}.jsonl").read_bytes().splitlines()):
        step = pin["step"]
        found += differences(timeline.update(None, step).view.scene, pin["scene"], f"step {step}: scene")
        for seat, view in enumerate(pin["seats"]):
            found += differences(timeline.update(seat, step).view, view, f"step {step}: view {seat}")
    assert step == len(timeline.frames) - 1
    return found


def record(name):
    return read_record(PLAYED / "records" / f"{name}.jsonl")


@pytest.mark.parametrize("name", RECORDS)
def test_a_finished_record_folds_as_it_did(name):
    assert departures(audit(record(name), name), name) == []


@pytest.mark.parametrize("name", UNFINISHED)
def test_an_unfinished_game_resumes_where_it_stood_and_plays_to_its_end(name, tmp_path):
    with closing(Store(Path(shutil.copy(PLAYED / "home" / "games.sqlite3", tmp_path)))) as store:
        table = store.resume(UNFINISHED.index(name) + 1)
        assert departures(table.timeline, name) == []
        assert isinstance(play_until(table, level="random").pending, Outcome)
        assert audit(store.resume(table.journal.id).record(), name).state == table.timeline.state


def test_a_servers_folder_keeps_its_shared_table_its_players_and_their_gangs(tmp_path):
    folder = shutil.copytree(PLAYED / "server", tmp_path / "server")
    with closing(ServerStore(folder)) as store:
        ana, bo, bot = store.owners(1)
        assert (store.name_of(ana), store.name_of(bo), bot) == ("Ana", "Bo", "")
        assert (store.seated_at(ana), store.seated_at(bo)) == (1, None)
        assert store.terms(1) == Terms("U6JAY", public=True, hints=False)
        assert [saved.id for saved in store.games(bo, finished=False)] == [1]
        assert departures(store.resume(1).timeline, "server-shared") == []
    library, mean = Library(folder / "players" / ana), catalog.load("mean")
    assert (len(library.gangs(mean)) - len(mean.kit().gangs), library.problems()) == (1, [])


@pytest.mark.parametrize(
    ("name", "tag"),
    [
        ("mean-rumble", "moved"),
        ("mean-rumble", "wounded"),
        ("mean-tagging", "tagged"),
        ("wild", "moved"),
        ("wild", "wounded"),
        ("streetwar", "hand-scored"),
    ],
)
def test_the_pins_notice_an_event_that_does_nothing(name, tag):
    played = record(name)
    game = catalog.load(played.header.game)
    (kind,) = (kind for kind in get_args(game.event_type) if kind.__struct_config__.tag == tag)
    broken = dataclasses.replace(
        game, evolve=lambda state, event: state if isinstance(event, kind) else game.evolve(state, event)
    )
    assert departures(Timeline.of(broken, played, name), name)
