"""`turfwar map` and `turfwar missions`."""

import pytest

from turfwar_rules.street.generator.districts import districts


@pytest.mark.parametrize("game", ["wild", "mean"])
def test_missions_lists_ids_that_the_option_takes(turfwar, game):
    listed = turfwar(f"missions {game} --json").json
    assert len(listed) >= 6
    assert {"id": "rumble", "title": "Rumble", "seats": [2, 6], "turns": 8}.items() <= listed[0].items()
    text = turfwar(f"missions {game}").out
    assert all(f"{mission['id']}: {mission['title']}" in text for mission in listed)
    short = min(listed, key=lambda mission: mission["turns"])
    played = turfwar(f"sim {game} --seats random,random --games 1 --json --option mission={short['id']}")
    assert played.json["results"][0]["rounds"] <= short["turns"] < 8


@pytest.mark.parametrize("game", ["wild", "mean"])
def test_a_new_map_repeats_and_is_accepted_as_a_file_and_in_a_pack(turfwar, tmp_path, game):
    made = turfwar(f"map new {game} --seed 7 --gangs 4")
    again = made.out.splitlines()[0].removeprefix("# turfwar ")
    assert turfwar(again).out == made.out != turfwar(f"map new {game} --seed 13 --gangs 4").out
    file = tmp_path / "new.toml"
    file.write_text(made.out)
    assert "No faults, and it hosts every mission." in turfwar("map show", file).out
    assert turfwar("pack check", file).status == 0
    seats = ",".join(["random"] * 4)
    assert turfwar(f"sim {game} --seats {seats} --games 1 --option turns=1 --map", file).status == 0


def test_the_help_names_every_district(turfwar):
    told = " ".join(turfwar("map new --help").out.split()).replace("- ", "-")
    assert all(district.id in told for district in districts())


def test_show_draws_a_map_by_its_name(turfwar):
    shown = turfwar("map show", "mercer street")
    assert (shown.status, shown.err) == (0, "")
    assert "10 111,,,,,,,,,,,,,,====,,,,,,,,,,,,,,222" in shown.out


@pytest.mark.parametrize(
    ("game", "plan", "faults"),
    [
        ("mean", "1.?.H\n..D.2\n#####\n.#..#", [(1, 3), (2, 3), (1, 5), (4, 1), (4, 3)]),
        ("wild", "S...!\n.....\n#####\n.#..B", [(1, 5), (1, 1), (4, 5), (4, 1), (4, 3)]),
    ],
)
def test_show_lists_every_fault_with_its_cell(turfwar, tmp_path, game, plan, faults):
    file = tmp_path / "bad.toml"
    file.write_text(f"game = '{game}'\nname = 'Bad'\ngangs = 2\nfigures = 2\nplan = '''\n{plan}'''")
    shown = turfwar("map show", file)
    assert shown.status == 2
    assert plan[:5] in shown.out
    places = [line.split(": ")[2] for line in shown.err.splitlines()]
    assert places == [f"plan row {row}, column {column}" for row, column in faults]


def test_show_says_which_missions_a_sound_map_cannot_host(turfwar, tmp_path):
    file = tmp_path / "lane.toml"
    file.write_text("game = 'mean'\nname = 'Lane'\ngangs = 2\nfigures = 2\nplan = '1......2'")
    shown = turfwar("map show", file)
    assert shown.status == 0
    assert "Lane cannot host Under Siege: it has no building that can be entered." in shown.out


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("missions streetwar", "without missions"),
        ("map new streetwar", "without maps"),
        ("map new wilde", 'Did you mean "wild"?'),
        ("map new wild --gangs 7", "2 to 6 gangs, not 7"),
        ("map new wild --district dock", 'Did you mean "docks"?'),
        ("map show Dowtown", 'Did you mean "Downtown"?'),
        ("map show nowhere.toml", "nowhere.toml: it cannot be read"),
        ("sim wild --option mission=heist", "must be one of rumble"),
    ],
)
def test_a_bad_call_says_what_is_wrong(turfwar, line, told):
    run = turfwar(line)
    assert (run.status, run.out) == (2, "")
    assert told in run.err


def test_show_draws_each_map_of_a_pasted_pack_and_keeps_rows_that_begin_with_water(turfwar, tmp_path):
    table = "[[maps]]\ngame = 'wild'\nname = '{}'\ngangs = 2\nfigures = 2\nplan = '''\n~~~~\n....'''\n"
    file = tmp_path / "pack.toml"
    file.write_text(f"~~~toml\n{table.format('Quay')}{table.format('Pier')}~~~\n")
    shown = turfwar("map show", file)
    assert (shown.status, shown.out.count(" 1 ~~~~\n"), "Pier" in shown.out) == (0, 2, True)
