"""A game's commands, gathered into what a person would call one move."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from turfwar_rules.analysis.coach.findings import Play
from turfwar_rules.analysis.coach.tutors import AnyTutor
from turfwar_rules.table.timeline import Frame


class Choice(NamedTuple):
    """Commands that one seat gave with nothing new to learn between them. It holds no one else's secret."""

    step: int
    seat: int
    view: Any
    commands: tuple[Any, ...]
    play: Play


def is_same_plan(tutor: AnyTutor, before: Any, after: Any) -> bool:
    """Whether the decision after a command that rolled no die is part of the same choice."""
    asked, following = tutor.question(before), tutor.question(after)
    if not (asked and following and asked.seat == following.seat):
        return False
    return tutor.leads_on(asked.question, following.question) and _is_same_actor(tutor, before, after)


def _is_same_actor(tutor: AnyTutor, before: Any, after: Any) -> bool:
    return tutor.actor(before) in (None, tutor.actor(after))


def events_of(frames: Sequence[Frame]) -> list[Any]:
    return [event for frame in frames for event in frame.entry.events]


def choices(tutor: AnyTutor, frames: Sequence[Frame], seat: int) -> Iterator[Choice]:
    """Those of a seat that can be judged. What a stand-in or a clock did for it is left out."""

    def is_own(step: int) -> bool:
        entry = frames[step].entry
        return entry.kind == "command" and entry.seat == seat and entry.by == "player"

    step = 0
    while step + 1 < len(frames):
        state, end = frames[step].state, step + 1
        asked = tutor.question(state)
        if asked and is_own(end) and tutor.is_judged(asked.question, frames[end].entry.command):
            while (
                end + 1 < len(frames)
                and is_own(end + 1)
                and not frames[end].entry.dice
                and is_same_plan(tutor, frames[end - 1].state, frames[end].state)
            ):
                end += 1
            run = frames[step + 1 : end + 1]
            commands = tuple(frame.entry.command for frame in run)
            yield Choice(
                step, seat, tutor.game.view(state, seat), commands, tutor.tell(state, events_of(run))
            )
        step = end


def runs(tutor: AnyTutor, frames: Sequence[Frame]) -> Iterator[tuple[int, int]]:
    """The steps before and after each seat's activations or turns, dice and all. They cover the game."""
    start = 0
    for end in range(1, len(frames)):
        entry, following = frames[end].entry, frames[end + 1].entry if end + 1 < len(frames) else None
        if not (
            following
            and (following.kind, following.seat) == (entry.kind, entry.seat)
            and _is_same_run(tutor, frames[end - 1].state, frames[end])
        ):
            yield start, end
            start = end


def _is_same_run(tutor: AnyTutor, before: Any, frame: Frame) -> bool:
    """A chore or an event between activations is a run of its own, or the next one would be told as it."""
    if tutor.actor(before) is not None:
        return tutor.actor(before) == tutor.actor(frame.state)
    asked, following = tutor.question(before), tutor.question(frame.state)
    return (
        bool(asked and following and asked.question in ("activating", following.question))
        and not frame.entry.dice
    )
