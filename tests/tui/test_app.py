"""What the app does with input and with its window, whatever the screen."""

import asyncio

import pytest
from textual import events
from textual.geometry import Size

from tests.tui.driving import make_app, new_table, running
from turfwar_rules import catalog
from turfwar_rules.core.game import Outcome
from turfwar_tui.builder.trial import TrialScreen
from turfwar_tui.player.settings import FILE
from turfwar_tui.screens.app import Route
from turfwar_tui.screens.dialogs import AskText, confirm
from turfwar_tui.terminal.reader import InputReader
from turfwar_tui.widgets.panel import Panel


async def send(user, data):
    """Bytes as a terminal would send them."""
    reader = InputReader()
    for event in reader.feed(data, 0) + reader.expire(60):
        user.app.post_message(event)
    await user.press()
    await user.settle()


async def key_bar(user):
    return (await user.lines())[-1]


@pytest.mark.parametrize("then", [b"\r", b"\n", b"!\r"])
async def test_escape_cancels_whatever_arrives_with_it(tmp_path, then):
    done = []
    async with running(make_app(tmp_path)) as user:
        user.app.push_screen(confirm("Beneath", "Yes", lambda: None))
        user.app.push_screen(confirm("Delete it?", "Yes", lambda: done.append("deleted")))
        await send(user, b"j\x1b" + then)
        assert (done, len(user.app.screen_stack)) == ([], 1)


async def test_a_key_that_is_bound_with_alt_or_ctrl_z_is_still_that_key(tmp_path):
    (tmp_path / FILE).write_text('[keys]\ndown = ["alt+n", "ctrl+z"]\n')
    async with running(make_app(tmp_path)) as user:
        await send(user, b"\x1bn\x1a")
        assert user.screen.menu.index == 2


async def test_a_key_that_does_nothing_says_why_until_the_next(tmp_path):
    async with running(make_app(tmp_path)) as user:
        usual = await key_bar(user)
        for sent, words in (
            ("z", "z does nothing here."),
            ("о", "Switch to a Latin layout."),
            ("\x1a", "ctrl+z does nothing here."),
            ("Boss\tchain\nPunk\tclub\n", "Pasted text does nothing here."),
            ("\x1b[200~j\r\x1b[201~", "Pasted text does nothing here."),
        ):
            await send(user, sent.encode())
            assert words in await key_bar(user)
            assert (user.screen.menu.index, len(user.app.screen_stack)) == (0, 1)
            await user.press("J", "8")
            assert await key_bar(user) == usual
        await user.press("z")
        user.app.act(lambda: user.app.tell("A dialog", "over the page"), user.screen)
        assert await key_bar(user) == usual


@pytest.mark.parametrize(
    "sent", [b"Bowery Boys\r", b"\x1b[200~Bowery\x07 Boys\x1b[201~\r", b"Boys\x1bbBowery \r"]
)
async def test_a_line_that_arrives_at_once_is_typed_into_a_field_before_its_enter(tmp_path, sent):
    names = []
    async with running(make_app(tmp_path)) as user:
        user.app.push_screen(AskText("Name", names.append))
        await send(user, sent)
        assert names == ["Bowery Boys"]


async def test_the_cursor_rests_on_the_selection_of_a_menu_a_dialog_and_a_field(tmp_path):
    async with running(make_app(tmp_path)) as user:
        pointer = user.app.look.marks["pointer"]
        await user.press("down", "down")
        assert user.app.cursor_place() == await user.find(pointer)
        user.app.push_screen(confirm("Sure?", "Yes", print))
        await user.press("down")
        assert await user.find(f"{pointer} Yes") == user.app.cursor_place()
        user.app.push_screen(AskText("Name", print))
        await user.type("Zed")
        x, y = await user.find("Zed")
        # Textual rests it one column beyond the end of a line.
        assert user.app.cursor_place() == (x + len("Zed") + 1, y)


@pytest.mark.parametrize("game", ["wild", "mean"])
async def test_the_numpad_and_the_cursor_move_over_the_battlefield(tmp_path, game):
    async with running(make_app(tmp_path, new_table(game, "human,easy"))) as user:
        await user.turn()
        field = user.screen.field
        await user.press(*"8" * 60, *"4" * 60)
        for key, cell in zip("36297", [(1, 1), (2, 1), (2, 2), (3, 1), (2, 0)], strict=True):
            await user.press(key)
            await user.settle()
            assert field.grid.xy(field.cursor) == cell
            assert field.tap_at(*user.app.cursor_place() - field.content_region.offset) == field.cursor


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_the_cursor_rests_on_the_chosen_block_of_the_city(tmp_path, size):
    async with running(make_app(tmp_path, new_table("streetwar", "human,easy")), size) as user:
        await user.turn()
        await user.press("enter")
        await user.turn()
        city = user.screen.query_one("#city")
        for key in ("up", "left", "down"):
            await user.press(key)
            await user.settle()
            assert city.tap_at(*user.app.cursor_place() - city.content_region.offset) == user.screen.cursor


def a_trial(app):
    kit = catalog.load("wild").kit()
    screen = TrialScreen(kit.gangs[0], kit)
    screen.spawn = lambda work, group: None
    screen.outcomes[0].append(Outcome((0,), (1, 0), 3, ""))
    app.push_screen(screen)


def a_summary(app):
    table = new_table("wild", "human,easy")
    table.concede(0)
    app.play(table)


OPENINGS = {
    "trial": a_trial,
    "summary": a_summary,
    "settings": lambda app: app.open(Route.SETTINGS),
    "mean": lambda app: app.play(new_table("mean", "human,easy")),
    "streetwar": lambda app: app.play(new_table("streetwar", "human,easy")),
}


async def resize_under_a_held_key(user, size):
    user.app.post_message(events.Resize(size, size))
    async with asyncio.timeout(60):
        while user.screen.outer_size != size:
            await user.press("f9")
    await user.settle()


@pytest.mark.parametrize("covered", [False, True])
@pytest.mark.parametrize("opening", OPENINGS)
async def test_no_panel_draws_at_a_width_that_is_not_meant_for_the_window(tmp_path, opening, covered):
    def watched(panel, draw):
        def watching(width, height):
            widths.add((panel, width))
            return draw(width, height)

        return watching

    widths = set()
    async with running(make_app(tmp_path)) as user:
        OPENINGS[opening](user.app)
        await user.turn()
        await user.settle()
        page = user.screen
        panels = list(page.query(Panel))
        for panel in panels:
            panel._draw = watched(panel, panel._draw)
        await resize_under_a_held_key(user, Size(40, 24))
        assert "This window is 40x24." in await user.sees()
        widths.clear()
        if covered:
            user.app.open(Route.LESSONS)
            await user.settle()
        await resize_under_a_held_key(user, Size(130, 40))
        if covered:
            await user.press("escape", "f9", "f9")
        assert "This window" not in await user.sees()
        assert widths == {(panel, panel.size.width) for panel in panels if panel.size.width}


async def test_the_error_of_a_worker_is_logged_with_its_traceback(tmp_path):
    async def divide_by_nothing():
        return 1 / 0

    app = make_app(tmp_path)
    with pytest.raises(Exception, match="ZeroDivisionError"):  # noqa: PT012
        async with running(app) as user:
            user.screen.spawn(divide_by_nothing, "failing")
            await user.until(lambda: False)
    app.profile.store.close()
    assert "in divide_by_nothing\n    return 1 / 0" in (tmp_path / "crash.log").read_text()


async def test_a_page_is_current_under_a_dialog_but_not_under_another_page(tmp_path):
    async with running(make_app(tmp_path)) as user:
        home = user.screen
        user.app.tell("A dialog", "The home screen shows through it.")
        await user.settle()
        assert home.is_current
        await user.press("escape")
        await user.click("Settings")
        assert not home.is_current
