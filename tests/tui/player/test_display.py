import pytest
from rich.color import ColorSystem

from turfwar_tui.player.display import Display


@pytest.mark.parametrize(
    ("term", "environment", "colours"),
    [
        ("alacritty", {}, ColorSystem.TRUECOLOR),
        ("foot", {}, ColorSystem.TRUECOLOR),
        ("linux", {"COLORTERM": "truecolor"}, ColorSystem.TRUECOLOR),
        ("xterm", {}, ColorSystem.EIGHT_BIT),
        ("tmux-256color", {}, ColorSystem.EIGHT_BIT),
        ("xterm-16color", {}, ColorSystem.STANDARD),
        ("linux", {}, ColorSystem.STANDARD),
    ],
)
def test_colours_follow_the_name_of_the_terminal(term, environment, colours):
    assert Display().on(term, environment).colours == colours


@pytest.mark.parametrize(
    ("environment", "ascii_only"),
    [
        ({}, False),
        ({"LANG": "C"}, False),
        ({"LANG": "de_DE.ISO-8859-1"}, True),
        ({"LANG": "de_DE@euro"}, True),
        ({"LANG": "de_DE.ISO-8859-1", "LC_CTYPE": "UTF-8"}, False),
        ({"LANG": "en_GB.utf8", "LC_ALL": "ru_RU.KOI8-R"}, True),
    ],
)
def test_glyphs_follow_the_locale(environment, ascii_only):
    assert Display().on("xterm", environment).ascii_only == ascii_only
