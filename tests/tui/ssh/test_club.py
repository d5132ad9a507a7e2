"""Finding a game and keeping time, as the members see them."""

import re

from tests.rules.host.hosting import FakeClock
from tests.tui.ssh.visiting import STREETWAR, start_game, until
from turfwar_rules.content.library import Library
from turfwar_rules.host.shared_plan import SharedPlan
from turfwar_rules.storage.terms import DAY

FIVE_MINUTES = (*STREETWAR, "down", "down", "down", "right")


def person(door, name):
    return door.server.lobby.members.key_holder(door.key(name).public_data, name)


async def test_somebody_who_is_away_is_challenged_accepts_and_finds_the_result(serve):
    clock = FakeClock()
    door = await serve(clock=clock, idle_seconds=10 * DAY)
    door.server.lobby.directory.note_seen(person(door, "bo").owner)
    clock.advance(7200)
    ana = await door.lobby("ana")
    await ana.choose("Challenge a member")
    await ana.choose("bo  seen 2 hours ago")
    await ana.sees("Challenge bo", "3 days a move")
    ana.press(*STREETWAR, "enter")
    await ana.choose("Play a bot while you wait")
    await ana.sees("? help")

    bo = await door.visit("bo", "▸ ana challenges you")
    bo.press("enter")
    await bo.sees("ana's challenge Experience: Streetwar")
    bo.press("enter")
    await bo.sees("[3d 0h]")
    bo.press("esc")
    await bo.sees("Leave The game is saved, but its clock runs on.")
    await ana.sees("v bo has begun.")
    bo.drop()
    await until(lambda: len(door.server.lobby.present) == 1)
    clock.advance(3 * DAY)
    bo = await door.visit("bo", "on time v ana at Experience: Streetwar.")
    bo.press("enter")
    await bo.sees("(out of time)")
    bo.press("q")
    await bo.sees("Nothing needs you")


async def test_a_clock_shows_to_all_and_a_tick_paints_nothing_else(serve):
    clock = FakeClock()
    door = await serve(clock=clock)
    ana, bo = await start_game(door, *FIVE_MINUTES)
    cy = await door.lobby("cy")
    await cy.choose("ana v bo")
    await ana.sees("cy is watching.")
    await cy.sees("ana 0 [5:00] bo 0 [5:00]")
    before = len(ana.output)
    clock.advance(1)
    for screen in (ana, bo, cy):
        await screen.sees("[4:59]", "[5:00]")
    assert re.sub(r"\x1b\[[\d;?]*[a-zA-Z]", "", ana.output[before:]) == "[4:59]"


async def test_a_crowded_lobby_keeps_every_way_on_in_view(door):
    lobby, ana = door.server.lobby, person(door, "ana")
    for number in range(12):
        lobby.inbox.tell(ana.owner, "test", str(number), f"News {number}.")
        lobby.offers.post(person(door, f"m{number}"), SharedPlan(Library(), "", "streetwar"))
    screen = await door.visit("ana", "▸ News 11.")
    await screen.sees("Open tables", "Join with a code", "Your account", "Here now 1")
    await screen.choose("More...")
    await screen.sees("News 0.")
    await screen.choose("Dismiss all the news")
    await screen.sees("Nothing needs you")


async def test_the_members_come_a_page_at_a_time_or_by_name(door):
    for number in range(60):
        door.server.lobby.directory.note_seen(door.server.lobby.members.new_guest(f"m{number:02}").owner)
    ana = await door.lobby("ana")
    await ana.choose("Members")
    await ana.sees("▸ m59")
    ana.press("up")
    await ana.sees("m11 guest seen just now ▸ More...")
    ana.press("enter")
    await ana.sees("▸ m10")
    ana.press("/")
    await ana.sees("Part of a name")
    ana.press("M03", "enter")
    await ana.sees("▸ m03 guest")


async def test_a_notice_stays_text_and_is_news_to_the_others(door):
    ana = await door.lobby("ana")
    await ana.choose("Noticeboard")
    await ana.choose("Put up a notice")
    await ana.sees("Your notice")
    ana.press("[b]Friday[/b]", "enter")
    await ana.sees("ana, just now")
    bo = await door.visit("bo", "▸ 1 new notice on the board")
    bo.press("enter")
    await bo.sees("[b]Friday[/b] ana, just now new")
    await ana.choose("ana, just now")
    await ana.choose("Take it down")
    await bo.sees("The board is bare.")


async def test_closing_the_offer_of_a_rematch_declines_it(door):
    ana, bo = await start_game(door, *STREETWAR)
    door.server.lobby.games.forfeit(1, 0)
    await bo.sees("You win!")
    await ana.sees("(out of time)")
    bo.press("r")
    await ana.sees("bo wants a rematch")
    await bo.sees("bo has asked ana for a rematch.")
    ana.press("esc")
    await bo.sees("ana would rather not.")
