import subprocess
import sys

from tests.tui.driving import make_app, running
from turfwar_rules.bots.rivals.roster import rival
from turfwar_rules.storage.progress import LADDER
from turfwar_tui.player.settings import FILE


def row(text, name):
    return next(line[:41] for line in text.split("\n") if f" {name}  " in line[:41])


async def fight_at_streetwar(user):
    await user.click("Ladder")
    await user.press("left", "enter")
    await user.turn()


async def end(user, loser):
    user.screen.mode.hosted.table.concede(loser)
    await user.until(lambda: type(user.screen).__name__ == "Summary")
    await user.settle()


async def test_a_win_climbs_a_rung_which_is_still_there_tomorrow(tmp_path):
    async with running(make_app(tmp_path)) as user:
        await fight_at_streetwar(user)
        await end(user, 1)
        assert "r the ladder" in await user.sees()
        await user.press("r")
        text = await user.sees()
        assert ("beaten" in row(text, "Vic"), "▸" in row(text, "Pip")) == (True, True)
        await user.press("up", "enter")
        assert "Beat Pip first." in await user.sees()
    async with running(make_app(tmp_path)) as user:
        await user.click("1 beaten")
        text = await user.sees()
        assert "Experience: Streetwar" in text
        assert "next" in row(text, "Pip")


async def test_winning_on_from_the_replay_of_a_loss_climbs_nothing(tmp_path):
    async with running(make_app(tmp_path)) as user:
        await fight_at_streetwar(user)
        await end(user, 0)
        await user.press("w")
        await user.settle()
        user.screen.mode.play_on(user.screen, 0)
        await user.settle()
        assert user.screen.mode.players[1] == rival("vic").player()
        await end(user, 1)
        await user.press("q")
        assert "0 of 12 beaten" in await user.sees()


async def test_a_fight_that_was_left_is_resumed_and_a_damaged_one_bars_nothing(tmp_path):
    async with running(make_app(tmp_path)) as user:
        await fight_at_streetwar(user)
        game = user.screen.mode.hosted.id
        await user.press("enter", "q")
        assert "under way" in row(await user.sees(), "Vic")
        await user.press("enter")
        assert user.screen.mode.hosted.id == game
        await user.settle()
        await user.press("q")
        await user.until(lambda: not user.app.host.live_tables)
        with user.app.profile.store.transaction(write=True) as db:
            db.execute("UPDATE entries SET entry = '{'")
        await user.press("enter")
        assert f"saved game {game}" in await user.sees()
        await user.press("down", "enter")
        assert user.screen.mode.hosted.id != game


async def test_the_cursor_stays_on_its_rung_when_the_ladder_stretches(tmp_path):
    async with running(make_app(tmp_path)) as user:
        await user.click("Ladder")
        await user.press("up", "up")
        await user.pilot.resize_terminal(120, 40)
        text = await user.sees()
        assert "▸" in row(text, "Sal")
        assert "Boot Party  " in text.partition("Events:")[2]


async def test_the_chosen_gang_is_fielded_and_remembered(tmp_path):
    async with running(make_app(tmp_path)) as user:
        await user.click("Ladder")
        await user.click("Your gang")
        await user.click("next")
        assert user.screen.side_names(0)[0] == "Night Shift"
        assert user.app.profile.progress.marks(LADDER, str) == {"wild": "Night Shift"}
        await user.press("q", "q")
        await user.click("Ladder")
        assert "Night Shift" in await user.sees()


async def test_a_rival_greets_the_player_unless_talk_is_off(tmp_path):
    for talk in ("true", "false"):
        (tmp_path / FILE).write_text(f'pace = "instant"\ntalk = {talk}\n')
        async with running(make_app(tmp_path)) as user:
            await fight_at_streetwar(user)
            await user.press("g")
            assert ('Vic: "' in await user.sees()) == (talk == "true")


async def test_left_and_right_cross_the_columns_of_the_home_screen(tmp_path):
    async with running(make_app(tmp_path)) as user:
        await user.press("down", "right", "right", "down")
        assert "▸ History" in await user.sees()
        x, y = await user.find("▸ History")
        assert tuple(user.screen.selection_place()) == (x, y)


def test_the_home_screen_waits_for_no_game_and_no_bot():
    script = "import sys, turfwar_tui.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = tuple(
        f"turfwar_rules.{name}" for name in ("wild", "mean", "streetwar", "bots", "host", "content")
    )
    assert [name for name in loaded if name.startswith(heavy)] == []
