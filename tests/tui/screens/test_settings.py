import pytest

from tests.rules.table.playing import asked, new_table, play_until
from tests.tui.driving import make_app, running
from turfwar_rules.core.errors import BadRequest
from turfwar_tui.player.keymap import ACTIONS, Action, Control, Keymap
from turfwar_tui.player.settings import load_settings


def test_no_two_actions_share_a_key_where_both_apply():
    assert Keymap({name: action.keys for name, action in ACTIONS.items()}).keys == Keymap().keys


def test_every_default_key_gets_through_any_terminal():
    assert not [action for action in ACTIONS.values() if action.keys[0].startswith(("ctrl", "alt"))]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"undo": "z", "hint": "z"}, '"z" is already the key for: Hint'),
        ({"undo": "enter"}, '"enter" is already the key for: Confirm'),
        ({"undoo": "z"}, 'Did you mean "undo"'),
        ({"undo": "entr"}, 'There is no key "entr"'),
        ({"undo": "banana+z"}, "There is no key"),
        ({"confirm": "ctrl+c"}, "always quits"),
        ({"undo": []}, "needs a key"),
    ],
)
def test_a_bad_binding_is_named(keys, message):
    with pytest.raises(BadRequest, match=message):
        Keymap(keys)


def test_a_new_actions_default_yields_to_a_key_that_the_player_already_has(monkeypatch):
    monkeypatch.setitem(ACTIONS, "taunt", Action(("f5",), "Taunt", "game"))
    monkeypatch.setitem(ACTIONS, "shout", Action(("f6", "f7"), "Shout", "game"))
    keymap = Keymap({"undo": "f5", "hint": "f6", "rename": "f7"})
    controls = [Control(action, "", print) for action in ("taunt", "shout", "undo", "hint")]
    assert [keymap.find(key, controls).action for key in ("f5", "f6", "f7")] == ["undo", "hint", "shout"]
    assert (keymap.label("taunt"), keymap.label("shout")) == ("(no key)", "f7")


async def test_an_action_that_has_yielded_its_key_says_so_and_can_be_given_another(tmp_path):
    (tmp_path / "settings.toml").write_text('[keys]\nundo = "space"\n')
    async with running(make_app(tmp_path)) as user:
        assert not user.app.warnings
        await user.click("Settings")
        await user.click("(no key)")
        await user.press("Z")
    assert load_settings(tmp_path).keys == {"undo": "space", "pass": ("Z",)}


async def test_a_theme_applies_at_once_and_is_saved(tmp_path):
    async with running(make_app(tmp_path)) as user:
        await user.click("Settings")
        await user.press("right")
        await user.settle()
        assert user.screen.styles.background.hex.lower() == user.app.look.colour("background") == "#faf6ee"
    assert load_settings(tmp_path).theme == "daylight"


async def test_a_rebound_key_works_and_shows_in_the_footer_and_the_help(tmp_path):
    async with running(make_app(tmp_path, play_until(new_table(), asked("moving")))) as user:
        game = user.screen
        await user.press("escape")
        await user.click("Settings")
        await user.click("Stay, pass or end")
        await user.press("u")
        assert "already the key for: Undo" in await user.sees()
        await user.press("Z", "escape")
        assert "Z stay" in await user.sees()
        await user.press("?", "?")
        assert any(line.split()[-2:] == ["Z", "Stay"] for line in await user.lines())
        seq = game.now.seq
        await user.press("escape", "space")
        assert game.now.seq == seq
        await user.press("Z")
        assert game.now.seq > seq


async def test_broken_settings_are_reported_and_kept(tmp_path):
    typed = 'theme = "contrast"\npace = "warp"\n'
    tmp_path.joinpath("settings.toml").write_text(typed)
    async with running(make_app(tmp_path)) as user:
        assert "settings.toml: pace: " in await user.sees()
        await user.press("enter")
        await user.click("Settings")
        await user.press("right")
    assert tmp_path.joinpath("settings.toml.bak").read_text() == typed


async def test_own_themes_load_and_a_bad_one_is_reported_and_skipped(tmp_path):
    themes = tmp_path / "themes"
    themes.mkdir()
    themes.joinpath("Mine.toml").write_text('title = "[/b]Mine"\n[colours]\naccent = "#F80"')
    themes.joinpath("bad.toml").write_text('[colours]\naccent = "pinkish"')
    async with running(make_app(tmp_path, theme="mine")) as user:
        assert "themes/bad.toml: colours, accent: " in await user.sees()
        assert user.app.look.colour("accent") == "#ff8800"
        assert list(user.app.palettes) == ["mine"]
