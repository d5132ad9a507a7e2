import shutil
from datetime import UTC, date, datetime
from pathlib import Path

from tests.rules.table.playing import play_one, play_until
from tests.tui.driving import make_app, running
from turfwar_rules.host.daily import daily_fight
from turfwar_rules.storage.progress import DAILY
from turfwar_tui.cli.daily import open_daily

MONDAY = date(2027, 3, 1)


def app_on(folder, day=MONDAY):
    app = make_app(folder)
    app.profile.store.clock = datetime(day.year, day.month, day.day, 12, tzinfo=UTC).timestamp
    return app


async def move_and_leave(user):
    await user.turn()
    table = user.screen.mode.hosted.table
    play_one(table)
    await user.settle()
    await user.press("q")
    await user.until(lambda: not user.app.host.live_tables)
    return table


async def test_one_attempt_counts_through_a_restart_and_the_next_is_practice(tmp_path):
    async with running(app_on(tmp_path)) as user:
        await user.click("Daily fight")
        await user.press("enter")
        await user.turn()
        assert "hint" not in [control.action for control in user.screen.controls()]
        first = await move_and_leave(user)
        assert "▸ Continue" in await user.sees()
    async with running(app_on(tmp_path)) as user:
        assert "under way" in await user.sees()
        await user.press("enter")
        table = user.screen.mode.hosted.table
        assert table.journal.id == first.journal.id
        await user.turn()
        play_one(table)
        await user.settle()
        table.concede(1)
        await user.until(lambda: type(user.screen).__name__ == "Summary")
        await user.press("r")
        await user.click("Copy the result")
        line = user.app.clipboard
        assert line.startswith("Turfwar daily 2027-03-01: beat ")
        assert line.endswith("Streak 1.")
        await user.click("Try again")
        await user.turn()
        practice = user.screen.mode.hosted.table
        assert (practice.seed, practice.header) == (first.seed, first.header)
        assert "hint" in [control.action for control in user.screen.controls()]
        practice.concede(0)
        await user.until(lambda: type(user.screen).__name__ == "Summary")
        await user.press("q")
        assert line in await user.sees()
    async with running(app_on(tmp_path, MONDAY.replace(day=2))) as user:
        assert "streak 1" in await user.sees()


async def test_packs_change_nothing(tmp_path):
    (tmp_path / "packs").mkdir()
    shutil.copy(Path(__file__).parents[2] / "fixtures" / "v2" / "pack.toml", tmp_path / "packs")
    async with running(app_on(tmp_path)) as user:
        assert not user.app.warnings
        for day in (MONDAY, MONDAY.replace(day=2)):
            user.app.act(lambda day=day: open_daily(user.app, day), user.screen)
            await user.settle()
            assert user.screen.mode.hosted.table.header == daily_fight(day).open("You").header


async def test_a_page_that_is_out_of_date_resumes_what_another_copy_began(tmp_path):
    async with running(app_on(tmp_path)) as user:
        await user.click("Daily fight")
        other = app_on(tmp_path).profile
        table = daily_fight(MONDAY).open("You")
        other.store.adopt(table)
        other.progress.begin(DAILY, str(MONDAY), table.journal.id, only_first_counts=True)
        play_until(table, lambda table: table.seq > 12, "random")
        other.store.close()
        await user.press("enter")
        assert user.screen.mode.hosted.id == table.journal.id
