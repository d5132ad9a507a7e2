"""Ratings, leagues and finished games, on the screens and from the commands."""

import json

from tests.rules.host.hosting import FakeClock
from tests.tui.ssh.test_club import person
from tests.tui.ssh.visiting import STREETWAR
from turfwar_rules.content.library import Library
from turfwar_rules.host.daily import daily_fight
from turfwar_rules.host.shared_plan import SharedPlan
from turfwar_rules.storage.terms import DAY, days_a_move
from turfwar_rules.table.record import decode_record

NAME = "[b]=Cup[/] {x}"


def arrange(door, *, public=True):
    lobby, plan = door.server.lobby, SharedPlan(Library(), "ana", "streetwar")
    plan.timing, plan.public = days_a_move(3), public
    plan.rate(True)
    owners = [person(door, name).owner for name in ("ana", "bo")]
    return lobby.games.arrange(plan.open_for({0: "ana", 1: "bo"}, lobby.clock.now), owners, plan.terms())


async def test_a_league_is_opened_joined_played_and_replayed(serve):
    door = await serve(clock=FakeClock())
    ana, bo = await door.lobby("ana"), await door.lobby("bo")
    await ana.choose("Leagues")
    await ana.choose("Open a league")
    await ana.sees("New league", "round robin")
    ana.press(*STREETWAR, "enter", "enter")
    await ana.sees("needs a name")
    ana.press(NAME, "enter")
    await ana.sees(f"{NAME} 1 of 8 places taken")
    await bo.choose("Leagues  to join")
    await bo.choose(NAME)
    await bo.choose("Join")
    await ana.sees("2 of 8 places taken", "▸ The terms")
    await ana.choose("Start it now")
    await bo.choose("Play your game v ana")
    await bo.sees("? help")
    door.server.lobby.games.forfeit(1, 1, "player")
    await ana.sees("won by ana", "1 ana 1 1 0 0", "3 winner")
    await bo.sees("New ratings: ana 1611 (+111)", "enter the league")
    bo.press("enter")
    await bo.sees("won by ana", "▸ The terms")
    await ana.choose("ana won by concession")
    await ana.sees("Replay")

    cy = await door.lobby("cy")
    for page, shown in (
        ("Standings", "1 ana 1611? 1 1 0 0"),
        ("Members", "bo here now Streetwar 1389?"),
        ("Finished games", "01-15 Streetwar ana v bo ana won by concession"),
    ):
        await cy.choose(page)
        await cy.sees(shown)
        cy.press("q")
        await cy.sees("Join with a code")

    shown = json.loads((await door.run("cy", "standings --json")).stdout)
    assert [(each["name"], each["rating"]) for each in shown["ratings"]["streetwar"]] == [
        ("ana", 1611),
        ("bo", 1389),
    ]
    (league,) = shown["leagues"]
    assert (league["name"], league["winner"], [row["points"] for row in league["table"]]) == (
        NAME,
        "ana",
        [3, 0],
    )
    assert (
        f'League 1, "{NAME}": streetwar, round-robin, won by ana'
        in (await door.run("cy", "standings")).stdout
    )
    assert "ana v bo  1     ana won by concession" in (await door.run("cy", "standings 1")).stdout


async def test_games_shows_results_and_turns_and_anyone_can_fetch_a_finished_public_one(serve):
    door = await serve(clock=FakeClock())
    games = door.server.lobby.games
    for public in (True, False):
        games.forfeit(arrange(door, public=public), 0)
    live = games.table(arrange(door))
    asked, other = live.name_at(live.asked), live.name_at(1 - live.asked)
    going, _, over = json.loads((await door.run(asked, "games --json")).stdout)
    assert (going["turn"], going["your_turn"], going["winner"]) == (asked, True, None)
    assert (over["winner"], over["winners"], over["date"]) == ("bo", [1], "2027-01-15T08:00:00Z")
    lines = [" ".join(line.split()) for line in (await door.run(other, "games")).stdout.splitlines()]
    score = "-".join(map(str, over["scores"]))
    assert lines[1] == f"3 streetwar unfinished ana, bo 2027-01-15 {asked}'s turn"
    assert lines[3] == f"1 streetwar finished ana, bo 2027-01-15 {score} bo won on time"

    assert [
        each["number"] for each in json.loads((await door.run("cy", "games --public --json")).stdout)
    ] == [1]
    assert decode_record((await door.run("cy", "record 1")).stdout.encode(), "it").entries[-1].by == "clock"
    refusals = {
        "record 2": "no game numbered",
        "record 3": "waits until the game is over",
        f"record {'9' * 30}": "no game numbered",
        "games --public 0": "no form of `games`",
        "standings 7": "no league 7",
        "standings ²": "not the number of a league",
    }
    for line, refusal in refusals.items():
        reply = await door.run("cy", line)
        assert (line, reply.exit_status, reply.stdout, refusal in reply.stderr) == (line, 2, "", True)


async def test_the_daily_fight_has_the_servers_dice_and_practice_has_others(serve):
    door = await serve(clock=FakeClock(), idle_seconds=DAY)
    daily, ana = door.server.lobby.daily, await door.visit("ana")
    await ana.choose("Daily fight")
    await ana.choose("Fight")
    await ana.sees("esc menu")
    (counted,) = door.live_tables.values()
    assert daily_fight(daily.today).dice != counted.table.seed == daily_fight(daily.today, daily.secret).dice
    counted.table.concede(0)
    await ana.sees("r your result")
    ana.press("r")
    await ana.choose("The club's board")
    await ana.sees("Daily board 2027-01-15 today", "1 ana conceded")
    await ana.choose("Today's fight")
    await ana.choose("Try again, for practice")
    await ana.sees("esc menu")
    (practice,) = door.live_tables.values()
    assert (practice.table.seed != counted.table.seed, practice.table.header) == (True, counted.table.header)
    assert "waits until 00:00 UTC" in (await door.run("ana", "record 1")).stderr
