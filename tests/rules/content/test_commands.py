import io
import json
import sys

import pytest

from tests.rules.content.samples import V1
from turfwar_tui.cli import main


@pytest.fixture
def turfwar(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("TURFWAR_HOME", str(tmp_path))

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["turfwar", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run


def test_a_gang_is_imported_listed_and_exported(turfwar):
    assert turfwar("gang", "import", V1 / "gang-mean.toml")[0] == 0
    assert "legal    Pier Rats" in turfwar("gang", "list")[1]
    text = (V1 / "gang-mean.txt").read_text(encoding="utf-8")
    assert turfwar("gang", "export", "pier rats", "--format", "text") == (0, text, "")


def test_check_tells_legal_from_illegal_from_unreadable(turfwar):
    assert turfwar("gang", "check", V1 / "gang-wild.txt")[0] == 0
    status, out, _ = turfwar("gang", "check", "-", "--json", stdin="Solo\nwild, 19 points\nLeader: Don")
    report = json.loads(out)
    assert (status, report["legal"], report["points"]) == (1, False, 20)
    assert report["problems"][0]["message"] == "The gang costs 20 of 19 points: drop 1."
    status, out, err = turfwar("gang", "check", "-", "--json", stdin="name = 3")
    assert (status, out) == (2, "")
    assert "standard input: name: it must be text" in err
    assert "missing.toml: it cannot be read" in turfwar("gang", "check", "missing.toml")[2]


def test_notices_show_in_check_and_on_import(turfwar):
    text = "Solo\nLeader: Don\nwhat do you think?"
    notice = 'Skipped "what do you think?": it names no card.'
    status, out, _ = turfwar("gang", "check", "-", "--json", stdin=text)
    assert (status, json.loads(out)["notices"]) == (0, [{"line": 3, "message": notice}])
    for command in ("check", "import"):
        assert f"  ? line 3: {notice}\n" in turfwar("gang", command, "-", stdin=text)[1]
    assert notice in turfwar("gang", "export", "-", stdin=text)[2]


def test_export_names_the_nearest_gang_and_format(turfwar):
    assert 'Did you mean "Dock Rats"?' in turfwar("gang", "export", "Dock Rat")[2]
    assert 'Did you mean "html"?' in turfwar("gang", "export", "Dock Rats", "--format", "htm")[2]


def test_a_new_pack_checks_and_its_cards_are_in_use(turfwar, tmp_path):
    assert turfwar("pack", "new")[1].strip() == str(tmp_path / "packs" / "my-pack.toml")
    status, out, _ = turfwar("pack", "check")
    assert status == 0
    assert "3 cards added (Ace Face" in out
    (tmp_path / "packs" / "bad.toml").write_text("wild = 3")
    assert turfwar("pack", "check", tmp_path / "packs" / "bad.toml")[0] == 2
    status, out, err = turfwar("cards", "wild", "--json")
    assert (status, err) == (0, "turfwar: packs/bad.toml: wild: it must be a table\n")
    assert "Ace Face" in [card["name"] for card in json.loads(out)]
