from tests.rules.table.playing import asked, new_table, play_one, play_until
from turfwar_tui.play.past import Past


def test_steps_that_were_shown_are_kept_and_the_others_are_asked_for():
    table = new_table()
    seat = table.seat(0)
    play_one(table)
    past, shown = Past(seat), seat.update()
    past.reach(shown)
    assert past.at(1) is shown
    assert past.at(0) == seat.update(0)


def test_a_step_that_was_taken_back_gives_way_to_the_one_played_in_its_place():
    table = play_until(new_table("mean"), asked("activating"))
    seat, step = table.seat(table.pending.seat), len(table.timeline.frames)
    past, (first, second, *_) = Past(seat), table.game.legal(seat.update().view)
    seat.submit(first, table.seq)
    past.reach(undone := seat.update())
    seat.undo(table.seq)
    assert past.is_undone(step)
    past.reach(seat.update())
    seat.submit(second, table.seq)
    assert past.at(step) == seat.update(step)
    assert past.at(step).events != undone.events
