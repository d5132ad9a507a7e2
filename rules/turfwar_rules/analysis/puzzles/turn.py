"""One turn of one seat, cut out of a game and played by its real rules."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from functools import reduce
from random import Random
from typing import Any, Generic, NamedTuple

from turfwar_rules.analysis.puzzles.goals import Goal, Tally
from turfwar_rules.core.dice import Dice
from turfwar_rules.core.game import CommandT, Decision, EventT, Game, StateT

_WORTH_SHOWING = 0.15
"""A success that is less likely than this is not staged."""


class Fall(NamedTuple):
    """All the throws of a command's dice that have the same effect, and the faces of one of them."""

    chance: float
    faces: tuple[int, ...]
    success: bool = False


class Result(NamedTuple):
    """Where a command can lead."""

    state: Any
    events: Sequence[Any] = ()
    over: bool = False
    """The goal is met, or the turn has ended."""
    met: bool = False
    chance: float = 1.0
    success: bool = False


class _Loaded(Dice):
    """Some given faces. Those after them belong to the next turn, or draw cards that cannot be played."""

    __slots__ = ("_given",)

    def __init__(self, given: tuple[int, ...]) -> None:
        super().__init__()
        self._given = given

    def _face(self, sides: int) -> int:
        rolled = len(self.faces)
        return self._given[rolled] if rolled < len(self._given) else rolled % sides + 1


class Turn(ABC, Generic[StateT, CommandT, EventT]):
    def __init__(self, game: Game[Any, StateT, Any, CommandT, EventT], view: Any, goal: Goal) -> None:
        self.game, self.goal = game, goal
        self.seat: int = view.viewer
        self.start = game.sample(view, Random(0))
        self._before = self.tally(self.start)

    # What each game supplies.

    @abstractmethod
    def tally(self, state: StateT) -> Tally: ...

    @abstractmethod
    def key(self, state: StateT) -> Hashable:
        """Alike for states that have the same chances."""

    @abstractmethod
    def is_past(self, state: StateT, command: CommandT, event: EventT) -> bool:
        """Whether an event of a command comes after the turn."""

    @abstractmethod
    def falls(self, state: StateT, events: Sequence[EventT]) -> Sequence[Fall]:
        """Every way for the dice of these events to fall, if any were thrown."""

    @abstractmethod
    def has_reserves(self, state: StateT) -> bool:
        """Whether the player has more to try after the figure that is acting."""

    @abstractmethod
    def plans(self, state: StateT) -> Iterable[Sequence[CommandT]]:
        """The player's choices, with one standing for all that come to the same, and the plainest first.

        Only the last command of each may throw dice.
        """

    @abstractmethod
    def obvious_plans(self, state: StateT) -> Iterable[Sequence[CommandT]]:
        """Those of a player who goes straight for the goal."""

    def actors(self) -> Sequence[int]:
        """The figures that are still to act as the puzzle begins."""
        return ()

    def bounties(self) -> Sequence[tuple[int, int]]:
        """The enemies nearest to them, each with the points for taking it out."""
        return ()

    def assets(self) -> Sequence[tuple[str, str]]:
        """The name and text of whatever the player has that the odds on the screen do not show."""
        return ()

    def objection(self, command: CommandT) -> str:
        """Why a puzzle does not allow a command, though the rules may."""
        return ""

    # Playing.

    def is_ours(self, state: StateT) -> bool:
        pending = self.game.pending(state)
        return isinstance(pending, Decision) and pending.seat == self.seat

    def legal(self, state: StateT) -> Sequence[CommandT]:
        pending = self.game.pending(state)
        assert isinstance(pending, Decision)
        return self.game.legal(self.game.view(state, pending.seat))

    def scored(self, state: StateT) -> int:
        return self.tally(state).score - self._before.score

    def results(self, state: StateT, command: CommandT) -> list[Result]:
        """Their chances add up to 1. Raises the rules' Refusal for an illegal command."""
        tried = self.throw(state, command, Fall(1.0, ()))
        return [self.throw(state, command, fall) for fall in self.falls(state, tried.events)] or [tried]

    def throw(self, state: StateT, command: CommandT, fall: Fall) -> Result:
        step = self.game.decide(state, command, _Loaded(fall.faces))
        after, events, ended = step.state, step.events, False
        for place, event in enumerate(events):
            if self.is_past(state, command, event):
                events, ended = events[:place], True
                after = reduce(self.game.evolve, events, state)
                break
        met = self.goal.is_met(self._before, self.tally(after))
        return Result(after, events, ended or met, met, fall.chance, fall.success)

    def staged(self, state: StateT, results: Sequence[Result]) -> Result:
        """The result that a player is shown. It keeps the turn going, so that all their line is seen.

        It is never one that gives the enemy a choice, since no roll is sure to do that.
        """
        saving = self.has_reserves(state)
        likely_end = sum(result.chance for result in results if result.met) >= _WORTH_SHOWING

        def rank(result: Result) -> tuple[bool, bool, float]:
            wanted = not result.over if saving else result.met and likely_end
            return wanted, result.success and result.chance >= _WORTH_SHOWING, result.chance

        return max((result for result in results if result.over or self.is_ours(result.state)), key=rank)


AnyTurn = Turn[Any, Any, Any]
