"""Settles a choice in heats: the candidates play the same futures, and those that fall behind drop out."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from statistics import fmean
from typing import Generic, NamedTuple, TypeVar

FutureT = TypeVar("FutureT")

GLANCES = 2
HEAT = 4
"""The futures of the first, short look, and of each heat."""
GLANCE_HOLDS = 0.65
"""The share of a gap at a glance that playouts bear out, as a rule."""
SPREAD = 0.045
"""By how much a glance misjudges the gap between two candidates, in chance of winning."""
LEAST_NOISE = 0.03
"""A few playouts can agree by accident."""
CONFIDENCE = 1.2
"""Nobody goes through who trails by so many standard errors."""
TRIFLE = 0.005
"""Or who could not be better by more than this."""
SURE = 0.99
"""A candidate that looks so good at a glance is simply taken."""


class Candidate(NamedTuple, Generic[FutureT]):
    glance: Callable[[FutureT], float]
    play: Callable[[FutureT], float]
    """The chance of winning that one future leaves, after a cheap playout and after a full one."""
    bias: float = 0.0
    """What habit and style add to that."""


def winner(candidates: Sequence[Candidate[FutureT]], futures: Iterator[FutureT], playouts: int) -> int:
    """Its place in the list. The first heat takes up to half of the full `playouts`."""
    if len(candidates) == 1:
        return 0
    first = list(islice(futures, GLANCES))
    glances = [fmean([each.glance(future) for future in first]) for each in candidates]
    results: list[list[float]] = [[] for _ in candidates]
    field, most = list(range(len(candidates))), max(2, playouts // (2 * HEAT))
    trust, doubt = 0.0, SPREAD
    while True:
        worth = {
            index: (trust * fmean(results[index]) if trust else 0)
            + (1 - trust) * GLANCE_HOLDS * glances[index]
            + candidates[index].bias
            for index in field
        }
        leader, *others = sorted(field, key=lambda index: -worth[index])
        close = [index for index in others if worth[leader] - worth[index] + TRIFLE < CONFIDENCE * doubt]
        field = [leader, *close][: min(most, playouts // HEAT)]
        if len(field) < 2 or glances[leader] > SURE:
            return leader
        for future in islice(futures, HEAT):
            for index in field:
                results[index].append(candidates[index].play(future))
        playouts -= HEAT * len(field)
        noise = _variance([results[index] for index in field])
        trust = SPREAD**2 / (SPREAD**2 + noise)
        doubt = (trust * noise) ** 0.5


def _variance(rows: Sequence[Sequence[float]]) -> float:
    """Of the difference between two candidates' means, once what each future did for all is taken off."""
    count = len(rows[0])
    by_future = [fmean(column) for column in zip(*rows, strict=True)]
    squares = 0.0
    for row in rows:
        lead = fmean(row) - fmean(by_future)
        squares += sum([(result - usual - lead) ** 2 for result, usual in zip(row, by_future, strict=True)])
    return (2 * squares / ((len(rows) - 1) * (count - 1)) + LEAST_NOISE**2) / count
