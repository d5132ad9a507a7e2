"""Settles a choice in heats: many candidates play a few futures, and the best of them go on to play more."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import islice
from statistics import fmean
from typing import Generic, NamedTuple, TypeVar

from turfwar_rules.bots.mean.expert.playout import Ending

FutureT = TypeVar("FutureT")

KEPT = 0.67
"""The most of the field that goes through to the next heat."""
CONFIDENCE = 1.5
"""Nobody goes through who trails by so many standard errors."""
TRIFLE = 0.06
"""Or who could not be better by so many points."""
SPREAD = 2.0
"""The points by which two candidates' chances truly differ as a rule, against which noise is weighed."""
LAPSES = 1.2
"""The noise that more playouts do not cure, because their figures play by rule of thumb."""


class Candidate(NamedTuple, Generic[FutureT]):
    command: Hashable
    """Those that start alike need not be told apart yet."""
    play: Callable[[FutureT], Ending]
    bias: float = 0.0
    """The points that are added to its playouts."""


class Rates(NamedTuple):
    """What the two parts of an ending are worth, in points."""

    chance: float
    blows: float


def winner(
    candidates: Sequence[Candidate[FutureT]], futures: Iterator[FutureT], heat: int, rates: Rates
) -> int:
    """Its place in the list; the first wins a tie. A heat has about `heat` playouts, or two each."""
    endings: list[list[Ending]] = [[] for _ in candidates]
    field = list(range(len(candidates)))
    while len({candidates[index].command for index in field}) > 1:
        for future in islice(futures, 2 * max(1, round(heat / len(field) / 2))):
            for index in field:
                endings[index].append(candidates[index].play(future))
        rows = _in_points([endings[index] for index in field], rates)
        means = {index: fmean(row) + candidates[index].bias for index, row in zip(field, rows, strict=True)}
        doubt = CONFIDENCE * _error(rows)
        leader, *others = sorted(field, key=lambda index: -means[index])[: int(KEPT * len(field))]
        field = [leader, *[index for index in others if means[leader] - means[index] + TRIFLE < doubt]]
    return field[0]


def _in_points(rows: Sequence[Sequence[Ending]], rates: Rates) -> list[list[float]]:
    """The chances count for less the more that the dice have swung them."""
    noise = rates.chance * _error([[ending.chance for ending in row] for row in rows])
    trusted = rates.chance * SPREAD**2 / (SPREAD**2 + LAPSES**2 + noise**2)
    return [[trusted * ending.chance + rates.blows * ending.blows for ending in row] for row in rows]


def _error(rows: Sequence[Sequence[float]]) -> float:
    """Of the difference between two candidates' means, once what each future did for all is taken off."""
    count = len(rows[0])
    by_future = [sum(column) / len(column) for column in zip(*rows, strict=True)]
    squares = 0.0
    for row in rows:
        lead = (sum(row) - sum(by_future)) / count
        squares += sum([(result - usual - lead) ** 2 for result, usual in zip(row, by_future, strict=True)])
    return float((2 * squares / ((len(rows) - 1) * (count - 1) * count)) ** 0.5)
