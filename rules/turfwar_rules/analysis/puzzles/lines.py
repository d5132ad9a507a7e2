"""A line of play through a puzzle, and its telling as the moves that a person would count."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from turfwar_rules.analysis.puzzles.goals import Words
from turfwar_rules.analysis.puzzles.turn import AnyTurn, Result

Edge = tuple[str, int]
"""A modifier's name, and what it does for the player."""

ON_THE_WAY: Words = ("move",)
"""Left unsaid, if whatever comes next rolls no dice."""


class Step(NamedTuple):
    state: Any
    command: Any
    results: Sequence[Result]
    shown: Result
    """The one of the results that was staged."""


class Move(NamedTuple):
    words: Words
    figure: int | None = None
    odds: str = ""
    """The sums of its roll, and its chance."""
    edges: tuple[Edge, ...] = ()
    part_of: Hashable = None
    """Moves that share this are told as one, up to the next roll."""
    end: int = 0
    """How many commands of the line have been given once it is made."""


Teller = Callable[[Step], Move | None]
"""Gives nothing for a command that is not worth a word."""


def take_step(turn: AnyTurn, state: Any, command: Any) -> Step:
    results = turn.results(state, command)
    return Step(state, command, results, turn.staged(state, results))


def play_line(turn: AnyTurn, commands: Iterable[Any]) -> list[Step]:
    steps, state = [], turn.start
    for command in commands:
        steps.append(step := take_step(turn, state, command))
        if step.shown.over:
            break
        state = step.shown.state
    return steps


def moves_of(steps: Sequence[Step], tell: Teller) -> list[Move]:
    moves: list[Move] = []
    for end, step in enumerate(steps, 1):
        if not (move := tell(step)):
            continue
        last = moves[-1] if moves else None
        if last and move.part_of is not None and last.part_of == move.part_of and not last.odds:
            is_on_the_way = last.words in (move.words, ON_THE_WAY) and not move.odds
            words = move.words if is_on_the_way else (*last.words, ", then ", *move.words)
            moves[-1] = move._replace(words=words, end=end)
        else:
            moves.append(move._replace(end=end))
    return moves


def sums(ours: Sequence[Edge], theirs: Sequence[Edge]) -> str:
    """Such as "5 (support +1) against 3". The first of each side is the figure's own rating."""

    def side(terms: Sequence[Edge]) -> str:
        others = ", ".join(f"{name} {amount:+}" for name, amount in terms[1:])
        return f"{sum(amount for _, amount in terms)}{f' ({others})' if others else ''}"

    return f"{side(ours)} against {side(theirs)}"


def edges(ours: Sequence[Edge], theirs: Sequence[Edge]) -> tuple[Edge, ...]:
    return *ours[1:], *((name, -amount) for name, amount in theirs[1:])
