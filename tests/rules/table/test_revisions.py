"""A game that is begun under one revision of the rules, and resumed under the next."""

import dataclasses
from contextlib import closing

import pytest
from msgspec.structs import replace

from tests.rules.table.playing import asked, new_table, play_one, play_until
from turfwar_rules import catalog
from turfwar_rules.core.errors import FileError
from turfwar_rules.storage.games import Store
from turfwar_rules.table.audit import IllegalRecord, audit, unjudged
from turfwar_rules.table.record import decode_record, encode_record
from turfwar_rules.table.table import Overtaken

WILD = catalog.load("wild")
NEXT = dataclasses.replace(WILD, revision=WILD.revision + 1)


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "games.sqlite3")) as store:
        yield store


@pytest.fixture
def old(store):
    """Saved just after a move that can be taken back."""
    table = play_until(new_table(), asked("activating"))
    play_one(table)
    store.adopt(table)
    return table


@pytest.fixture
def new(store, old, monkeypatch):
    monkeypatch.setattr(catalog, "load", lambda game: NEXT)
    return store.resume(1)


def play(table, commands):
    last = table.seq + commands
    return play_until(table, lambda table: table.seq == last, "random")


def doctored(record, seq, **changes):
    entries = list(record.entries)
    entries[seq] = replace(entries[seq], **changes)
    return replace(record, entries=tuple(entries))


def test_looking_at_an_old_game_changes_nothing(store, old, new):
    assert encode_record(store.resume(1).record()) == encode_record(old.record())


def test_the_log_says_which_rules_each_entry_was_played_under(store, old, new):
    play(new, 5)
    record = decode_record(encode_record(store.resume(1).record()), "it")
    assert [*map(record.revision_of, record.entries)] == [WILD.revision] * old.seq + [NEXT.revision] * 5
    assert (old.record().header.format, record.header.format) == (1, 2)
    assert unjudged(record) == old.timeline.entries
    assert audit(record, "it").state == new.timeline.state


def test_players_hear_of_the_change_once(old, new):
    steps = range(len(play(new, 5).timeline.frames))
    assert [step for step in steps if new.seat(0).update(step).new_rules] == [len(old.timeline.frames)]


def test_the_newer_part_is_judged_in_full(old, new):
    record = play(new, 5).record()
    with pytest.raises(IllegalRecord, match=f"line {old.seq + 2}: These events are not"):
        audit(doctored(record, old.seq, dice=(*record.entries[old.seq].dice, 1)), "it")


def test_the_older_part_is_judged_only_for_the_order_of_turns(new):
    record = play(new, 5).record()
    assert audit(doctored(record, 1, dice=(99,)), "it").state == new.timeline.state
    with pytest.raises(IllegalRecord, match="line 3: A command from seat"):
        audit(doctored(record, 1, seat=1 - record.entries[1].seat), "it")


def test_a_move_from_before_the_change_can_be_undone_and_what_replaces_it_is_judged(old, new):
    new.seat(0).undo(new.seq)
    assert new.timeline.state == old.timeline.frames[-2].state
    record = play(new, 5).record()
    assert audit(record, "it").state == new.timeline.state
    with pytest.raises(IllegalRecord, match="These events are not"):
        audit(doctored(record, old.seq + 1, events=()), "it")


def test_the_change_does_not_move_the_dice(old, new):
    old.journal = None
    dice = [[entry.dice for entry in play(table, 40).timeline.entries] for table in (old, new)]
    assert dice[0] == dice[1]
    assert any(dice[0][-40:])


def test_two_copies_that_both_resume_it_agree(store, new):
    other = store.resume(1)
    play(new, 3)
    with pytest.raises(Overtaken):
        play_one(other)
    assert play(other, 3).record() == store.resume(1).record()
    assert len(other.record().entries) - len(unjudged(other.record())) == 6


def test_a_move_by_an_older_copy_that_is_still_open_is_not_judged_by_the_newer_rules(store, old, new):
    play_one(old)
    with pytest.raises(Overtaken):
        play_one(new)
    assert unjudged(play(new, 2).record()) == old.timeline.entries


def test_an_older_copy_cannot_play_on_after_a_newer_one(old, new, monkeypatch):
    play_one(new)
    monkeypatch.undo()
    with pytest.raises(FileError, match="rules of a newer version"):
        play_one(old)
