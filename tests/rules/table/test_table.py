import json
from itertools import count

import pytest

from tests.rules.table.playing import asked, new_table, play_one, play_until
from turfwar_rules.core.errors import Refusal
from turfwar_rules.table.audit import audit
from turfwar_rules.table.record import decode_record, encode_record
from turfwar_rules.table.table import Overtaken, Table
from turfwar_rules.wild import commands as do


def first_command(table):
    return table.game.legal(table.seat(table.pending.seat).update().view)[0]


def undoable_table():
    """At a decision whose first answer rolls nothing."""
    return play_until(new_table(), asked("activating"))


def test_a_seat_cannot_act_for_another_and_a_spectator_cannot_act():
    table = new_table()
    command, seq = first_command(table), table.seq
    with pytest.raises(Refusal, match="belongs to"):
        table.seat(1 - table.pending.seat).submit(command, seq)
    with pytest.raises(Refusal, match="spectator"):
        table.seat(None).submit(command, seq)
    assert table.seq == seq


def test_an_answer_to_an_earlier_question_is_dropped():
    table = undoable_table()
    seq = table.seq
    play_one(table)
    with pytest.raises(Overtaken):
        table.seat(0).submit(do.Stay(), seq)


def test_each_subscriber_hears_only_its_own_view_until_it_leaves():
    table = play_until(new_table(), asked("events"))
    heard = {viewer: [] for viewer in (0, 1, None)}
    leave = [table.seat(viewer).subscribe(updates.append) for viewer, updates in heard.items()]
    command = first_command(table)
    table.seat(0).submit(command, table.seq)
    assert [updates[0].events[0].card for updates in heard.values()] == [command.card, None, None]
    leave[0]()
    play_one(table)
    assert [len(updates) for updates in heard.values()] == [1, 2, 2]


def test_undo_restores_the_state_and_stays_in_the_log():
    table = undoable_table()
    before = table.timeline.state
    play_one(table)
    assert table.seat(0).update().can_undo
    assert not table.seat(1).update().can_undo
    table.seat(0).undo(table.seq)
    assert table.timeline.state == before
    assert table.record().entries[-1].kind == "undo"
    assert audit(table.record(), "the game").state == before


def test_undo_stops_at_a_roll_and_at_another_seats_move():
    table = play_until(new_table(), lambda table: table.seq > 1 and table.timeline.entries[-1].dice)
    actor = table.timeline.entries[-1].seat
    with pytest.raises(Refusal, match="Dice were rolled"):
        table.seat(actor).undo(table.seq)
    with pytest.raises(Refusal, match="your own"):
        table.seat(1 - actor).undo(table.seq)


def test_undoing_does_not_change_the_dice_to_come():
    straight, wavering = undoable_table(), undoable_table()
    play_one(wavering)
    wavering.seat(0).undo(wavering.seq)
    for table in (straight, wavering):
        for _ in range(30):
            table.seat(table.pending.seat).submit(first_command(table), table.seq)
    assert straight.timeline.state == wavering.timeline.state


@pytest.mark.parametrize("game", ["wild", "mean", "streetwar"])
def test_conceding_ends_a_game_of_two_and_nothing_follows(game):
    table = new_table(game)
    table.seat(0).concede()
    assert table.pending.winners == (1,)
    assert audit(table.record(), "the game").pending == table.pending
    with pytest.raises(Refusal, match="over"):
        table.seat(1).concede()


def test_gangs_of_one_name_are_told_apart():
    table = new_table(seats="human" + ",normal" * 5)
    names = table.game.skirmish.gang_names(table.header.setup)
    assert (names[0], names[4]) == ("Boot Party", "Boot Party 2")
    assert len(set(names)) == 6


def test_entries_say_when_and_by_whom_they_were_made():
    plain, ticks = new_table(), count(100)
    table = Table.open(plain.game, plain.header.setup, plain.header.players, 1, lambda: next(ticks) + 0.12345)
    play_one(table)
    table.seat(table.pending.seat, by="stand-in").submit(first_command(table), table.seq)
    table.seat(0, by="clock").concede()
    record = decode_record(encode_record(table.record()), "it")
    assert [(entry.time, entry.by) for entry in record.entries] == [
        (100.123, "player"),
        (101.123, "player"),
        (102.123, "stand-in"),
        (103.123, "clock"),
    ]
    assert (record.header.format, audit(record, "it").pending) == (1, table.pending)


def test_without_a_clock_an_entry_has_only_the_keys_of_the_first_release():
    table = new_table()
    play_one(table)
    keys = json.loads(encode_record(table.record()).splitlines()[-1]).keys()
    assert keys <= {"seq", "kind", "seat", "command", "dice", "events"}
