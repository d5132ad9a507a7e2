"""Tells luck from judgement: a command is worth the mean of what its dice could have brought."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

from turfwar_rules.analysis.coach.findings import Chances
from turfwar_rules.analysis.coach.futures import Future, Futures
from turfwar_rules.analysis.coach.tutors import AnyTutor, tutor_of
from turfwar_rules.core.errors import Refusal
from turfwar_rules.table.timeline import Frame

THROWS = 24


class Reckoning(NamedTuple):
    chances: Chances
    luck: Chances
    """How far they are above what was to be expected of the step."""


def reckon(game: str, frames: Sequence[Frame]) -> list[Reckoning]:
    """For each frame but the first."""
    tutor, found = tutor_of(game), []
    for before, (entry, state) in pairwise(frames):
        chances = expected = tutor.chances(state)
        if entry.kind == "command" and entry.dice:
            expected = _expected(tutor, before.state, entry.command, entry.seq) or tutor.chances(before.state)
        luck = tuple(got - due for got, due in zip(chances, expected, strict=True))
        found.append(Reckoning(chances, luck))
    return found


def _expected(tutor: AnyTutor, state: Any, command: Any, seq: int) -> Chances | None:
    """None for a command of an older game that today's rules refuse."""
    futures = Futures(THROWS, f"swing/{seq}")
    try:
        ends = [Future(tutor, futures, number).decide(state, command).state for number in range(THROWS)]
    except Refusal:
        return None
    return tuple(map(fmean, zip(*map(tutor.chances, ends), strict=True)))
