"""Wild's event windows, answered for a player who is away."""

from collections import defaultdict
from random import Random

import pytest

from tests.rules.host.hosting import until
from turfwar_rules import bots
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.core.game import Decision
from turfwar_rules.storage.terms import Terms, days_a_move
from turfwar_rules.table.table import Table
from turfwar_rules.wild import commands as do


def slow_game(club, seed=3):
    """Seeded, so that every test meets the same windows."""
    people = club.person("ana"), club.person("bo")
    plan = club.plan(people[0], "wild", turns=4)
    plan._lots = Random(0)
    table = Table.open(plan.game, plan.setup(), plan.players(), seed=seed)
    return club.lobby.games.arrange(table, [each.owner for each in people], Terms(timing=days_a_move(1)))


def next_command(table):
    """Each side adds an event whenever it can, and keeps it."""
    pending, rng = table.pending, Random(table.seq)
    view = table.seat(pending.seat).update().view
    if pending.question == "events":
        return rng.choice(table.game.legal(view)[:-1])
    return do.Pass() if pending.question == "windows" else bots.bot("wild", "easy")(view, rng)


def play_to_a_window(table):
    """Returns False if the game ends first."""
    while isinstance(pending := table.pending, Decision) and pending.question != "windows":
        table.submit(pending.seat, next_command(table), table.seq)
    return isinstance(pending, Decision)


async def test_each_answer_stops_the_game_as_often_as_it_says(club):
    club.lobby.is_open, replies, in_own_go = False, defaultdict(list), []
    for seed in range(4):
        live = club.lobby.games.table(slow_game(club, seed))
        while play_to_a_window(live.table):
            legal = live.table.game.legal(live.table.seat(live.asked).update().view)
            for answer in live.answers.question.answers:
                live.answers.give(live.asked, answer)
                replies[answer].append(live.answers.command())
                assert replies[answer][-1] in (None, *legal)
            scene = live.table.timeline.state.scene
            if scene.activation and not scene.attack and scene.active.seat == live.asked:
                in_own_go += [replies["matters"][-1], replies["last"][-1]]
            live.table.submit(live.asked, do.Pass(), live.table.seq)
    stops = {answer: given.count(None) for answer, given in replies.items()}
    assert 0 == stops["keep"] < stops["last"] < stops["matters"] < stops["always"] == len(replies["always"])
    assert (do.Pass() in replies["play"], set(in_own_go)) == (False, {None})


async def test_a_game_never_waits_at_a_waived_window_and_calls_whoever_it_waits_for(club):
    game, members = slow_game(club), [club.arrive(name) for name in ("ana", "bo")]
    for seat in (0, 1):
        club.lobby.games.table(game).answers.give(seat, "keep")
    mover, calls_after_a_window = None, 0
    while not (live := club.lobby.games.table(game)).finished:
        table, member = live.table, members[live.asked]
        assert table.pending.question != "windows"
        if mover not in (None, member):
            assert member.news[-1].text.startswith("Your move v")
            calls_after_a_window += table.timeline.entries[-1].seat == live.asked
        mover, seat = member, live.asked
        for each in members:
            each.notices.clear()
        # Each plays for as long as the game asks them, and then leaves.
        live.admit(member)
        while live.asked == seat:
            table.submit(seat, next_command(table), table.seq)
        live.release(member, dropped=False)
        await until(lambda: not club.lobby.live_tables)
    assert calls_after_a_window


async def test_an_answer_is_kept_and_played_as_the_players_own_move(open_club):
    first = open_club()
    game, first.lobby.is_open = slow_game(first), False
    live = first.lobby.games.table(game)
    assert play_to_a_window(live.table)
    seat, seq, holder = live.asked, live.table.seq, first.arrive(("ana", "bo")[live.asked])
    live.admit(holder)
    assert live.answers.of(seat) == "matters"
    with pytest.raises(BadRequest, match="no answer"):
        live.answer_in_advance(holder, "cheat")
    live.answer_in_advance(holder, "keep")
    assert live.waits_for == seat
    await first.kill()
    club = open_club()
    await until(lambda: not club.lobby.live_tables)
    entry = club.lobby.store.resume(game).timeline.entries[seq]
    assert (entry.seat, entry.command, entry.by) == (seat, do.Pass(), "player")
    assert seq in club.lobby.games.table(game).answers.steps_missed_by(seat)
