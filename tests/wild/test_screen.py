"""Wild in the Streets, played by keys."""

from tests.tui.driving import make_app, running
from turfwar_rules.table.audit import audit
from turfwar_tui.screens.summary import Summary


async def test_a_whole_game_from_the_home_screen_by_keys(tmp_path):
    async with running(make_app(tmp_path)) as user:
        await user.press("enter")
        game = user.screen
        await user.turn()
        await user.press("a")
        while True:
            await user.turn()
            if isinstance(user.screen, Summary):
                break
            advancing = game.question == "moving" and not game.plan.attack
            await user.press(*(["tab", "enter"] if advancing else ["enter"]))
        text = await user.sees()
        assert "Best figure" in text
        assert "Rolls won" in text
        record = game.sitting.record()
        assert audit(record, "the game").pending == game.now.pending
        assert sum(game.now.pending.scores) > 0
