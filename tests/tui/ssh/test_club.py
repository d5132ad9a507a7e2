"""Finding a game and keeping time, as the members see them."""

import re
from random import Random

from tests.rules.host.hosting import FakeClock
from tests.rules.host.test_advance_answers import next_command, play_to_a_window
from tests.tui.ssh.visiting import STREETWAR, start_game, until
from turfwar_rules.content.library import Library
from turfwar_rules.host.plan import TablePlan
from turfwar_rules.host.shared_plan import SharedPlan
from turfwar_rules.storage.seating import SeatingStore
from turfwar_rules.storage.terms import DAY, Terms, days_a_move
from turfwar_rules.table.table import Table
from turfwar_tui.games.wild.held import HeldEvent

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


async def test_a_live_clock_stays_in_view_under_a_dialog_and_over_the_log(serve):
    clock = FakeClock()
    door = await serve(clock=clock)
    players = await start_game(door, *FIVE_MINUTES)
    mover = players[door.live_tables[1].asked]
    mover.press("esc")
    await mover.sees("The whole log")
    clock.advance(1)
    await mover.sees("[4:59]", "Back to the game")
    await mover.choose("The whole log")
    await mover.loses("Back to the game")
    await mover.sees("Your move [4:59]")


def at_a_minor_window():
    """One in the other side's go, which a screen would pass over for a player who was at the table."""
    plan = SharedPlan(Library(), "ana", "wild")
    for seed in range(20):
        plan._lots = Random(0)
        table = Table.open(plan.game, plan.setup(), plan.players(), seed=seed)
        while play_to_a_window(table):
            seat = table.pending.seat
            view = table.seat(seat).update().view
            theirs = view.scene.activation and not view.scene.attack and view.scene.active.seat != seat
            if theirs and HeldEvent(seat, view.scene.held[seat], 0).answer(view):
                return table
            table.submit(seat, next_command(table), table.seq)
    raise AssertionError("No game had one.")


async def test_a_window_that_a_game_waited_at_is_asked_and_the_answer_is_offered_afterwards(door):
    lobby, names = door.server.lobby, ("ana", "bo")
    people = [person(door, name) for name in names]
    table = at_a_minor_window()
    seat, seq = table.pending.seat, table.seq
    with lobby.store.transaction(write=True):
        game = lobby.games.arrange(table, [each.owner for each in people], Terms(timing=days_a_move(1)))
        SeatingStore(lobby.store, game).set_answer(seat, "always")
    holder = await door.visit(names[seat], "Your move")
    holder.press("enter")
    await holder.sees("keep it")
    assert door.live_tables[game].table.seq == seq
    holder.press(" ")
    await holder.sees("Held events, while you are away: Wait for me every time.", "enter held events")
    holder.press("enter")
    await holder.sees("▸ Wait for me every time")
    await holder.choose("Keep it, and never wait")
    await holder.sees("while you are away: Keep it, and never wait.")


async def test_old_games_against_bots_make_room_for_new_ones(serve):
    door = await serve(kept_games=1)
    table = TablePlan(Library(), "streetwar").open("ana")
    door.server.lobby.start_alone(table, person(door, "ana").owner)
    table.concede(0)
    ana = await door.visit("ana")
    await ana.choose("Your account")
    await ana.choose("Games      1 of 1")
    await ana.choose("Yes, delete")
    await ana.sees("Games 0 of 1")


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
