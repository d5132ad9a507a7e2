"""From the home screen to the end of a season, and the ways back into one."""

import pytest

from tests.rules.campaign.seasons import play_until, season
from tests.tui.campaign.campaigning import DUEL, app_at, app_with, opened, scene_of
from tests.tui.driving import make_app, running
from turfwar_rules.campaign.fights import Order
from turfwar_rules.host.live_season import LiveSeason
from turfwar_rules.storage import seasons
from turfwar_rules.storage.season_summaries import survey_seasons
from turfwar_tui.campaign.season import SeasonPage
from turfwar_tui.play.screen import GameScreen


@pytest.fixture(autouse=True)
def _one_city(monkeypatch):
    monkeypatch.setattr("turfwar_tui.campaign.new_campaign.secrets.randbelow", lambda limit: 7)


async def hand_over_everything(user):
    while (scene := scene_of(user)).phase == "fights":
        if scene.waiting:
            await user.press("enter" if "enter sit down" in await user.sees() else "b")
        else:
            await user.until(lambda: scene_of(user).phase != "fights")


async def test_a_new_campaign_teaches_itself_and_reaches_a_fight_in_four_keys(tmp_path):
    async with running(make_app(tmp_path)) as user:
        await user.press("c", "enter")
        assert "Most rep wins." in await user.sees()
        await user.press("enter")
        assert "hand any to a bot" in await user.sees()
        await user.press("enter")
        assert isinstance(user.screen, GameScreen)


async def test_a_short_season_by_keys_ends_and_is_kept(tmp_path):
    async with running(make_app(tmp_path)) as user:
        await user.press(
            "c", "down", "down", "right", "down", "left", "left", "down", "down", "left", "enter"
        )
        setup = scene_of(user).setup
        assert (setup.nights, [boss.kind for boss in setup.bosses]) == (4, list(DUEL))
        for night in range(1, 5):
            while "enter advance" in await user.sees():
                await user.press("enter", "enter")
            await user.press(*["escape"] * (night > 1), "enter")
            await hand_over_everything(user)
            assert f"After night {night}" in await user.sees()
            await user.press("1")
            assert "Replay" in await user.sees()
            await user.press("q", "enter")
        scene = scene_of(user)
        assert scene.outcome
        assert f"with {max(scene.outcome.scores)} rep after 4 nights" in await user.sees()
        await user.press("e", "enter")
        assert scene.gangs[0].name in (tmp_path / "chronicles" / "season-1.html").read_text()
        await user.press("enter", "enter")
        assert scene.gangs[0].fighters[0].name in await user.sees()
        await user.press("q")
        assert "Continue" not in await user.sees()
        await user.press("c")
        assert "Finished seasons" in await user.sees()


async def test_continue_returns_into_a_fight_whose_end_leads_to_the_paper(tmp_path):
    async with opened(app_with(tmp_path, season(kinds=("human", "human")))) as user:
        await user.press("enter", "enter", "enter", "w", "enter")
        await user.turn()
        await user.press("enter")
        await user.turn()
        seq = user.screen.now.seq
    async with running(make_app(tmp_path)) as user:
        assert (await user.sees()).count("Continue") == 1
        await user.press("enter")
        await user.turn()
        assert user.screen.now.seq == seq
        user.screen.attempt(user.screen.mode.seat(0).concede)
        shown = await user.sees()
        assert "enter the campaign" in shown
        assert "rematch" not in shown
        await user.press("r")
        assert "Game over" in await user.sees()
        await user.press("enter")
        assert "gave it up and ran" in (shown := await user.sees()) or "did not stay" in shown
        assert len(user.app.screen_stack) == 2


async def test_a_fight_can_be_left_to_a_bot_and_watched_from_its_start(tmp_path):
    async with opened(app_with(tmp_path, season(kinds=("human", "human")))) as user:
        await user.press("enter", "enter", "enter", "w", "w")
        await user.until(lambda: isinstance(user.screen, GameScreen) and user.screen.now.step > 1)
        assert "Ringside" in await user.sees()
        await user.press("enter")
        assert "After night 1" in await user.sees()
        assert scene_of(user).tonight.fights[0].sides[0].handed_over


async def test_the_rules_on_the_home_screen_include_the_campaigns(tmp_path):
    async with running(make_app(tmp_path)) as user:
        await user.press("?", "left")
        assert "Sit-downs" in await user.sees()


async def test_humans_give_their_orders_behind_a_handover(tmp_path):
    async with opened(app_with(tmp_path, season(kinds=("human", "human")))) as user:
        assert "Pass the keyboard to Player 1" in await user.sees()
        await user.press("enter", "w")
        shown = await user.sees()
        assert "Pass the keyboard to Player 2" in shown
        assert "Lie low" not in shown
        await user.press("g", "w")
        assert scene_of(user).waiting == (1,)
        await user.press("enter", "w")
        assert "After night 1" in await user.sees()


async def test_a_move_in_another_window_is_shown_and_not_doubled(tmp_path):
    async with opened(app_with(tmp_path, season(kinds=("human", "human")))) as user:
        other = LiveSeason.resume(user.app.host, 1, user.app.profile.owner)
        other.submit(0, Order("lie-low"))
        await user.press("enter", "enter")
        assert "Pass the keyboard to Player 2" in await user.sees()
        assert user.screen.live.view(0).order == Order("lie-low")


async def test_a_key_that_was_meant_for_the_night_before_does_nothing(tmp_path):
    async with opened(app_at(tmp_path, 1, "fights", kinds=DUEL)) as user:
        play_until(user.screen.live._season, 2, "dusk")
        await user.press("escape")
        assert "Night 2 of 8  Dusk" in await user.sees()


async def test_campaigns_are_listed_opened_and_deleted_beside_a_damaged_one(tmp_path):
    app = app_at(tmp_path, 2, "dusk", kinds=DUEL)
    store = app.profile.store
    for game in ("wild", "mean"):
        seasons.adopt(store, season(game, DUEL), app.profile.owner)
    with store.transaction(write=True) as db:
        db.execute("UPDATE seasons SET standing = 'x' WHERE id = 3")
    async with running(app) as user:
        await user.press("c")
        assert "campaign 3" in await user.sees()
        await user.press("x", "down", "enter")
        assert [saved.id for saved in survey_seasons(store).seasons] == [1]
        await user.click("Damaged")
        await user.press("escape", "x", "down", "enter")
        assert survey_seasons(store).damaged == {}
        await user.click("night 2 of 8")
        assert isinstance(user.screen, SeasonPage)
        assert "Night 2 of 8" in await user.sees()
