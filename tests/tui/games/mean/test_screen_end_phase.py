from tests.rules.table.playing import asked, new_table, play_until
from tests.tui.driving import make_app, running
from turfwar_rules.mean import commands as do


async def test_ending_the_phase_asks_once_only_if_nobody_has_acted(tmp_path):
    table = play_until(new_table("mean"), asked("activating"))
    async with running(make_app(tmp_path, table)) as user:
        seq = table.seq
        await user.press("e")
        assert "Nobody has acted yet" in await user.sees()
        assert table.seq == seq
        await user.press("space")
        seq = table.seq
        await user.press("e")
        assert table.timeline.entries[seq].command == do.EndPhase()
