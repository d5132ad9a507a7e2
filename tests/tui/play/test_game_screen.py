"""What every game's screen gets from the shared one, tried on Wild in the Streets."""

import sqlite3
import threading
from contextlib import closing

from tests.rules.table.playing import asked, new_table, play_until
from tests.tui.driving import make_app, running
from turfwar_rules import bots
from turfwar_rules.analysis.coach.hints import hint
from turfwar_rules.core.game import Decision
from turfwar_tui.play.handover import Handover
from turfwar_tui.screens.home import Home


def at(question, **table):
    return play_until(new_table(**table), asked(question))


async def test_continue_comes_first_and_resumes_at_the_same_decision(tmp_path):
    table = at("windows", seed=2)
    async with running(make_app(tmp_path, table)) as user:
        before = await user.sees()
    async with running(make_app(tmp_path)) as user:
        assert "▸ Continue" in await user.sees()
        await user.press("enter")
        assert await user.sees() == before


async def test_a_move_that_cannot_be_saved_is_not_played_and_the_player_is_told(tmp_path):
    table = at("moving")
    async with running(make_app(tmp_path, table)) as user:
        with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as db:
            db.execute("CREATE TRIGGER t BEFORE INSERT ON entries BEGIN SELECT RAISE(FAIL, 'disk full'); END")
        seq = table.seq
        await user.press("space")
        assert "could not be saved" in await user.sees()
        assert table.seq == user.screen.now.seq == seq


async def test_a_second_copy_of_the_app_catches_up_instead_of_overwriting(tmp_path):
    table = at("activating")
    async with running(make_app(tmp_path, table)) as user:
        other = make_app(tmp_path).profile.store
        ahead = play_until(other.resume(1), asked("moving"))
        other.close()
        await user.press("enter")
        assert "moved on in another window" in await user.sees()
        await user.turn()
        assert (user.screen.question, table.record()) == ("moving", ahead.record())


async def test_a_store_that_cannot_be_opened_is_explained_at_home(tmp_path):
    tmp_path.joinpath("games.sqlite3").write_text("not a database" * 99)
    async with running(make_app(tmp_path)) as user:
        await user.press("down", "enter")
        assert "That cannot be done" in await user.sees()
        await user.press("enter")
        assert isinstance(user.screen, Home)


async def test_undo_takes_back_a_choice_and_explains_when_it_cannot(tmp_path):
    async with running(make_app(tmp_path, at("activating"))) as user:
        before = await user.sees()
        await user.press("enter")
        assert "u undo" in await user.sees()
        await user.press("u")
        assert await user.sees() == before
        await user.press("u")
        assert "(Rule: " in await user.sees()


async def test_the_screen_answers_keys_while_a_bot_thinks(tmp_path, monkeypatch):
    release, think = threading.Event(), bots.think
    monkeypatch.setattr(bots, "think", lambda *given: release.wait(60) and think(*given))
    table = play_until(new_table(), lambda table: table.pending.seat == 1)
    async with running(make_app(tmp_path, table)) as user:
        assert "Now playing: Vic, who is thinking..." in await user.sees()
        await user.press("?")
        assert "Help" in await user.sees()
        release.set()
        await user.press("escape")
        await user.turn()
        assert table.pending.seat == 0


async def test_a_key_that_skips_an_animation_answers_nothing(tmp_path):
    tmp_path.joinpath("settings.toml").write_text('pace = "slow"')
    table = play_until(new_table(), asked("moving", seat=1))
    async with running(make_app(tmp_path, table)) as user:
        await user.until(lambda: table.pending.seat == 0 and user.screen.playback.busy)
        seq = table.seq
        await user.press("enter")
        assert user.screen.now.seq == table.seq == seq


async def test_a_hint_is_explained_and_a_second_press_plays_it(tmp_path):
    table = at("moving")
    async with running(make_app(tmp_path, table)) as user:
        update = user.screen.now
        advice = hint("wild", update.view, update.step).advice
        await user.press("i")
        await user.turn()
        assert advice.reason in await user.sees()
        await user.press("i")
        assert table.timeline.entries[update.seq].command == advice.commands[0]


async def test_at_one_keyboard_a_secret_choice_waits_behind_a_handover(tmp_path):
    table = at("events", seats="human,human")
    async with running(make_app(tmp_path, table)) as user:
        assert isinstance(user.screen, Handover)
        await user.press("enter")
        card = user.screen.plan.commands[0].card
        await user.press("enter")
        assert table.pending == Decision(1, "events")
        text = await user.sees()
        assert "Pass the keyboard to Player 2" in text
        assert card not in text


async def test_conceding_asks_first_and_leads_to_the_summary_and_a_rematch(tmp_path):
    table = at("moving")
    async with running(make_app(tmp_path, table)) as user:
        await user.press("escape")
        await user.click("Concede")
        await user.press("enter")
        assert isinstance(table.pending, Decision)
        await user.press("escape")
        await user.click("Concede")
        await user.click("Yes, concede")
        assert "Vic won.  By concession." in await user.sees()
        await user.press("r")
        assert "Set-up" in await user.sees()
        assert len(user.app.profile.store.games()) == 2


async def test_help_opens_at_the_present_rule_and_searches_the_rest(tmp_path):
    async with running(make_app(tmp_path, at("moving"))) as user:
        await user.press("?")
        text = await user.sees()
        assert "▸ Moving" in text
        assert "printed" in text
        await user.press("/")
        await user.type("subwayx")
        await user.press("backspace")
        text = await user.sees()
        assert "Subways and buses" in text
        assert "Fighting" not in text
        await user.press("escape", "?")
        assert "Show danger" in await user.sees()


async def test_a_small_window_gets_a_notice_and_the_game_survives_it(tmp_path):
    table = at("moving")
    async with running(make_app(tmp_path, table)) as user:
        before, seq = await user.sees(), table.seq
        await user.pilot.resize_terminal(60, 15)
        assert "at least 80x24" in await user.sees()
        await user.press("space")
        await user.pilot.resize_terminal(80, 24)
        assert (await user.sees(), table.seq) == (before, seq)


async def test_at_one_keyboard_hints_need_agreement_and_do_not_outlast_the_handover(tmp_path):
    async with running(make_app(tmp_path, at("events", seats="human,human"))) as user:
        await user.press("enter", "i")
        assert "Hints are off" in await user.sees()
        await user.press("escape")
        await user.click("Allow hints")
        await user.press("i")
        await user.turn()
        hint = user.screen.notice[0].text
        assert hint in await user.sees()
        await user.click("add it")
        await user.click("I am Player 2")
        assert hint not in await user.sees()


async def test_ready_gangs_fit_any_points_limit_of_a_new_game(tmp_path):
    async with running(make_app(tmp_path)) as user:
        await user.click("New game")
        await user.press(*["down"] * 5, "left", "enter")
        await user.turn()
        setup = user.screen.scene.setup
        assert setup.points == 75
        assert all(60 < crew.points <= 75 for crew in setup.crews)


async def test_a_game_can_end_while_the_window_is_tiny(tmp_path):
    table = at("moving")
    async with running(make_app(tmp_path, table)) as user:
        await user.pilot.resize_terminal(20, 5)
        table.seat(1).concede()
        assert "80x24" in await user.sees()
        await user.pilot.resize_terminal(80, 24)
        assert "You win!" in await user.sees()
        await user.press("escape")
        assert "The game is over." in await user.sees()


async def test_a_hint_that_is_overtaken_by_the_move_is_dropped(tmp_path):
    table = at("moving")
    async with running(make_app(tmp_path, table)) as user:
        game = user.screen
        with user.app._context():
            game.press("i")
            table.seat(0).concede()
            game.play_on()
        await user.until(lambda: all(worker.is_finished for worker in game.workers))
        assert user.app.return_code is None
        assert "plays it" not in str(game.notice)
