"""The exact chance of a goal: the best of the player's plans, over every fall of the dice."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from turfwar_rules.analysis.puzzles.turn import AnyTurn, Result

ROUNDING = 1e-9
"""Chances that differ by less than this are the same."""

Commands = tuple[Any, ...]


class TooWide(Exception):
    """The search needs more plans than it was allowed."""


class Solver:
    def __init__(self, turn: AnyTurn, most_plans: int | None = None) -> None:
        self.turn, self.most_plans = turn, most_plans
        self.plans_tried = 0
        self._best: dict[Hashable, float] = {}
        self._obvious: dict[Hashable, tuple[float, Commands]] = {}

    def chance(self, result: Result) -> float:
        """With the best play from there on, by both sides."""
        if result.over:
            return float(result.met)
        turn, state = self.turn, result.state
        key = turn.key(state)
        if key not in self._best:
            if turn.is_ours(state):
                self._best[key] = self._best_of(state, turn.plans(state))[0]
            else:
                self._best[key] = min(self.chance_of(state, (answer,)) for answer in turn.legal(state))
        return self._best[key]

    def chance_of(self, state: Any, plan: Sequence[Any], to_beat: float = -1.0) -> float:
        """Once it is clear that this is no more than `to_beat`, it gives a bound that is no more either."""
        most = 1.0
        for result in sorted(self.follow(state, plan)[1], key=lambda each: (not each.over, -each.chance)):
            most -= result.chance * (1 - self.chance(result))
            if most <= to_beat:
                break
        return max(0.0, most)

    def best_line(self) -> Commands:
        """The player's commands, as the dice are staged."""
        turn, now = self.turn, Result(self.turn.start)
        line: list[Any] = []
        while not now.over:
            plan = self._best_of(now.state, turn.plans(now.state))[1]
            line += plan
            now = turn.staged(*self.follow(now.state, plan))
        return tuple(line)

    def obvious_line(self, now: Result) -> tuple[float, Commands]:
        """The best of the obvious lines, with its chance as a player would be given it."""
        if now.over:
            return float(now.met), ()
        key = self.turn.key(now.state)
        if key not in self._obvious:
            lines = (self._go_straight(now.state, plan) for plan in self.turn.obvious_plans(now.state))
            self._obvious[key] = max(lines, key=lambda line: line[0])
        return self._obvious[key]

    def straight_chance(self, now: Result) -> float:
        """With obvious play however the dice fall. It needs no search, so it is a quick first look."""
        if now.over:
            return float(now.met)
        turn, state = self.turn, now.state
        plans = turn.obvious_plans(state) if turn.is_ours(state) else [turn.legal(state)[:1]]
        return max(
            sum(result.chance * self.straight_chance(result) for result in self.follow(state, plan)[1])
            for plan in plans
        )

    def elsewhere(self, results: Sequence[Result], shown: Result) -> float:
        """The part of a command's chance that lies in the results which were not shown."""
        return sum(result.chance * self.chance(result) for result in results if result is not shown)

    def _go_straight(self, state: Any, plan: Sequence[Any]) -> tuple[float, Commands]:
        state, results = self.follow(state, plan)
        shown = self.turn.staged(state, results)
        onward, rest = self.obvious_line(shown)
        return self.elsewhere(results, shown) + shown.chance * onward, (*plan, *rest)

    def _best_of(self, state: Any, plans: Iterable[Sequence[Any]]) -> tuple[float, Sequence[Any]]:
        best: tuple[float, Sequence[Any]] = -1.0, ()
        for plan in plans:
            chance = self.chance_of(state, plan, best[0] + ROUNDING)
            if chance > best[0] + ROUNDING:
                best = chance, plan
            if chance > 1 - ROUNDING:
                break
        return best

    def follow(self, state: Any, plan: Sequence[Any]) -> tuple[Any, list[Result]]:
        """The state in which the plan's last command is given, and what can come of it."""
        self.plans_tried += 1
        if self.most_plans is not None and self.plans_tried > self.most_plans:
            raise TooWide
        for command in plan[:-1]:
            (result,) = self.turn.results(state, command)
            if result.over:
                return state, [result]
            state = result.state
        return state, self.turn.results(state, plan[-1])
