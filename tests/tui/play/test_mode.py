"""Local play on the host."""

from tests.tui.driving import make_app, new_table, running
from turfwar_rules import bots
from turfwar_tui.play.screen import GameScreen
from turfwar_tui.screens.app import Route
from turfwar_tui.screens.dialogs import Dialog


async def test_a_bots_error_is_logged_with_its_traceback_and_the_app_goes_on(tmp_path, monkeypatch):
    def stumble(*given):
        raise RuntimeError("a bug")

    monkeypatch.setattr(bots, "think", stumble)
    async with running(make_app(tmp_path, new_table("streetwar", "easy,easy"))) as user:
        await user.until(lambda: isinstance(user.screen, Dialog))
        assert "A bot has failed" in await user.sees()
        assert "in stumble\n" in (tmp_path / "crash.log").read_text()
        await user.press("enter")
        assert isinstance(user.screen, GameScreen)


async def test_a_game_opens_over_the_builder_and_returns_there(tmp_path):
    async with running(make_app(tmp_path)) as user:
        app, table = user.app, new_table("streetwar")
        with app._context():
            app.open(Route.GANGS)
            builder = app.screen
            await user.settle()
            app.open(Route.SETTINGS)
            await user.settle()
            app.play(table)
        await user.settle()
        assert app.screen_stack[1:-1] == [builder]
        user.screen.mode.seat(0).concede()
        await user.until(lambda: not isinstance(user.screen, GameScreen))
        assert "q leave" in await user.sees()
        await user.press("q")
        await user.until(lambda: not app.host.live_tables)
        assert user.screen is builder
