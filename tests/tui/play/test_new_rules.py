from pathlib import Path

from tests.tui.driving import make_app, running
from turfwar_rules.table.record import read_record


async def test_the_log_says_once_where_the_rules_changed(tmp_path):
    record = read_record(Path(__file__).parents[2] / "fixtures" / "v2" / "record-mean-resumed.jsonl")
    async with running(make_app(tmp_path)) as user:
        user.app.call_later(user.app.replay, record, 20)
        await user.settle()
        story = user.screen.story
        assert [str(story.whole(step)).count("newer revision of the rules") for step in (20, 80)] == [0, 1]
