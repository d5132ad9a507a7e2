"""Settles a choice in heats: many candidates play a few futures, and the best of them go on to play more."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from turfwar_rules.bots.mean.expert.futures import Future

KEPT = 0.67
"""The most of the field that goes through to the next heat."""
CONFIDENCE = 1.5
"""Nobody goes through who trails by so many standard errors."""
TRIFLE = 0.003
"""Or who could not win more often by this much."""


class Candidate(NamedTuple):
    command: Hashable
    """Those that start alike need not be told apart yet."""
    play: Callable[[Future], float]
    bias: float = 0.0
    """What is added to the mean of its playouts."""


def winner(candidates: Sequence[Candidate], futures: Iterator[Future], heat: int) -> int:
    """Its place in the list; the first wins a tie. A heat has about `heat` playouts, or two each."""
    results: list[list[float]] = [[] for _ in candidates]
    field = list(range(len(candidates)))
    while len({candidates[index].command for index in field}) > 1:
        for future in islice(futures, 2 * max(1, round(heat / len(field) / 2))):
            for index in field:
                results[index].append(candidates[index].play(future) + candidates[index].bias)
        means = {index: sum(results[index]) / len(results[index]) for index in field}
        doubt = CONFIDENCE * _error([results[index] for index in field])
        leader, *others = sorted(field, key=lambda index: -means[index])[: int(KEPT * len(field))]
        field = [leader, *[index for index in others if means[leader] - means[index] + TRIFLE < doubt]]
    return field[0]


def _error(rows: Sequence[Sequence[float]]) -> float:
    """Of the difference between two candidates' means, once what each future did for all is taken off."""
    count = len(rows[0])
    by_future = [sum(column) / len(column) for column in zip(*rows, strict=True)]
    squares = 0.0
    for row in rows:
        lead = (sum(row) - sum(by_future)) / count
        squares += sum([(result - usual - lead) ** 2 for result, usual in zip(row, by_future, strict=True)])
    return float((2 * squares / ((len(rows) - 1) * (count - 1) * count)) ** 0.5)
