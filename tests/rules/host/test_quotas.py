"""Whatever a member can store has a limit, which refuses more and takes nothing away."""

import pytest

from tests.rules.host.leagues.playing import concede, open_league, owner
from tests.rules.host.test_accounts import accounts_of, key, solo_attempt
from tests.rules.host.test_club_seasons import GANGS, gather
from turfwar_rules.campaign.founding import Entrant, found
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.host.live_season import LiveSeason
from turfwar_rules.storage.progress import LADDER
from turfwar_rules.storage.terms import DAY, HOUR, UNTIMED, Terms, days_a_move


def finish_alone(club, name):
    table = club.plan(club.person(name), kinds=("human", "easy")).open(name)
    club.lobby.start_alone(table, owner(club, name))
    table.concede(0)


def own_campaign(club, name):
    setup = found("mean", [Entrant("human", name, GANGS[0]), Entrant("easy")], 7, 4)
    return LiveSeason.start(club.lobby, setup, owner(club, name))


def kept(club, name):
    return sorted(game.id for game in club.lobby.store.games(owner(club, name)))


BEGINNINGS = {
    "a game": finish_alone,
    "a challenge": lambda club, name: club.challenge(name, "zed"),
    "a campaign": own_campaign,
    "a shared campaign": lambda club, name: gather(club, [name]),
    "a league": lambda club, name: open_league(club, [name], places=4),
}


@pytest.mark.parametrize("begin", BEGINNINGS.values(), ids=BEGINNINGS)
async def test_a_link_keeps_every_game_and_then_nothing_more_can_begin(open_club, begin):
    club = open_club(kept_games=3)
    for name in ("ana", "ana", "alt", "alt"):
        finish_alone(club, name)
    accounts_of(club).link(owner(club, "ana"), key("alt"))
    with pytest.raises(BadRequest, match="You have 3 games, which is all that this server keeps"):
        begin(club, "ana")
    assert kept(club, "ana") == [1, 2, 3, 4]
    club.lobby.quotas.delete_spare_games(owner(club, "ana"), 2)
    assert kept(club, "ana") == [3, 4]
    begin(club, "ana")


async def test_only_finished_games_on_which_nothing_depends_can_be_deleted(club):
    live, (ana, _) = club.start_game()
    live.table.concede(0)
    solo_attempt(club, ana, LADDER, "wild/sal")
    finish_alone(club, "ana")
    club.challenge("ana", "cy")
    club.accept("cy")
    club.lobby.quotas.delete_spare_games(ana.person.owner, 100)
    assert kept(club, "ana") == [1, 2, 4]


async def test_a_full_server_begins_nothing_and_a_league_under_way_goes_on(open_club):
    club = open_club(megabytes=1)
    open_league(club, ("ana", "bo", "cy", "dee"))
    club.lobby.store.write("CREATE TABLE ballast AS SELECT zeroblob(1000000) AS weight")
    for begin in BEGINNINGS.values():
        with pytest.raises(BadRequest, match="This server is full, at 1 MB"):
            begin(club, "ana")
    for _, _, game in list(club.lobby.leagues.league(1).state.in_play()):
        club.lobby.games.forfeit(game, 0)
    assert club.lobby.leagues.league(1).state.round == 2
    club.lobby.store.write("DROP TABLE ballast")
    finish_alone(club, "ana")


async def test_opening_and_leaving_campaigns_is_limited_by_the_day(open_club):
    club = open_club(campaigns_per_day=2)
    own_campaign(club, "ana")
    club.lobby.seasons.leave(owner(club, "ana"), gather(club, ["ana"]))
    for begin in (own_campaign, BEGINNINGS["a shared campaign"]):
        with pytest.raises(BadRequest, match=r"2 campaigns a day\. Try again in 12 hours"):
            begin(club, "ana")
    club.clock.advance(12 * HOUR + 1)
    gather(club, ["ana"])


async def test_campaigns_and_leagues_have_a_total_in_which_the_finished_count(open_club):
    club = open_club(kept_campaigns=2, kept_leagues=1)
    own_campaign(club, "ana")
    gather(club, ["ana"])
    concede(club, "ana", open_league(club, ("ana", "bo")))
    club.clock.advance(DAY)
    with pytest.raises(BadRequest, match="You have 2 campaigns, which is all"):
        own_campaign(club, "ana")
    with pytest.raises(BadRequest, match="You have been in 1 league, which is all"):
        open_league(club, ["ana"], places=4)


async def test_a_link_loses_no_news(open_club):
    club = open_club(news=2)
    for name in ("ana", "alt"):
        for number in "12":
            club.lobby.inbox.tell(owner(club, name), name, number, f"{name} {number}")
    accounts_of(club).link(owner(club, "ana"), key("alt"))
    club.lobby.inbox.tell(owner(club, "ana"), "new", "", "new")
    assert club.needs("ana") == ["new", "alt 2", "alt 1", "ana 2"]


async def test_the_host_rates_no_game_without_a_clock_and_gives_a_league_no_hints(club):
    ana, bo = club.person("ana"), club.person("bo")
    plan = club.plan(ana, rated=True)
    table, plan.timing = plan.open_for({0: "ana", 1: "bo"}, club.clock.now), UNTIMED
    with pytest.raises(BadRequest, match="needs a clock"):
        club.lobby.offers.post(ana, plan)
    with pytest.raises(BadRequest, match="needs a clock"):
        club.lobby.games.arrange(table, [ana.owner, bo.owner], Terms(hints=False, rated=True))
    plan = club.plan(ana, timing=days_a_move(1))
    plan.hints = True
    with pytest.raises(BadRequest, match="no hints"):
        club.lobby.leagues.open(ana.owner, "Spring", "knockout", 4, 7 * DAY, plan)
