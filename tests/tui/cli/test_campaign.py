from contextlib import closing

import pytest

from tests.rules.campaign.seasons import finished, season
from turfwar_rules.storage import seasons
from turfwar_tui.player.profile import Profile


@pytest.fixture
def store(tmp_path):
    with closing(Profile.local(tmp_path / "home").store) as store:
        yield store


@pytest.fixture
def opened(monkeypatch, store, tmp_path):
    """The campaigns that the app has been asked to open."""
    numbers = []

    class App:
        profile = Profile.local(tmp_path / "home")
        open_campaign = numbers.append

    monkeypatch.setattr("turfwar_tui.cli.launch.launch", lambda opening, **display: opening(App))
    yield numbers
    App.profile.store.close()


def test_sim_gives_the_same_seasons_whatever_their_number_and_the_jobs(turfwar):
    line = "campaign sim mean --seats normal,easy --nights 2 --seed 3 --json --games"
    (one,), two = turfwar(line, 1).json["results"], turfwar(line, 2, "--jobs", 2).json["results"]
    assert one == two[0] != two[1]
    assert list(one) == ["winners", "scores", "scores_by_night", "fights", "injuries", "advances"]
    assert (len(one["scores_by_night"]), one["scores_by_night"][-1]) == (2, one["scores"])


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("sim streetwar", "played without campaigns"),
        ("sim mean --seats normal", "2 to 6 gangs, not 1"),
        ("sim mean --seats human,normal", '"human" is none of'),
        ("sim mean --nights 99", "2 to 12 nights"),
        ("new chess", 'There is no game "chess"'),
        ("new wild --seats easy,easy", "none is human"),
        ("new wild --gang Nobody", 'There is no gang named "Nobody"'),
        ("new wild", "needs a terminal"),
        ("play", "no campaign under way"),
        ("play 7", "You have no campaign 7."),
    ],
)
def test_a_bad_request_is_explained_and_saves_nothing(turfwar, line, saying):
    run = turfwar(f"campaign {line}")
    assert (run.status, run.out) == (2, "")
    assert saying in run.err
    assert turfwar("campaign list --json").json == []


def test_new_saves_and_opens_a_campaign_and_play_opens_the_latest_that_is_under_way(turfwar, opened, store):
    assert turfwar("campaign new wild --nights 4 --seats easy,human --gang", "night shift").status == 0
    seasons.adopt(store, finished(nights=2), "local")
    for line in ("campaign play", "campaign play 2"):
        turfwar(line)
    assert opened == [1, 1, 2]
    over, fresh = turfwar("campaign list --json").json
    assert (over["phase"], fresh["nights"], fresh["kinds"]) == ("over", 4, ["easy", "human"])
    assert "   1  wild  1 of 4    Night Shift 0, " in turfwar("campaign list").out


def test_list_reports_a_damaged_campaign_beside_the_others(turfwar, store):
    for _ in range(2):
        seasons.adopt(store, season(), "local")
    with store.transaction(write=True) as db:
        db.execute("UPDATE seasons SET standing = '', header = '' WHERE id = 1")
    run = turfwar("campaign list --json")
    assert [each["id"] for each in run.json] == [2]
    assert "campaign 1: standing: it is not JSON" in run.err
    assert "campaign 1: header: it is not JSON" in turfwar("campaign play 1").err
