"""Racing some choices through the same imagined futures, and dropping those that fall behind."""

from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from operator import mul
from typing import NamedTuple

from turfwar_rules.bots.wild.luck import Luck


class Result(NamedTuple):
    value: float
    fortune: float
    """How much better the dice fell than their odds, on any scale. It is 0 on average."""
    work: int


class Terms(NamedTuple):
    budget: int
    """The work after which a race is called, however close it is."""
    lap: int
    """How many futures every runner goes through before the stragglers are dropped."""
    doubt: float
    """A runner is dropped once it trails by this many standard errors..."""
    trifle: float
    """...or could not lead by more than this."""


def race(
    head_starts: Sequence[float], run: Callable[[int, Luck], Result], lucks: Iterator[Luck], terms: Terms
) -> int:
    """The index of the winner. Each runner's head start is added to all its results."""
    results: dict[int, list[Result]] = {runner: [] for runner in range(len(head_starts))}
    leader, spent = 0, 0
    while len(results) > 1 and spent < terms.budget:
        for _ in range(terms.lap):
            luck = next(lucks)
            for runner, own in results.items():
                own.append(run(runner, luck))
                spent += own[-1].work
        rate = _worth_of_fortune(list(results.values()))
        values = {
            runner: [each.value - rate * each.fortune + head_starts[runner] for each in own]
            for runner, own in results.items()
        }
        leader, *others = sorted(values, key=lambda runner: -sum(values[runner]))
        # However close the field is, it thins as the budget goes, so that the last of it is spent on two.
        room = max(1, round(len(head_starts) * (1 - spent / terms.budget) ** 2))
        close = [runner for runner in others if _could_overtake(values[runner], values[leader], terms)]
        results = {runner: results[runner] for runner in (leader, *close[:room])}
    return leader


def _worth_of_fortune(results: Sequence[Sequence[Result]]) -> float:
    """The slope of value on fortune, among the runners of each future."""
    values: list[float] = []
    fortunes: list[float] = []
    for future in zip(*results, strict=True):
        mean = sum([each.fortune for each in future]) / len(future)
        fortunes += [each.fortune - mean for each in future]
        values += [each.value for each in future]
    spread = sum(map(mul, fortunes, fortunes))
    return max(0.0, sum(map(mul, fortunes, values)) / spread) if spread > 1e-9 else 0.0


def _could_overtake(values: list[float], leading: list[float], terms: Terms) -> bool:
    gaps = [value - lead for value, lead in zip(values, leading, strict=True)]
    mean = sum(gaps) / len(gaps)
    error = sqrt(sum([(gap - mean) ** 2 for gap in gaps]) / (len(gaps) - 1) / len(gaps))
    return mean + terms.doubt * error > terms.trifle
