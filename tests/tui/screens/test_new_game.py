from tests.tui.driving import make_app, running
from turfwar_rules.bots.rivals.roster import rival


async def test_a_rival_is_picked_by_name_and_plays_at_the_level_that_is_set(tmp_path):
    async with running(make_app(tmp_path)) as user:
        await user.click("New game")
        user.screen.form.plan.choose_game("streetwar")
        user.screen.form.plan.choose_seats(3)
        user.screen.redraw()
        await user.click("drawn by lot")
        assert "Vic is reckless" in await user.sees()
        await user.press("left", "left")
        assert "The Duchess is a cool headhunter" in await user.sees()
        await user.press("enter")
        _, named, drawn = user.screen.mode.players
        assert named == rival("duchess").player("normal")
        assert rival(drawn.rival).level == "normal"
