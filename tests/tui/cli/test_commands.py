"""The spellings, JSON keys and exit statuses that outside scripts rely on."""

import os
import subprocess
import sys

import pytest

from turfwar_rules import catalog

GAMES = [entry.id for entry in catalog.GAMES]


def in_a_process(*arguments, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, check=False)


@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_help_and_version_do_not_load_textual(flag):
    run = in_a_process("-X", "importtime", "-m", "turfwar_tui", flag)
    assert run.returncode == 0
    assert "turfwar" in run.stdout
    assert "typer" in run.stderr
    assert "textual" not in run.stderr


def test_odds_give_the_check_values(turfwar):
    assert turfwar("odds wild --attack 2 --dodge 2 --json").json == {"wound": pytest.approx(5 / 11)}
    assert "45.45%" in turfwar("odds wild --attack -1 --dodge -1").out
    wins = pytest.approx({"beaten": 11 / 36, "doubled": 4 / 36, "tripled": 0})
    even = turfwar("odds mean --attacker punk --defender PUNK --json").json
    assert even == {"tie": pytest.approx(6 / 36), "attacker_wins": wins, "defender_wins": wins}
    level = turfwar(
        "odds mean --attacker punk --defender punk --attacker-mod 1 --defender-mod -1 --json"
    ).json
    assert level["tie"] == pytest.approx(4 / 36)


def test_cards_are_listed_with_their_kind(turfwar):
    cards = turfwar("cards wild --json").json
    don = next(card for card in cards if card["name"] == "Don")
    assert (don["kind"], don["faction"], don["cost"]) == ("personality", "skinhead", 20)
    assert {card["kind"] for card in cards} == {"personality", "character", "event"}
    assert len(turfwar("cards streetwar --json").json) == 48
    assert "Warchief" in turfwar("cards mean").out


@pytest.mark.parametrize("game", GAMES)
def test_sim_saves_records_that_check_out(turfwar, tmp_path, game):
    report = turfwar(
        f"sim {game} --seats random,random --games 2 --seed 4 --json --save", tmp_path / "out"
    ).json
    assert report["games"] == 2
    assert report["seconds"] > 0
    records = sorted((tmp_path / "out").iterdir())
    assert report["decisions"] == sum(len(path.read_text().splitlines()) - 2 for path in records)
    for result, path in zip(report["results"], records, strict=True):
        assert result.pop("rounds") > 0
        assert turfwar("replay --check --json", path).json == {"game": game, "finished": True, **result}


def test_sim_results_depend_on_the_seed_alone(turfwar):
    line = "sim wild --seats easy,random --games 4 --option turns=3 --json --seed"
    results = turfwar(line, 7).json["results"]
    elsewhere = in_a_process("-m", "turfwar_tui", *line.split(), "7", "--jobs", "2", PYTHONHASHSEED="99")
    assert str(results).replace("'", '"') in elsewhere.stdout
    assert turfwar(line, 8).json["results"] != results


def test_sim_prints_win_rates_with_intervals(turfwar):
    out = turfwar("sim wild --seats normal,random --games 4 --seed 1").out
    assert "100.0%  51.0% to 100.0%" in out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("sim wilde", 'Did you mean "wild"?'),
        ("sim wild --seats normal,human", '"human" is none of'),
        ("sim wild --seats normal", "takes 2 to 6 players, not 1"),
        ("sim wild --games 0", "--games"),
        ("sim wild --option turns", "KEY=VALUE"),
        ("sim wild --option turns=many", "whole number"),
        ("sim wild --option target=200", 'no option "target"'),
        ("sim wild --gang Nobody", 'no gang named "Nobody"'),
        ("sim wild --map missing.toml", "missing.toml: it cannot be read"),
        ("sim streetwar --map Downtown", "without maps"),
        ("odds mean --attacker king --defender punk", '--attacker: there is no rank "king"'),
        ("odds wild --attack 999999999 --dodge 0", "--attack"),
        ("play wild --theme noen", 'Did you mean "neon"?'),
        ("--ascii play wild", 'go after "play"'),
        (f"sim wild --seed {'9' * 101}", "more than 100 digits"),
        ("play wild", "needs a terminal"),
        ("", "needs a terminal"),
        ("replay missing.jsonl --check", "missing.jsonl: it cannot be read"),
    ],
)
def test_a_bad_call_exits_with_2_and_names_the_cause(turfwar, line, message):
    run = turfwar(line)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


@pytest.mark.parametrize("command", ["sim wild", "play wild"])
def test_an_illegal_gang_exits_with_1_and_every_reason(turfwar, tmp_path, command):
    gang = tmp_path / "gang.toml"
    gang.write_text('game = "wild"\nname = "Twins"\nleader = "Don"\ncards = ["Don", "Don", "Goths"]\n')
    run = turfwar(f"{command} --gang", gang)
    assert run.status == 1
    assert run.err.count("Twins: ") >= 2


def test_an_unexpected_error_is_logged_and_never_shown(turfwar, tmp_path, monkeypatch):
    monkeypatch.setattr("turfwar_rules.wild.odds.wound_chance", lambda lead: 1 / 0)
    run = turfwar("odds wild --attack 1 --dodge 1")
    log = tmp_path / "home" / "crash.log"
    assert run.status == 70
    assert str(log) in run.err
    assert "Traceback" not in run.err
    assert "ZeroDivisionError" in log.read_text()


@pytest.mark.parametrize("game", ["wild", "mean"])
def test_ready_gangs_are_cut_down_to_a_lower_limit_but_a_named_one_is_not(turfwar, game):
    line = f"sim {game} --seats random,random --games 2 --option points=50 --option turns=1"
    assert turfwar(line).status == 0
    assert turfwar(line, "--gang", catalog.load(game).kit().gangs[0].name).status == 1


@pytest.mark.parametrize("folder", ["~nobody-by-this-name/x", "/" + "x" * 300, __file__])
def test_a_home_folder_that_cannot_be_used_is_named(turfwar, monkeypatch, folder):
    monkeypatch.setenv("TURFWAR_HOME", folder)
    run = turfwar("gang list")
    assert run.status == 2
    assert f"TURFWAR_HOME: {folder}: " in run.err
