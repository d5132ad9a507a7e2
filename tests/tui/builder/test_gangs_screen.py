from concurrent.futures import ThreadPoolExecutor

from msgspec.structs import replace
from textual import events

from tests.rules.content.samples import MEAN, V1, WILD, put
from tests.tui.builder.building import OPEN_FIRST, builder_app, building, kept
from tests.tui.driving import make_app, running
from turfwar_rules import catalog
from turfwar_rules.bots.arena import setup_for
from turfwar_rules.bots.trial import matchup, play_trial
from turfwar_rules.content.library import Library
from turfwar_rules.mean.gang import Gang as MeanGang
from turfwar_rules.mean.gang import Member
from turfwar_tui.builder.editor import Editor
from turfwar_tui.builder.review import ReviewScreen

TEXT = (V1 / "gang-wild.txt").read_text(encoding="utf-8")


async def test_gangs_are_copied_renamed_deleted_and_brought_back(tmp_path):
    app = builder_app(tmp_path, MEAN)
    async with building(app) as user:
        await user.press("down", "down", "down", "c", "r")
        await user.type("pier rats")
        await user.press("enter")
        assert "You already have a gang named" in await user.sees()
        await user.type("Zed")
        await user.press("enter", "x")
        assert kept(app) == [MEAN]
        await user.press("u")
        assert kept(app) == [MEAN, replace(MEAN, name="Zed")]


async def test_a_ready_gang_becomes_yours_only_when_you_change_it(tmp_path):
    app = builder_app(tmp_path, files={"packs/bad.toml": "wild = 1"})
    async with building(app) as user:
        await user.click("1 problem in your files")
        assert "packs/bad.toml: wild: it must be a table" in await user.sees()
        await user.press("escape", "down", "enter", "escape")
        assert kept(app) == []
        await user.press("enter", "x", "escape")
        assert [gang.name for gang in kept(app)] == ["My Boot Party"]
        assert "My Boot Party" in await user.sees()


async def test_a_broken_pack_is_reported_when_the_app_opens(tmp_path):
    put(Library(tmp_path), "packs/bad.toml", "wild = 1")
    async with running(make_app(tmp_path)) as user:
        assert "packs/bad.toml: wild: it must be a table" in await user.sees()


async def test_a_pasted_list_is_shown_as_it_was_understood_before_it_is_kept(tmp_path):
    app = builder_app(tmp_path)
    async with building(app) as user:
        app.post_message(events.Paste("Crew\rRank\tWeapon\tQty\rBoss\tClub\t1\rPunk\tChain\t2\rany good?"))
        await user.until(lambda: isinstance(user.screen, ReviewScreen))
        shown = await user.sees()
        assert 'line 5: Skipped "any good?"' in shown
        assert shown.count("punk with chain") == 2
        await user.press("escape")
        assert kept(app) == []
        await user.press("tab", "enter")
        assert isinstance(user.screen, Editor)
        assert [member.weapon for member in kept(app)[0].figures] == ["club", "chain", "chain"]


async def test_a_faulty_paste_can_be_mended_in_place(tmp_path):
    app = builder_app(tmp_path)
    async with building(app) as user:
        app.post_message(events.Paste("Solo\x1b\nMean Streets\nAce: club"))
        await user.until(lambda: hasattr(user.screen, "field") and user.screen.field.text)
        assert 'line 3: "Ace: club" has no rank' in await user.sees()
        await user.type(", boss")
        await user.press("enter", "tab", "enter")
        assert kept(app) == [MeanGang(name="Solo", figures=(Member("Ace", "boss", "club"),))]


async def test_an_export_is_copied_or_saved_but_a_remote_player_is_offered_no_file(tmp_path):
    app = builder_app(tmp_path, WILD)
    async with building(app) as user:
        await user.press(*OPEN_FIRST, "e", "c")
        assert app.clipboard == TEXT
        await user.press("tab", "tab", "s")
        assert [path.name for path in (tmp_path / "exports").iterdir()] == ["cafe-crew.html"]
        app.profile.remote = True
        await user.press("tab", "s")
        assert len(list((tmp_path / "exports").iterdir())) == 1
        assert "ssh HOST gang export" in await user.sees()


class Counting(ThreadPoolExecutor):
    jobs = 0

    def submit(self, *job):
        self.jobs += 1
        return super().submit(*job)


async def test_a_list_is_tested_in_the_apps_executor_until_it_is_stopped(tmp_path):
    app = builder_app(tmp_path, replace(WILD, points=20, cards=("Don",), events=()))
    with Counting(1) as app.executor:
        async with building(app) as user:
            await user.press("down", "down", "down", "t")
            trial = user.screen
            await user.until(lambda: all(trial.outcomes))
            await user.press("space")
            jobs, played = app.executor.jobs, sum(map(len, trial.outcomes))
            shown = await user.sees()
            assert f"Stopped: {played} of 160 games" in shown
            assert "trimmed or filled to 20 points" in " ".join(shown.split())
            assert app.executor.jobs == jobs >= played
            await user.press("space", "escape")
            await user.until(lambda: not any(worker.node is trial for worker in app.workers))
            assert sum(map(len, trial.outcomes)) < 160


def test_a_trial_credits_the_list_from_either_seat_and_either_side():
    kit = catalog.load("mean").kit()
    series = matchup(replace(kit.gangs[0], points=200), kit.gangs[1], kit)
    lone = MeanGang(name="Lone", figures=(Member("Ace", "boss", "club"),))
    series = replace(series, gangs=(series.gangs[1], lone), levels=("normal", "normal"))
    assert [play_trial(series, number).winners for number in range(4)] == [(0,)] * 4
    assert {setup_for(series, number).shift for number in range(2)} == {0, 1}
