"""Leagues on a server, by its clock."""

import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.rules.host.hosting import Club
from tests.rules.host.leagues.playing import (
    LIVE,
    ROUND,
    SLOW,
    concede,
    game_of,
    games,
    open_league,
    outcomes,
    owner,
    points,
    progress,
    sit,
)
from tests.rules.host.test_accounts import accounts_of, key
from tests.rules.storage.owners import columns_naming
from turfwar_rules.core.errors import BadRequest, FileError
from turfwar_rules.host.limits import Limits
from turfwar_rules.host.notices import Needed
from turfwar_rules.storage.server import FILE
from turfwar_rules.storage.terms import DAY, HOUR, UNTIMED

THREE = ("ana", "bo", "cy")


def rated_games(club, *names):
    ratings = club.lobby.ratings.of([owner(club, name) for name in names])
    return [
        rating.games if (rating := ratings.get((owner(club, name), "streetwar"))) else 0 for name in names
    ]


async def test_a_round_robin_runs_to_its_end_with_nobody_connected(club):
    open_league(club, THREE)
    assert club.needs("ana") == ["Spring, round 1: you have a bye."]
    assert club.needs("bo")[-1] == "Spring, round 1: you play cy."
    for loser in ("cy", "cy", "bo"):
        assert progress(club).startswith("round")
        concede(club, loser)
    assert points(club) == [("ana", 6), ("bo", 3), ("cy", 0)]
    assert (progress(club), club.needs("ana")[0]) == ("won by ana", "You have won Spring.")
    assert (rated_games(club, *THREE), club.lobby.leagues.of(owner(club, "bo"))) == ([2, 2, 2], [])
    assert len(club.lobby.archive.public(9)) == 3


async def test_a_knockout_is_seeded_by_rating_and_plays_each_entrants_gang(club):
    open_league(club, ("bo", "cy"), game="wild", name="Warm-up")
    concede(club, "bo")
    open_league(club, THREE, "knockout", game="wild")
    assert (progress(club, 2), [*games(club, 2)]) == ("semi-final", [("ana", "bo")])
    concede(club, "ana", 2)
    assert (club.needs("ana")[0], club.lobby.leagues.of(owner(club, "ana"))) == (
        "Spring, semi-final: you are out.",
        [],
    )
    (final,) = club.lobby.games.of(owner(club, "cy"))
    brought = {each.name: each.gang for each in club.lobby.leagues.league(2).listing.entrants.values()}
    assert (final.game.gangs, final.terms.title) == ((brought["cy"], brought["bo"]), "Spring, final")
    concede(club, "cy", 2)
    assert ([name for name, _ in points(club, 2)], progress(club, 2)) == (["bo", "cy", "ana"], "won by bo")


@pytest.mark.parametrize(
    ("came", "stayed", "outcome"),
    [
        ((), (), "both forfeit"),
        (("bo",), (), "bo won by forfeit"),
        (("ana", "bo"), (), "drawn unplayed"),
        (("ana",), ("bo",), "bo won by forfeit"),
    ],
)
async def test_a_live_game_that_never_began_goes_to_whoever_came_and_is_not_rated(
    club, came, stayed, outcome
):
    open_league(club, ("ana", "bo"), timing=LIVE)
    (need, _) = club.lobby.inbox.needs(owner(club, "ana"))
    assert (need.text, need.left) == ("Your league game v bo", ROUND)
    for name in came:
        club.lobby.depart(sit(club, name), dropped=False)
    for name in stayed:
        sit(club, name)
    club.clock.advance(ROUND)
    assert (outcomes(club), rated_games(club, "ana", "bo")) == ([[outcome]], [0, 0])
    assert (club.lobby.games.of(owner(club, "ana")), club.needs("ana")[1]) == (
        [],
        f"Spring, round 1: {outcome}.",
    )


async def test_sitting_down_calls_the_opponent_but_opens_a_box_only_once(club):
    open_league(club, ("ana", "bo"), timing=LIVE)
    bo = club.arrive("bo")
    for _ in range(2):
        club.lobby.depart(sit(club, "ana"), dropped=False)
    assert bo.news == [Needed("ana is at the table for your league game.", game) for game in (1, None)]


async def test_a_live_game_that_has_begun_outlasts_the_deadline(club):
    open_league(club, ("ana", "bo"), timing=LIVE)
    club.clock.advance(ROUND - 60)
    live = sit(club, "ana").place
    sit(club, "bo")
    club.clock.advance(120)
    assert (outcomes(club), waiting := live.name_at(1 - live.asked)) == ([[""]], waiting)
    club.clock.advance(LIVE.seconds)
    assert outcomes(club) == [[f"{waiting} won on time"]]


async def test_a_slow_game_is_lost_at_the_deadline_by_whoever_took_longer_and_downtime_is_free(open_club):
    club = open_club()
    open_league(club, ("ana", "bo"))
    live = club.lobby.games.table(1)
    slow, quick = live.name_at(live.asked), live.name_at(1 - live.asked)
    warning = f"Your league game v {slow} must end soon"
    assert warning not in club.needs(quick)
    club.clock.advance(2.5 * DAY)
    assert warning in club.needs(quick)
    player = sit(club, slow)
    while player.place.name_at(player.place.asked) == slow:
        player.move()
    await club.close()
    club.killed, club = True, open_club(down_for=30 * DAY)
    club.clock.advance(1.5 * DAY - HOUR)
    assert outcomes(club) == [[""]]
    club.clock.advance(HOUR)
    assert outcomes(club) == [[f"{quick} won on time"]]


async def test_whoever_leaves_keeps_their_results_and_forfeits_the_rest(club):
    open_league(club, ("ana", "bo", "cy", "dee"))
    concede(club, "dee")
    concede(club, "cy")
    club.lobby.leagues.leave(owner(club, "ana"), 1)
    concede(club, "dee")
    concede(club, "dee")
    assert points(club) == [("bo", 9), ("cy", 6), ("dee", 0), ("ana", 3)]
    assert rated_games(club, "ana") == [1]


async def test_a_league_that_is_not_full_starts_by_word_or_by_time_or_else_closes(club):
    leagues = club.lobby.leagues
    for names in (THREE, ("ana", "bo"), ("ana",)):
        open_league(club, names, places=8)
    with pytest.raises(BadRequest, match="Only ana can start it"):
        leagues.start(owner(club, "bo"), 1)
    with pytest.raises(BadRequest, match="a second player"):
        leagues.start(owner(club, "ana"), 3)
    leagues.leave(owner(club, "ana"), 1)
    leagues.start(owner(club, "bo"), 1)
    with pytest.raises(BadRequest, match="started without you"):
        leagues.join(owner(club, "ana"), 1)
    club.clock.advance(14 * DAY)
    assert (progress(club, 2), club.needs("ana").count("Spring has closed: nobody joined it.")) == (
        "round 1 of 1",
        1,
    )
    with pytest.raises(BadRequest, match="no league 3"):
        leagues.league(3)


@pytest.mark.parametrize(
    ("terms", "refusal"),
    [
        ({"name": " \x1b"}, "needs a name"),
        ({"name": "x" * 25}, "up to 24 characters"),
        ({"places": 33}, "from 2 to 32 places"),
        ({"places": 4, "timing": UNTIMED}, "need a clock"),
        ({"places": 4, "format": "swiss"}, "round robin or a knockout"),
    ],
)
async def test_bad_terms_are_refused_and_leave_nothing(club, terms, refusal):
    with pytest.raises(BadRequest, match=refusal):
        open_league(club, ("ana",), **terms)
    assert club.lobby.store.rows("SELECT * FROM leagues") == []


async def test_entry_has_its_limits_and_respects_mutes_and_bans(open_club):
    club = open_club(leagues=1, leagues_per_day=2)
    leagues, ana = club.lobby.leagues, club.arrive("ana")
    open_league(club, ("ana",), places=4, game="wild")
    with pytest.raises(BadRequest, match="You are in 1 league,"):
        open_league(club, ("ana",), places=4)
    with pytest.raises(BadRequest, match="needs a gang for Wild"):
        leagues.join(owner(club, "bo"), 1)
    club.lobby.moderation.mute(ana, owner(club, "bo"))
    with pytest.raises(BadRequest, match="cannot join"):
        leagues.join(owner(club, "bo"), 1)
    for _ in range(2):
        concede(club, "cy", open_league(club, ("cy", "dee")))
    with pytest.raises(BadRequest, match=r"2 leagues a day\. Try again in 12 hours"):
        open_league(club, ("cy",), places=2)
    assert len(leagues.latest("open", 9, "")) == 1
    accounts_of(club).ban(ana.person.owner)
    assert leagues.latest("open", 9, "") == []


async def test_a_link_brings_an_entry_along_unless_both_accounts_are_still_in(club, tmp_path):
    open_league(club, THREE)
    accounts, gone = accounts_of(club), owner(club, "bo")
    with pytest.raises(BadRequest, match="Both accounts are playing in league 1"):
        accounts.link(owner(club, "ana"), key("bo"))
    accounts.link(owner(club, "dee"), key("bo"))
    assert ([*games(club)], columns_naming(tmp_path, gone)) == ([("dee", "cy")], [])
    concede(club, "cy")
    assert points(club)[0] == ("dee", 3)


async def test_a_deleted_account_stalls_no_league_and_the_last_takes_it_along(club, tmp_path):
    open_league(club, THREE)
    concede(club, "cy")
    accounts, gone = accounts_of(club), owner(club, "bo")
    accounts.delete(gone, "")
    concede(club, "ana")
    assert (points(club)[-1], outcomes(club)[2][0]) == (("Former member", 3), "ana won by forfeit")
    assert (progress(club), columns_naming(tmp_path, gone)) == ("won by cy", [])
    for name in ("ana", "cy"):
        accounts.delete(owner(club, name), "")
    assert club.lobby.store.rows("SELECT * FROM league_events") == []


async def test_damage_costs_only_its_own_league_or_fixture(club):
    for name in ("One", "Two"):
        open_league(club, ("ana", "bo"), timing=LIVE, name=name)
    club.lobby.store.write("UPDATE league_events SET event = '{' WHERE league = 1 AND seq = 1")
    club.lobby.store.write("UPDATE games SET header = '{' WHERE id = 2")
    club.lobby.games.forfeit(1, 0)
    club.clock.advance(ROUND)
    with pytest.raises(FileError, match="league 1: log"):
        club.lobby.leagues.league(1)
    club.lobby.leagues.leave(owner(club, "ana"), 1)
    assert (outcomes(club, 2), club.lobby.leagues.of(owner(club, "ana"))) == ([["drawn unplayed"]], [])


def play_on(club, timing):
    """From wherever it stands, through a concession, a deadline, and a withdrawal in the middle of a game."""
    leagues = club.lobby.leagues
    while (league := leagues.league(1)).listing.stage != "finished":
        listing, state = league
        if listing.stage == "open":
            leagues.join(owner(club, THREE[len(listing.entrants)]), 1)
        elif state.round == 1:
            concede(club, "cy")
        elif state.round == 2:
            club.clock.advance(leagues.time_left(listing) if timing == LIVE else SLOW.seconds)
        else:
            players = [sit(club, name) for name in next(iter(games(club)))]
            players[players[0].place.asked].move()
            leagues.leave(owner(club, "ana"), 1)


@contextmanager
def copying_each_step(store, folder):
    """Keeps the database as a kill would leave it, after each transaction that took anything further."""
    copies, outermost = {}, store._outermost
    step = """SELECT (SELECT count(*) FROM league_events), (SELECT count(*) FROM league_entrants),
        (SELECT count(*) FROM entries), (SELECT sum(number) FROM result_readers WHERE name != 'news'),
        (SELECT count(*) FROM clock_events), (SELECT count(*) FROM deadlines)"""

    @contextmanager
    def copying(write):
        with outermost(write) as db:
            yield db
        if write and (reached := db.execute(step).fetchone()) not in copies:
            copies[reached] = folder / f"step-{len(copies)}"
            copies[reached].mkdir()
            (copies[reached] / FILE).write_bytes(db.serialize())

    store._outermost = copying
    yield copies.values()
    del store._outermost


@pytest.mark.parametrize("timing", [SLOW, LIVE], ids=["slow", "live"])
async def test_a_kill_at_any_step_changes_nothing_in_the_end(club, tmp_path, timing):
    def ending(club):
        """Who runs out of time depends on who is drawn to move first."""
        first, (second, _), third = outcomes(club)
        return first, second.split()[-1], third, rated_games(club, *THREE)

    open_league(club, ("ana",), places=3, timing=timing)
    with copying_each_step(club.lobby.store, tmp_path) as copies:
        play_on(club, timing)
    assert len(copies) > 15
    assert ending(club)[1:] == (
        ("time", ["bo won by concession", "bye"], [2, 2, 2])
        if timing == SLOW
        else ("forfeit", ["bo won by concession", "bye"], [1, 2, 1])
    )
    for folder in copies:
        again = Club(folder, Limits())
        play_on(again, timing)
        assert ending(again) == ending(club)
        assert again.crashes == []
        await again.close()
        shutil.rmtree(folder)


async def test_stored_standings_open_whole(open_club, tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE)) as db:
        db.executescript((Path(__file__).parents[3] / "fixtures/v2/standings.sql").read_text())
    club = open_club()
    lobby = club.lobby
    assert outcomes(club, 1) == [
        ["bo won by concession", "bye"],
        ["ana won by forfeit", "bye"],
        ["bo won by forfeit", "bye"],
    ]
    assert (progress(club, 1), progress(club, 2), game_of(club, "ana", 2)) == (
        "won by bo",
        "semi-final",
        (4, 0),
    )
    assert [(each.name, str(each.rating)) for each in lobby.ratings.standings("streetwar", 9, "")] == [
        ("bo", "1611?"),
        ("cy", "1389?"),
    ]
    assert [(each.name, str(each.score)) for each in lobby.daily.standings(lobby.daily.today, 9, "")] == [
        ("ana", "conceded")
    ]
    concede(club, "ana", 2)
    assert [*games(club, 2)] == [("bo", "cy")]
