"""The examples in the manual run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from turfwar_rules import api
from turfwar_rules.host.limits import Limits
from turfwar_tui.drawing.look import own_palettes
from turfwar_tui.player.keymap import Keymap
from turfwar_tui.player.settings import load_settings

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def test_the_example_bot_runs_and_beats_random(capsys):
    scope = {}
    exec(examples("library.md", "python")[0], scope)
    assert scope["rate"].share > 0.5
    assert capsys.readouterr().out.startswith("greedy wins")


def test_the_example_with_its_own_gang_runs_and_scores():
    scope = {}
    exec(examples("library.md", "python")[1], scope)
    assert scope["outcome"].scores[0] > 0


def test_every_public_name_is_described():
    page = (ROOT / "docs" / "library.md").read_text("utf-8")
    assert [name for name in api.__all__ if f"`{name}" not in page] == []


def test_the_example_settings_and_theme_load(tmp_path):
    settings, theme = examples("playing.md", "toml")
    (tmp_path / "settings.toml").write_text(settings)
    (tmp_path / "themes").mkdir()
    (tmp_path / "themes" / "amber.toml").write_text(theme)
    assert Keymap(load_settings(tmp_path).keys).keys["undo"] == ("z", "backspace")
    assert own_palettes(tmp_path)[0]["amber"].colours["accent"] == "#ffb000"


def test_every_limit_is_stated_with_its_default():
    page = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    stated = {name: int(value) for name, value in re.findall(r"^\| `(\w+)` \| (\d+) \|", page, re.MULTILINE)}
    assert stated == {name: getattr(Limits(), name) for name in Limits.__struct_fields__}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
