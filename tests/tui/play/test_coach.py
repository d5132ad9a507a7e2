"""The coach's report, and a mistake on the board."""

import asyncio

from tests.rules.analysis.coach.lapses import missed_combo
from tests.rules.table.playing import asked, new_table, play_until
from tests.tui.driving import make_app, running
from turfwar_rules.analysis.coach.findings import Mistake, Play
from turfwar_rules.analysis.coach.hints import hint
from turfwar_rules.table.table import Table
from turfwar_tui.games.registry import screen_for
from turfwar_tui.play.coach.report import Report
from turfwar_tui.play.coach.second_look import SecondLook
from turfwar_tui.play.summary import Summary


async def test_history_leads_to_the_worst_choice_and_to_another_try(tmp_path):
    record, seq = missed_combo()
    app = make_app(tmp_path)
    app.profile.store.adopt(Table(record, 1))
    async with running(app) as user:
        await user.click("History")
        await user.press("c")
        report = user.screen
        await user.until(lambda: 0 in report.mistakes)
        worst = report.mistakes[0][0]
        assert f"cost {worst.loss:.0%}" in await user.sees()
        move = next(line for line in await user.lines() if "▸" in line)
        await user.press("left")
        assert move not in await user.lines()
        await user.press("1")
        assert "Better:" in await user.sees()
        assert (user.screen.viewer, user.screen.now.step) == (0, worst.step)
        await user.press("space")
        assert "Played:" in await user.sees()
        await user.press("escape")
        assert user.screen is report
        await user.press("enter")
        await user.settle()
        then = user.screen.view
        await user.press("enter")
        await user.settle()
        assert (user.screen.view, user.screen.question) == (then, "placing")
        assert user.screen.now.step < seq


async def test_the_debrief_opens_it_and_escape_cancels_it(tmp_path):
    table = play_until(new_table(), asked("attacking"))
    async with running(make_app(tmp_path, table)) as user:
        table.concede(0)
        await user.until(lambda: isinstance(user.screen, Summary))
        jobs = []

        async def never(work):
            jobs.append(asyncio.get_running_loop().create_future())
            await jobs[-1]

        user.app.offload = never
        await user.press("c")
        assert isinstance(user.screen, Report)
        assert "Going over the game" in await user.sees()
        assert "esc cancel" in await user.sees()
        await user.press("escape")
        await user.until(jobs[0].cancelled)
        assert (type(user.screen), len(jobs)) == (Summary, 1)


async def test_the_better_move_is_drawn_on_the_battlefield(tmp_path):
    table = play_until(new_table(), asked("moving"))
    view = table.seat(0).update().view
    cell, step = table.game.legal(view)[-1].cell, len(table.timeline.frames) - 1
    better = Play("Run", (cell,), view.scene.active.cell)
    mistake = Mistake(step, 0, 0.2, 0.01, Play("Stay"), better, "It is safer.", (), ())
    async with running(make_app(tmp_path)) as user:
        user.app.call_later(
            lambda: user.app.push_screen(screen_for(SecondLook(table.record(), [mistake], 0)))
        )
        assert "◎◎" in await user.sees()
        assert user.screen.cursor == better.target
        await user.press("space")
        assert "◎◎" not in await user.sees()


async def test_a_hint_says_how_the_game_would_stand(tmp_path):
    table = play_until(new_table(), asked("moving"))
    update = table.seat(0).update()
    chance = hint("wild", update.view, update.step).chance
    async with running(make_app(tmp_path, table), (120, 40)) as user:
        await user.press("i")
        await user.turn()
        assert f"You are then {chance:.0%} to win" in await user.sees()
