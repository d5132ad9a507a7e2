import pytest

from tests.rules.table.playing import asked, new_table, play_one, play_until
from turfwar_rules.core.errors import Refusal
from turfwar_rules.table.audit import audit
from turfwar_rules.table.table import Overtaken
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
