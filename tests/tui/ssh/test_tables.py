"""The lobby and its tables, as their players see them."""

import re

import pytest

from tests.tui.driving import new_table
from tests.tui.ssh.visiting import STREETWAR, join, open_table, start_game, until
from turfwar_rules.content.library import Library
from turfwar_rules.core.errors import BadRequest, Refusal
from turfwar_rules.table.record import HUMAN
from turfwar_tui.club.shared_form import SharedForm
from turfwar_tui.player.profile import Profile

BY_CODE = ("down", "down", "right")


def only_game(door):
    (live,) = door.live_tables.values()
    return live


def mode_of(door, name):
    return door.app(name).screen.mode


def play(table):
    """One move, made on the server for whoever is asked."""
    seat = table.seat(table.pending.seat)
    seat.submit(table.game.legal(seat.update().view)[-1], table.seq)


async def say(player, text):
    player.press("T")
    await player.sees("Say to the")
    player.press(text, "enter")


async def test_the_lobby_is_live_and_a_game_starts_when_all_have_agreed(door):
    ana, bo = await door.lobby("ana"), await door.lobby("bo")
    await ana.sees("Here now 2")
    await open_table(ana)
    await bo.choose("1 free")
    await bo.sees("ana's table", "Turns 8")
    bo.press("right", "right", "enter")
    await ana.sees("bo agreed", "Iron Choir")
    await ana.move_up_to("Turns")
    ana.press("right")
    await bo.sees("ana has changed turns", "Turns 10", "bo deciding")
    await bo.move_up_to("Turns")
    bo.press("right", "enter")
    await bo.sees("You have agreed. Waiting for ana.", "Turns 10")
    assert not door.live_tables
    ana.press("enter")
    await bo.sees("Set-up")
    table = only_game(door).table
    assert table.game.skirmish.gang_names(table.header.setup) == ("Boot Party", "Iron Choir")
    assert not mode_of(door, "ana").hints


async def test_an_illegal_gang_cannot_sit_down(door):
    await door.run("bo", "gang import -", "Mob\nWild in the Streets, 900 points\nLeader: Don\n9x Skinheads\n")
    ana, bo = await door.lobby("ana"), await door.lobby("bo")
    await join(bo, await open_table(ana))
    ana.press("enter")
    bo.press("left", "left", "enter")
    await bo.sees("Mob cannot play at this table.")
    assert not door.live_tables


def test_a_hosts_own_cards_are_used_only_if_the_table_says_so(tmp_path):
    from msgspec.structs import replace

    don = next(card for card in Library().cards("wild") if card.name == "Don")
    Library(tmp_path).packs.put_card("wild", replace(don, fight=9))
    form = SharedForm(Profile(tmp_path, None, name="ana"))
    row = next(item for item in form.items() if item.label == "Cards")
    assert (don in form.plan.kit.cards, row.value, row.about.endswith(": Don.")) == (True, "built in", True)
    row.step(1)
    assert don not in form.plan.kit.cards


async def test_a_table_by_code_is_not_listed_and_tries_are_limited(serve):
    door = await serve(codes_per_minute=1)
    ana, bo, cy = [await door.lobby(name) for name in ("ana", "bo", "cy")]
    code = await open_table(ana, *BY_CODE)
    await cy.sees("Here now 3", "None. Open one")
    await join(bo, code.lower())
    ana.press("enter")
    bo.press("enter")
    await bo.sees("? help")
    await cy.choose("Watch a game")
    await cy.sees("On now None just now.")
    cy.press("q")
    await join(cy, "-", "No table has that code")
    cy.press(code, "enter")
    await cy.sees("Too many wrong codes.")
    assert code not in cy.output[: cy.output.index("The table's code")]
    with pytest.raises(BadRequest, match="no such game"):
        door.server.lobby.resume(only_game(door).id, door.owner("cy"))


async def test_a_waiting_table_outlasts_a_drop_but_not_its_hosts_leaving(door):
    ana, bo = await door.lobby("ana"), await door.lobby("bo")
    code = await open_table(ana)
    await join(bo, code)
    ana.drop()
    await bo.sees("ana deciding (away)")
    ana = await door.visit("ana", code)
    ana.press("q", "down", "enter")
    await bo.sees("ana has closed the table.")
    assert not door.server.lobby.waiting_tables


async def test_a_seat_sees_and_plays_only_its_own_hand(door):
    await start_game(door, *STREETWAR)
    cy = await door.lobby("cy")
    await cy.choose("ana v bo")
    await cy.sees("? help")
    table = only_game(door).table
    asked = table.pending.seat
    command = table.game.legal(table.seat(asked).update().view)[0]
    idle, watcher = mode_of(door, ("bo", "ana")[asked]), mode_of(door, "cy")
    for mode in (idle, watcher):
        for secret in (lambda s=mode: s.seat(asked), mode.record):
            with pytest.raises(Refusal, match="secret"):
                secret()
    with pytest.raises(Refusal, match="belongs to"):
        idle.seat(1 - asked).submit(command, table.seq)
    with pytest.raises(BadRequest, match="holds no seat"):
        watcher.seat(None).concede()
    assert table.seq == 1


async def test_chat_is_text_within_limits_and_the_bell_rings_on_your_turn(serve):
    door = await serve(chat_length=30, chats_per_minute=1)
    players = ana, bo = await start_game(door, *STREETWAR)
    await say(ana, "x" * 31)
    await ana.sees("A message can have 30 characters.")
    ana.press("\x15[/b][@click=app.quit]", "enter")
    await bo.sees("ana:", '"[/b][@click=app.quit]"')
    await say(ana, "one too many")
    await ana.sees("You can send 1 message a minute.")
    table = only_game(door).table
    mover = table.pending.seat
    rung = [player.output.count("\a") for player in players]
    while table.pending.seat == mover:
        play(table)
    await until(lambda: players[1 - mover].output.count("\a") == rung[1 - mover] + 1)
    assert players[mover].output.count("\a") == rung[mover]
    assert "one too many" not in bo.output


async def test_the_newest_connection_takes_the_seat_of_even_a_solo_game(door):
    table = new_table("streetwar", "human,human")
    play(table)
    door.server.lobby.store.adopt(table, [door.owner("ana")] * 2)
    old = await door.visit("ana", "Continue")
    old.press("enter")
    await until(lambda: door.live_tables)
    live = only_game(door)
    (first,) = live.present
    stale = door.app("ana").screen_stack[1].mode.seat(0)
    await door.visit("ana", "Streetwar")
    await old.sees("Your newer connection has taken your seat.")
    with pytest.raises(BadRequest, match="holds no seat"):
        stale.concede()
    assert only_game(door) is live
    assert first not in live.present


async def test_those_who_stay_can_wait_seat_a_bot_or_adjourn(serve):
    door = await serve(grace_seconds=600)
    players = await start_game(door, *STREETWAR)
    live = only_game(door)
    gone = live.asked
    name, stayer = live.name_at(gone), players[1 - gone]
    players[gone].drop()
    await stayer.sees(f"{name} is away. The game waits")
    (visitor,) = live.present
    with pytest.raises(BadRequest, match="10 minutes more"):
        live.seat_bot(visitor, gone, "easy")
    live._away_since[door.owner(name)] -= 600
    stayer.press("enter")
    await stayer.choose("Seat a bot for")
    await stayer.sees("is away, and a bot")
    await until(lambda: live.asked != gone)
    back = await door.visit(name, "A bot stood in")
    back.press("enter")
    await back.sees("Stand-in:")
    assert (live.stand_in(gone), live.table.header.players[gone].kind) == (None, HUMAN)
    back.press("q")
    await stayer.sees(f"{name} has left the table.")
    stayer.press("esc")
    await stayer.choose("Adjourn the game")
    await stayer.sees("has adjourned the game")
    stayer.press("enter")
    await stayer.sees(f"Your move v {name}")
    assert not door.live_tables


async def test_after_a_concession_a_rematch_needs_everyone(door):
    ana, bo = await start_game(door, *STREETWAR)
    first = only_game(door)
    ana.press("esc")
    await ana.choose("Concede")
    await ana.choose("Yes, concede")
    await bo.sees("You win!")
    bo.press("r")
    await ana.choose("Not now")
    await bo.sees("ana would rather not.")
    await ana.loses("wants a rematch")
    ana.press("r")
    await bo.choose("Play again")
    await ana.sees("? help")
    assert only_game(door).id != first.id
    assert (only_game(door).owners, len(only_game(door).holders)) == (first.owners, 2)


async def test_bots_can_fill_seats_and_a_player_can_keep_only_so_many_games(serve):
    door = await serve(tables=1)
    ana = await door.lobby("ana")
    await open_table(ana, *STREETWAR, "up", "up", "right")
    ana.press("enter")
    await ana.sees("? help")
    table = only_game(door).table
    while table.pending.seat == 0:
        play(table)
    await until(lambda: table.pending.seat == 0)
    ana.press("q")
    await ana.choose("Open a table")
    await ana.sees("New table")
    ana.press("enter")
    await ana.sees("You have 1 unfinished game")


async def test_a_bots_error_in_its_worker_reaches_the_log_with_its_traceback(door):
    ana = await door.visit("ana")
    await ana.choose("Wild in the Streets")
    await ana.sees("? help")
    live = only_game(door)
    live._bots.assign(live.asked, "no such level")
    await ana.sees("A bot has failed", "the host has the details")
    log = door.folder / "crash.log"
    assert re.search(r'File ".*bots.*", line \d+, in think\n', log.read_text())
    assert "no such level" not in ana.output
    log.unlink()


async def test_the_summary_leads_back_to_the_lobby(door):
    ana, _ = await start_game(door, *STREETWAR)
    mode_of(door, "bo").seat(1).concede()
    await ana.sees("You win!", "q leave")
    ana.press("q")
    await ana.sees("Join with a code")
