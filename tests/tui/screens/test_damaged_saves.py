import sqlite3
from contextlib import closing

from tests.rules.table.playing import new_table, play_until
from tests.tui.driving import make_app, running
from turfwar_rules.storage.games import Store


def save(folder, game, moves):
    with closing(Store(folder / "games.sqlite3")) as store:
        store.adopt(play_until(new_table(game), lambda table: table.seq > moves))


async def test_continue_skips_a_damaged_game_and_one_with_no_move(tmp_path):
    for game, moves in (("streetwar", 3), ("wild", 20), ("mean", 0)):
        save(tmp_path, game, moves)
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as db, db:
        db.execute("UPDATE games SET seed = '[b]anana' WHERE id = 2")
    async with running(make_app(tmp_path)) as user:
        assert "skipped (saved game 2: seed: it is not a whole number)" in await user.sees()
        await user.click("Continue")
        assert user.screen.mode.game.id == "streetwar"


async def test_a_corrupt_database_is_set_aside_only_when_the_player_agrees(tmp_path):
    path, data = tmp_path / "games.sqlite3", b"a shopping list" * 100
    path.write_bytes(data)
    async with running(make_app(tmp_path)) as user:
        for key in ("enter", "enter"):
            await user.press(key)
            await user.settle()
        assert path.read_bytes() == data
        await user.click("Saved games")
        await user.click("Set them aside")
        assert "The damaged file is now" in await user.sees()
        await user.press("enter")
        assert "damaged" not in await user.sees()
        await user.click("Experience: Streetwar")
        assert [game.game for game in user.app.profile.store.games()] == ["streetwar"]
    assert (tmp_path / "games.sqlite3.damaged-1").read_bytes() == data
