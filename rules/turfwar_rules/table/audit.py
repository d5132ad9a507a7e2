"""Checks that a record is a game that the rules allow."""

from typing import Any

from turfwar_rules import catalog
from turfwar_rules.core.dice import BadScript, ScriptedDice
from turfwar_rules.core.errors import FileError, Refusal
from turfwar_rules.core.game import Outcome, Step
from turfwar_rules.table.record import AnyEntry, Record, line_of
from turfwar_rules.table.timeline import MISFITS, Timeline, misfit


class IllegalRecord(FileError):
    """A record that can be read, but is not a legal game."""


def audit(record: Record, source: str) -> Timeline:
    """Plays each command again with its recorded dice, and compares the events.

    Of an entry made under an earlier revision of the rules, it judges only that it came in turn.
    """
    game = catalog.load(record.header.game)
    timeline = Timeline(game, record.header.setup)
    for entry in record.entries:
        try:
            _check_turn(timeline, entry)
            if entry.kind == "undo" or record.revision_of(entry) < game.revision:
                timeline.fold([entry], source)
            else:
                timeline.append(entry, _judge(timeline, entry))
        except (Refusal, BadScript) as error:
            raise IllegalRecord(source, line_of(entry.seq), str(error)) from error
        except MISFITS as error:
            raise misfit(source, entry) from error
    seats = _seats(timeline)
    if len(record.header.players) != seats:
        raise IllegalRecord(
            source, "line 1", f"it names {len(record.header.players)} players for {seats} seats"
        )
    return timeline


def unjudged(record: Record) -> list[AnyEntry]:
    """The entries whose events `audit` takes on trust."""
    revision = catalog.load(record.header.game).revision
    return [entry for entry in record.entries if record.revision_of(entry) < revision]


def _seats(timeline: Timeline) -> int:
    return len(timeline.game.standing(timeline.state).scores)


def _check_turn(timeline: Timeline, entry: AnyEntry) -> None:
    """The table's own rules, which are the same in every revision."""
    if (entry.kind == "start") != (entry.seq == 0):
        raise Refusal("turn", "A game opens with its one start entry.")
    if entry.kind == "start":
        return
    pending = timeline.pending
    if isinstance(pending, Outcome):
        raise Refusal("turn", "The game was already over.")
    if entry.kind == "undo":
        if refusal := timeline.undo_refusal(entry.seat):
            raise refusal
        if entry.events or entry.dice:
            raise Refusal("undo", "An undo has no dice and no events.")
    elif entry.kind == "concede":
        if entry.seat not in range(_seats(timeline)):
            raise Refusal("turn", f"There is no seat {entry.seat}.")
    elif entry.seat != pending.seat or entry.command is None:
        raise Refusal("turn", f"A command from seat {pending.seat} was due.")


def _judge(timeline: Timeline, entry: AnyEntry) -> Any:
    """The state after an entry, if today's rules give the same events."""
    step = _play(timeline, entry)
    if tuple(step.events) != entry.events or tuple(step.dice.faces) != entry.dice:
        raise Refusal("turn", "These events are not what the rules give for that command and those dice.")
    return step.state


def _play(timeline: Timeline, entry: AnyEntry) -> Step[Any, Any]:
    game, dice = timeline.game, ScriptedDice(entry.dice)
    if entry.kind == "start":
        return game.start(timeline.setup, dice)
    if entry.kind == "concede":
        assert entry.seat is not None
        return game.concede(timeline.state, entry.seat, dice)
    return game.decide(timeline.state, entry.command, dice)
