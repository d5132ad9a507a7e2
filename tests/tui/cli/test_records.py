"""`replay --check` on records that have been damaged or doctored."""

import json
from functools import cache
from pathlib import Path
from random import Random

import pytest

from tests.rules.table.playing import new_table, play_until
from turfwar_rules.core.errors import FileError
from turfwar_rules.table.audit import audit
from turfwar_rules.table.record import MAX_RECORD_BYTES, Record, decode_record, encode_record, read_record
from turfwar_rules.table.table import Table


@cache
def lines_of(game="wild"):
    table = play_until(new_table(game), lambda table: table.seq > 60)
    return tuple(encode_record(table.record()).splitlines(keepends=True))


def edited(number, **changes):
    lines = list(lines_of())
    lines[number - 1] = json.dumps(json.loads(lines[number - 1]) | changes).encode() + b"\n"
    return lines


DAMAGE = {
    "torn": (lambda: [*lines_of()[:9], lines_of()[9][:30]], 2, "line 10: the line is cut short"),
    "spaces": (lambda: [*lines_of()[:9], b" \t \n", *lines_of()[9:]], 2, "line 10: the line is blank"),
    "newer entry": (lambda: edited(5, revision=99), 2, "line 5: it was played under the rules of a newer"),
    "unknown mover": (lambda: edited(5, by="cat"), 2, "line 5: this is not part of a Turfwar record"),
    "gap": (lambda: lines_of()[:4] + lines_of()[6:], 2, "line 5: entry 5 stands where entry 3 belongs"),
    "no header": (lambda: lines_of()[1:], 2, "line 1: this is not part of a Turfwar record"),
    "header alone": (lambda: lines_of()[:1], 2, "line 2: the opening entry is missing"),
    "empty": (list, 2, "line 1: the file is empty"),
    "nonsense": (lambda: [b"\x89PNG\x00\xff"], 2, "line 1: the line is not JSON"),
    "nested": (lambda: [b'{"x":' + b"[" * 100_000], 2, "line 1: the line is"),
    "huge": (lambda: [b" " * (MAX_RECORD_BYTES + 1)], 2, "it is larger than the limit of 32 MB"),
    "newer format": (lambda: edited(1, format=3), 2, "line 1: this is format 3, from a newer version"),
    "newer rules": (lambda: edited(1, revision=99), 2, "line 1: it was played under the rules of a newer"),
    "unknown game": (lambda: edited(1, game="chess"), 2, 'line 1: There is no game "chess"'),
    "illegal move": (lambda: edited(3, command={"type": "place", "cell": 0}), 1, "line 3: Nobody can stand"),
    "wrong seat": (lambda: edited(3, seat=5), 1, "line 3: A command from seat"),
    "forged events": (lambda: edited(4, events=[]), 1, "line 4: These events are not"),
    "impossible die": (lambda: edited(2, dice=[99]), 1, "line 2: a d"),
    "no such revision": (lambda: edited(1, revision=0), 2, "line 1: there is no revision 0"),
}


@pytest.mark.parametrize(("lines", "status", "message"), DAMAGE.values(), ids=DAMAGE)
def test_a_bad_record_is_reported_by_line_and_left_alone(turfwar, tmp_path, lines, status, message):
    path, data = tmp_path / "game.jsonl", b"".join(lines())
    path.write_bytes(data)
    run = turfwar("replay --check --json", path)
    assert run.status == status
    assert f"{path}: {message}" in run.err
    if status == 1:
        problem = {"message": run.err[run.err.index(str(path)) :].strip()}
        assert json.loads(run.out) == {"game": "wild", "legal": False, "problems": [problem]}
    else:
        assert run.out == ""
    assert path.read_bytes() == data


def test_an_unfinished_record_checks_out_even_after_a_trip_through_windows(turfwar, tmp_path):
    path = tmp_path / "game.jsonl"
    path.write_bytes(b"\xef\xbb\xbf" + b"".join(lines_of()).replace(b"\n", b"\r\n"))
    report = turfwar("replay --check --json", path).json
    assert (report["finished"], report["winners"]) == (False, [])


def test_the_check_says_how_much_it_took_on_trust(turfwar, tmp_path):
    old = read_record(Path(__file__).parents[2] / "fixtures" / "v1" / "record-mean.jsonl")
    table = play_until(Table(Record(old.header, old.entries[:20]), 1), lambda table: table.seq == 25)
    path = tmp_path / "game.jsonl"
    path.write_bytes(encode_record(table.record()))
    assert turfwar("replay --check --json", path).json["unjudged"] == 20
    assert "20 of 25 entries were played under older rules" in turfwar("replay --check", path).out


def test_sim_never_saves_a_record_that_replay_would_refuse(turfwar, tmp_path, monkeypatch):
    monkeypatch.setattr("turfwar_rules.table.record.MAX_RECORD_BYTES", 1000)
    run = turfwar("sim streetwar --seats random,random --games 1 --seed 1 --save", tmp_path / "out")
    assert (run.status, run.out, list(tmp_path.glob("out/*"))) == (2, "", [])
    assert "streetwar-1-1.jsonl: it would be larger than the limit" in run.err


def _leaves(value, parent=None, key=None):
    if isinstance(value, dict | list):
        for inner in value if isinstance(value, dict) else range(len(value)):
            yield from _leaves(value[inner], value, inner)
    if parent is not None:
        yield parent, key


@pytest.mark.parametrize("game", ["wild", "mean", "streetwar"])
def test_no_edit_to_a_record_gets_past_as_a_crash(game):
    rng, refused = Random(1), 0
    for _ in range(300):
        lines = list(lines_of(game))
        number = rng.choice([0, rng.randrange(len(lines))])
        line = json.loads(lines[number])
        parent, key = rng.choice(list(_leaves(line.get("command") or line)))
        parent[key] = rng.choice([-1, 0, 7, 10**6, 10**18, None, "", [], {}])
        lines[number] = json.dumps(line).encode() + b"\n"
        try:
            audit(decode_record(b"".join(lines), "record"), "record")
        except FileError:
            refused += 1
    assert refused > 200
