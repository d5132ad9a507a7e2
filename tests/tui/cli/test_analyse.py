import pytest

from tests.rules.analysis.coach.lapses import missed_combo
from tests.rules.table.playing import asked, new_table, play_until
from turfwar_rules.table.record import encode_record


def written(tmp_path, record):
    path = tmp_path / "game.jsonl"
    path.write_bytes(encode_record(record))
    return path


def test_the_chances_and_the_mistakes_are_given_by_the_records_numbers(turfwar, tmp_path):
    record, seq = missed_combo()
    report = turfwar("analyse --json", written(tmp_path, record)).json
    assert [row["seq"] for row in report["chances"]] == [entry.seq for entry in record.entries]
    assert all(sum(row["seats"]) == pytest.approx(1) for row in report["chances"])
    worst = report["mistakes"][0]
    assert worst["seat"] == 0
    assert worst["seq"] <= seq == worst["last_seq"]
    assert 0.1 < worst["loss"] <= 1
    text = turfwar("analyse", tmp_path / "game.jsonl").out
    assert f"cost {worst['loss']:.0%}" in text
    assert f"Better: {worst['better']}." in text


def test_a_game_with_no_moves_has_only_its_opening_chances(turfwar, tmp_path):
    path = written(tmp_path, new_table("mean").record())
    report = turfwar("analyse --json", path).json
    assert (len(report["chances"]), report["swings"], report["mistakes"]) == (1, [], [])
    assert turfwar("analyse", path).status == 0


def test_it_refuses_a_game_that_people_are_still_playing_and_a_file_that_is_no_record(turfwar, tmp_path):
    path = written(tmp_path, play_until(new_table(seats="human,human"), asked("moving")).record())
    refused = turfwar("analyse", path)
    assert (refused.status, refused.out) == (2, "")
    assert "until the game is over" in refused.err
    path.write_text("nonsense")
    assert turfwar("analyse", path)[::2] == turfwar("replay --check", path)[::2]
