"""Picks among a few choices by playouts, and stops as soon as one is clearly ahead."""

from collections.abc import Callable, Hashable, Sequence
from statistics import fmean
from typing import TypeVar

from turfwar_rules.bots.mean.luck import Fortune, Luck

T = TypeVar("T")

BUDGET = 240
"""Playouts for one decision of a five-figure gang against another, at most."""
ROUND = 6
"""Playouts of each choice between one weeding and the next."""
CONFIDENCE = 1.7
"""A choice is dropped once it trails by so many standard errors."""
TRIFLE = 0.04
"""Or once it could not be better by more than this."""


def race(
    choices: Sequence[T],
    value: Callable[[T, Luck], float],
    fortune: Fortune,
    command: Callable[[T], Hashable],
) -> T:
    """Choices that start with the same `command` need not be told apart yet. The first wins a tie."""
    commands = [command(choice) for choice in choices]
    values: list[list[float]] = [[] for _ in choices]
    field, left = list(range(len(choices))), BUDGET * 10 // max(10, fortune.figures)
    while len({commands[index] for index in field}) > 1 and (left := left - ROUND * len(field)) >= 0:
        for _ in range(ROUND):
            luck = fortune.roll()
            for index in field:
                values[index].append(value(choices[index], luck))
        field.sort(key=lambda index: -sum(values[index]))
        field[1:] = [index for index in field[1:] if _close(values[field[0]], values[index])]
    return choices[field[0]]


def _close(leader: list[float], rival: list[float]) -> bool:
    """Both met the same dice, so it is their difference, run by run, that has to be clear."""
    leads = [ahead - behind for ahead, behind in zip(leader, rival, strict=True)]
    mean = fmean(leads)
    variance = sum([(lead - mean) ** 2 for lead in leads]) / (len(leads) - 1)
    return bool(mean + TRIFLE < CONFIDENCE * (variance / len(leads)) ** 0.5)
