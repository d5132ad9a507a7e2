"""Drawn from the stored seasons, so that tuning the rules changes few of the pictures."""

import shutil
from pathlib import Path

import pytest

from tests.tui.campaign.campaigning import app_at
from tests.tui.driving import User, make_app

STORED = Path(__file__).parents[2] / "fixtures" / "v2" / "campaigns.sqlite3"


def looking(keys, shown):
    async def open_it(pilot):
        user = User(pilot)
        pilot.app.open_campaign(1)
        await user.press(*keys)
        assert shown in await user.sees()

    return open_it


@pytest.mark.parametrize(
    ("size", "keys", "shown"),
    [
        ((80, 24), ("g",), "Your gang"),
        ((80, 24), ("n",), "After night"),
        ((120, 40), (), "win, with 16 rep"),
    ],
    ids=["gang", "paper", "ending"],
)
def test_a_finished_season_looks_right(snap_compare, tmp_path, size, keys, shown):
    shutil.copy(STORED, tmp_path / "games.sqlite3")
    assert snap_compare(make_app(tmp_path), terminal_size=size, run_before=looking(keys, shown))


def test_the_first_order_looks_right(snap_compare, tmp_path):
    app = app_at(tmp_path, 1, "dusk")
    assert snap_compare(app, terminal_size=(80, 24), run_before=looking((), "Most rep wins"))
