"""Checks that a record is a game that the rules allow."""

from typing import Any

from turfwar_rules import catalog
from turfwar_rules.core.dice import BadScript, ScriptedDice
from turfwar_rules.core.errors import FileError, Refusal
from turfwar_rules.core.game import Outcome, Step
from turfwar_rules.table.record import AnyEntry, Record, line_of
from turfwar_rules.table.timeline import Timeline


class IllegalRecord(FileError):
    """A record that can be read, but is not a legal game."""


def audit(record: Record, source: str) -> Timeline:
    """Plays each command again with its recorded dice, and compares the events.

    A record made under an earlier revision of the rules is only folded: it was legal by those.
    """
    game = catalog.load(record.header.game)
    if record.header.revision < game.revision:
        timeline = Timeline.of(game, record, source)
    else:
        timeline = Timeline(game, record.header.setup)
        for entry in record.entries:
            try:
                timeline.append(entry, _judge(timeline, entry))
            except (Refusal, BadScript) as error:
                raise IllegalRecord(source, line_of(entry.seq), str(error)) from error
    seats = len(game.standing(timeline.state).scores)
    if len(record.header.players) != seats:
        raise IllegalRecord(
            source, "line 1", f"it names {len(record.header.players)} players for {seats} seats"
        )
    return timeline


def _judge(timeline: Timeline, entry: AnyEntry) -> Any:
    """The state after an entry, if it is legal."""
    if (entry.kind == "start") != (entry.seq == 0):
        raise Refusal("turn", "A game opens with its one start entry.")
    if entry.kind == "undo":
        if refusal := timeline.undo_refusal(entry.seat):
            raise refusal
        if entry.events or entry.dice:
            raise Refusal("undo", "An undo has no dice and no events.")
        return None
    step = _play(timeline, entry)
    if tuple(step.events) != entry.events or tuple(step.dice.faces) != entry.dice:
        raise Refusal("turn", "These events are not what the rules give for that command and those dice.")
    return step.state


def _play(timeline: Timeline, entry: AnyEntry) -> Step[Any, Any]:
    game, dice = timeline.game, ScriptedDice(entry.dice)
    if entry.kind == "start":
        return game.start(timeline.setup, dice)
    pending = timeline.pending
    if isinstance(pending, Outcome):
        raise Refusal("turn", "The game was already over.")
    if entry.kind == "concede":
        if entry.seat is None or entry.seat not in range(len(game.standing(timeline.state).scores)):
            raise Refusal("turn", f"There is no seat {entry.seat}.")
        return game.concede(timeline.state, entry.seat, dice)
    if entry.seat != pending.seat or entry.command is None:
        raise Refusal("turn", f"A command from seat {pending.seat} was due.")
    return game.decide(timeline.state, entry.command, dice)
