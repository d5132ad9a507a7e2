"""What the brush sends is played into a terminal emulator, and compared with what Textual would draw."""

import pyte
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.color import ColorSystem
from textual.drivers.headless_driver import HeadlessDriver

from tests.tui.driving import make_app, new_table, running
from turfwar_rules.core.text import printable
from turfwar_themes.palette import DEFAULT, built_in
from turfwar_tui.drawing.brush import Brush, ShownRow, strokes
from turfwar_tui.drawing.lines import Span
from turfwar_tui.drawing.look import Look

WIDTH = 12
LOOK = Look(built_in(DEFAULT), "night")
STYLES = ("", "bold", "bad", "reverse good", "underline on panel", "bold italic accent on panel", "strike")
rows = st.lists(st.builds(Span, st.text("ab 漢\x1b", max_size=4), st.sampled_from(STYLES)), max_size=6)


def seen(terminal):
    """Of a space, only its ground shows, unless it is reversed or has a line."""
    cells = (terminal.buffer[y][x] for y in range(terminal.lines) for x in range(terminal.columns))
    return [
        cell.bg if cell.data == " " and not (cell.reverse or cell.underscore or cell.strikethrough) else cell
        for cell in cells
    ]


def painted(*drawings, size=(WIDTH, 1)):
    terminal = pyte.Screen(*size)
    pyte.Stream(terminal).feed("\x1b[?7l" + "".join(drawings))
    return seen(terminal)


def by_rich(row):
    whole = [(0, WIDTH, " " * WIDTH, ""), *strokes(row, WIDTH)]
    return "".join(f"\x1b[1;{x + 1}H{LOOK.style(style).render(text)}" for x, _, text, style in whole if text)


def brushed(before, after, colours=ColorSystem.TRUECOLOR):
    changed = ShownRow(before, WIDTH).change_to(after)
    return Brush(LOOK, colours, no_colour=False).paint({0: changed}, 0, 0, "background") if changed else ""


@settings(max_examples=150, deadline=None)
@given(rows, rows)
def test_painting_the_difference_turns_any_row_into_any_other(before, after):
    assert painted(by_rich(before), brushed(before, after)) == painted(by_rich(after))


def test_every_character_is_given_its_true_width():
    characters = [chr(code) for code in range(0x3100)]
    widths = [strokes([Span(character)], WIDTH)[0][1] for character in characters]
    assert widths == [cell_len(printable(character)) for character in characters]


def test_a_row_remembers_each_change_for_the_next():
    row = ShownRow([Span("a"), Span("b")], WIDTH)
    assert row.change_to([Span("a"), Span("c")]) == [(1, 2, "c", "")]
    assert row.change_to([Span("a"), Span("b"), Span("d")]) == [(1, 2, "b", ""), (2, 3, "d", "")]
    assert row.change_to([Span("a")]) == [(1, 3, "  ", "")]


def test_only_what_changed_is_sent_and_a_colour_is_not_set_twice():
    before = [Span("one", "bad"), Span("same"), Span("two", "bad")]
    drawing = brushed(before, [Span("ONE", "bad"), Span("same"), Span("TWO", "bad")], ColorSystem.EIGHT_BIT)
    assert drawing.endswith("ONE\x1b[4CTWO\x1b[m")
    assert "38;5;" in drawing


def test_control_codes_in_a_span_never_reach_the_terminal():
    assert "\x1b]" not in brushed([], [Span("\x1b]0;title\a")])


@pytest.mark.parametrize(
    ("game", "size", "display"),
    [
        ("wild", (80, 24), {}),
        ("mean", (120, 40), {"ascii_only": True}),
        ("streetwar", (80, 24), {"no_colour": True}),
    ],
)
async def test_a_terminal_shows_what_the_screen_holds_after_each_key(
    game, size, display, tmp_path, monkeypatch
):
    terminal = pyte.Screen(*size)
    stream = pyte.Stream(terminal)
    stream.feed("\x1b[?7l")
    monkeypatch.setattr(HeadlessDriver, "write", lambda driver, drawing: stream.feed(drawing))
    monkeypatch.setattr(HeadlessDriver, "is_headless", False)
    app = make_app(tmp_path, new_table(game), **display)
    app.console._color_system = ColorSystem.TRUECOLOR
    async with running(app, size) as user:
        for key in ("enter", "right", "tab", "enter", "d", "down", "down", "enter"):
            await user.turn()
            await user.press(key)
        await user.turn()
        await user.settle()
        with app._context():
            whole = user.screen._compositor.render_full_update().render_segments(app.console)
        assert seen(terminal) == painted(whole, size=size)
