"""Settles a choice in heats: the candidates play the same futures, and those that fall behind drop out."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from statistics import fmean
from typing import Generic, NamedTuple, TypeVar

FutureT = TypeVar("FutureT")

HEAT = 6
"""The futures of the first heat. Each later one has as many again."""
SPREAD = 0.035
"""By how much habit misjudges the gap between two candidates as a rule, in chance of winning."""
LEAST_NOISE = 0.03
"""A few playouts can agree by accident."""
CONFIDENCE = 1.0
"""Nobody goes through who trails by so many standard errors."""
TRIFLE = 0.004
"""Or who could not be better by more than this."""


class Candidate(NamedTuple, Generic[FutureT]):
    play: Callable[[FutureT], float]
    """The chance of winning that one future leaves."""
    habit: float
    """What it is expected to be worth before any is played. Playouts outweigh this in time."""
    leaning: float = 0.0
    """What a style adds, whatever they show."""


def winner(candidates: Sequence[Candidate[FutureT]], futures: Iterator[FutureT], playouts: int) -> int:
    """Its place in the list. After the first, no heat is begun that would overrun the `playouts`."""
    results: list[list[float]] = [[] for _ in candidates]
    field = list(range(len(candidates)))
    while len(field) > 1:
        for future in islice(futures, HEAT):
            for index in field:
                results[index].append(candidates[index].play(future))
        playouts -= HEAT * len(field)
        noise = _variance([results[index] for index in field])
        trust = SPREAD**2 / (SPREAD**2 + noise)
        worth = {
            index: trust * fmean(results[index]) + (1 - trust) * each.habit + each.leaning
            for index, each in enumerate(candidates)
            if index in field
        }
        leader, *others = sorted(field, key=lambda index: -worth[index])
        doubt = CONFIDENCE * (trust * noise) ** 0.5
        field = [leader, *[index for index in others if worth[leader] - worth[index] + TRIFLE < doubt]]
        del field[max(1, playouts // HEAT) :]
    return field[0]


def _variance(rows: Sequence[Sequence[float]]) -> float:
    """Of the difference between two candidates' means, once what each future did for all is taken off."""
    count = len(rows[0])
    by_future = [fmean(column) for column in zip(*rows, strict=True)]
    squares = 0.0
    for row in rows:
        lead = fmean(row) - fmean(by_future)
        squares += sum([(result - usual - lead) ** 2 for result, usual in zip(row, by_future, strict=True)])
    return (2 * squares / ((len(rows) - 1) * (count - 1)) + LEAST_NOISE**2) / count
