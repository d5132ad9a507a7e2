"""What reaches each visitor's terminal."""

import re

import pytest
from rich.color import ColorSystem

from tests.tui.ssh.visiting import until
from turfwar_tui.player.display import Display
from turfwar_tui.ssh.terminal import Terminal


async def test_each_connection_has_its_own_colours_theme_and_size(serve):
    door = await serve(columns=100)
    door.key("cy")
    (door.home("cy") / "settings.toml").write_text('theme = "daylight"')
    ana = await door.visit("ana")
    bo = await door.visit("bo", "at most 100 columns", env={"COLORTERM": "truecolor"}, size=(65_000, 30))
    cy = await door.visit("cy", term="xterm-kitty", size=(0, 0))
    dee = await door.visit("dee", term="vt100")
    depths = [set(re.findall(r"[34]8;([25]);", screen.output)) for screen in (ana, bo, cy, dee)]
    assert depths == [{"5"}, {"2"}, {"2"}, set()]
    assert dee.output.isascii()
    assert ("48;2;26;24;48" in bo.output, "48;2;26;24;48" in cy.output) == (True, False)
    assert [len(screen.text.split("\n")[0]) for screen in (ana, bo, cy)] == [80, 100, 80]
    ana.channel.change_terminal_size(60, 20)
    await ana.sees("This window is 60x20.")


@pytest.mark.parametrize("game", ["Wild in the Streets", "Mean Streets", "Experience: Streetwar"])
async def test_what_is_painted_directly_is_what_textual_would_compose(door, game):
    ana = await door.visit("ana", size=(100, 30))
    await ana.choose(game)
    await ana.sees("? help")
    app = door.app("ana")
    await until(lambda: app.screen.question)
    ana.press("left", "up", "\t", "right", "\t", "v", "down", "T", "g")
    await ana.sees("The whole log")
    ana.press("enter", "left", "\t", "2", "up")

    def composed():
        with app._context():
            return "\n".join(strip.text for strip in app.screen._compositor.render_strips())

    await ana.loses("The whole log")
    await until(lambda: ana.text == composed(), lambda: f"{ana.text}\n{composed()}")
    paints = []
    for key in ("right", "left") * 3:
        sent = len(ana.output)
        ana.press(key)
        await until(lambda sent=sent: len(ana.output) > sent and ana.text == composed())
        paints.append(ana.output[sent:])
    # Textual ends its rows with a line feed.
    assert any("\n" not in paint for paint in paints)
    x, y = app.cursor_place()
    assert paints[-1].endswith(f"\x1b[{y + 1};{x + 1}H")


def test_only_colours_are_reduced():
    terminal = Terminal.of("xterm", {}, Display())
    assert terminal.display.colours == ColorSystem.EIGHT_BIT
    assert (
        terminal.encode("\x1b[1;38;2;255;95;175;48;2;28;28;28m8;2;1;1;1")
        == b"\x1b[1;38;5;205;48;5;234m8;2;1;1;1"
    )
