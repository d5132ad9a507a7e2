"""The history and the replay viewer."""

from functools import cache
from pathlib import Path

from tests.rules.table.playing import asked, new_table, play_until
from tests.tui.driving import make_app, running
from turfwar_rules.bots import think
from turfwar_rules.core.game import Outcome
from turfwar_rules.table.audit import audit
from turfwar_rules.table.record import read_record
from turfwar_rules.table.table import Table
from turfwar_rules.wild.events import EventAdded
from turfwar_tui.play.summary import Summary


@cache
def finished():
    return play_until(new_table(options={"turns": 2})).record()


async def watch(user):
    user.app.call_later(user.app.replay, finished())
    await user.settle()
    return user.screen


async def test_history_lists_every_game_and_totals_the_record(tmp_path):
    app = make_app(tmp_path)
    for game, seats, loser in [
        ("mean", "human,hard", 1),
        ("wild", "human,hard", 0),
        ("streetwar", "easy,human", 0),
    ]:
        table = new_table(game, seats, options={"mission": "home"} if game == "mean" else {})
        app.profile.store.adopt(table)
        play_until(table, lambda table: table.seq > 12).seat(loser).concede()
    app.profile.store.adopt(play_until(new_table(), asked("events")))
    async with running(app) as user:
        await user.click("History")
        rows = [" ".join(line.split()) for line in (await user.lines())[2:6]]
        assert "unfinished Boot Party v Night Shift" in rows[0]
        assert rows[1].endswith("Streetwar won by concession You v easy bot")
        assert "conceded Boot Party v Night Shift" in rows[2]
        assert "Mean Get Home won by concession Dock Rats v Neon Saints" in rows[3]
        assert "with Boot Party v Vic (normal) with Night Shift" in await user.sees()
        await user.press("space")
        record = {line[:35].strip(): line[35:].split()[:3] for line in await user.lines()}
        assert record["Wild in the Streets"] == record["Boot Party"] == ["0", "0", "1"]
        assert record["hard bot"] == ["1", "0", "1"]
        assert record["easy bot"] == ["1", "0", "0"]
        await user.press("escape", "enter")
        assert user.screen.question == "events"


async def test_an_exported_record_is_the_game(tmp_path):
    app = make_app(tmp_path)
    app.profile.store.adopt(Table(finished(), 1))
    async with running(app) as user:
        await user.click("History")
        await user.press("e", "enter", "e")
    paths = sorted((tmp_path / "records").iterdir())
    assert [read_record(path) for path in paths] == [finished()] * 2


async def test_a_replay_steps_jumps_and_plays_itself(tmp_path):
    async with running(make_app(tmp_path)) as user:
        screen = await watch(user)
        await user.press(".", ".", ".", ",")
        assert screen.now.step == 2
        await user.press("]", "]")
        assert "Turn 2 of 2" in await user.sees()
        await user.press("[")
        assert "Turn 1 of 2" in await user.sees()
        await user.press("]", "]", ",", ",", "space")
        await user.until(lambda: screen.now.step == len(finished().entries) - 1 and not screen.playback.busy)
        await user.press("enter")
        assert isinstance(user.screen, Summary)


async def test_the_debrief_tells_each_fate_and_opens_the_replay_at_a_turning_point(tmp_path):
    table = new_table("mean", "normal,normal")
    while not isinstance(table.pending, Outcome):
        update = table.seat(table.pending.seat).update()
        table.submit(table.pending.seat, think("mean", "normal", update.view, table.seq), table.seq)
    async with running(make_app(tmp_path, table)) as user:
        await user.until(lambda: isinstance(user.screen, Summary))
        assert "rolls, par " in await user.sees()
        row = next(line for line in await user.lines() if line.lstrip().startswith("2 turn"))
        await user.press("2")
        assert "-".join(map(str, user.screen.now.standing.scores)) == row.split()[-1]
        assert user.screen.now.standing != table.seat(None).update(user.screen.now.step - 1).standing
        await user.press("q", "tab")
        text = await user.sees()
        assert all(figure.name in text for figure in table.timeline.state.figures)
        assert "took out" in text


async def test_a_replay_shows_a_secret_only_through_the_right_eyes(tmp_path):
    entry = next(entry for entry in finished().entries if isinstance(entry.events[0], EventAdded))
    async with running(make_app(tmp_path)) as user:
        await watch(user)
        await user.press(*["."] * entry.seq)
        shown = []
        for _ in ("spectator", "seat 0", "seat 1", "everything"):
            shown.append(entry.events[0].card[:8] in await user.sees())
            await user.press("tab")
        assert shown == [False, entry.seat == 0, entry.seat == 1, True]


async def test_playing_on_starts_a_saved_game_from_that_moment(tmp_path):
    async with running(make_app(tmp_path)) as user:
        replay = await watch(user)
        await user.press("]", "enter", "down", "enter")
        await user.turn()
        assert user.screen.viewer == 1
        table = user.app.profile.store.resume(1)
        assert [player.kind for player in table.header.players] == ["normal", "human"]
        assert table.record().entries[: replay.now.step + 1] == finished().entries[: replay.now.step + 1]
        assert audit(table.record(), "the new game").pending == table.pending


async def test_a_record_of_older_rules_can_be_played_on_under_todays(tmp_path):
    old = read_record(Path(__file__).parents[2] / "fixtures" / "v1" / "record-mean.jsonl")
    async with running(make_app(tmp_path)) as user:
        user.app.call_later(user.app.replay, old, 20)
        await user.settle()
        await user.press("enter", "enter")
        await user.turn()
        table = play_until(user.app.profile.store.resume(1), lambda table: table.seq > 30, "random")
        assert table.record().entries[-1].revision == table.game.revision > old.header.revision
        assert audit(table.record(), "the new game").pending == table.pending
