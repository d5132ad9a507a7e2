"""Finds the best ways to finish a turn: a beam search for the ideas, then a closer look at where cards go."""

from typing import NamedTuple

from turfwar_rules.bots.streetwar.expert.lines import Scales, Weighed
from turfwar_rules.bots.streetwar.expert.moves import Moves
from turfwar_rules.bots.streetwar.expert.polish import polish

MOST_PLAYS = 14
"""How far a plan looks. Only a long chain of swaps comes near it."""
WITHIN_REACH = 3.0
"""A plan that is more points than this behind the best will not catch up by moving its cards."""


class Effort(NamedTuple):
    beam: int
    """How many half-played turns are carried on at each depth."""
    polished: int
    """How many of the best plans are then polished."""


def plans(scales: Scales, effort: Effort) -> list[Weighed]:
    """The best plan for each idea, best first. One with no commands ends the turn at once."""
    ideas: dict[object, Weighed] = {}
    for ending in _best_first(_explore(scales, effort.beam)):
        line = ending.line
        if line.may_end:
            ideas.setdefault((line.hand, line.points, len(line.draws)), ending)
    found = list(ideas.values())
    close = [each for each in found[: effort.polished] if each.worth > found[0].worth - WITHIN_REACH]
    return _best_first([*(polish(scales, each) for each in close), *found[len(close) :]])


def _best_first(endings: list[Weighed]) -> list[Weighed]:
    return sorted(endings, key=lambda each: (-round(each.worth, 6), len(each.line.commands)))


def _explore(scales: Scales, width: int) -> list[Weighed]:
    beam = [scales.weigh(scales.root)]
    found, gains = beam.copy(), {scales.root.position: 0.0}
    for _ in range(MOST_PLAYS):
        reached = []
        for parent in beam:
            for line in Moves(parent, scales):
                if gains.get(position := line.position, -1) < line.points + line.hope:
                    gains[position] = line.points + line.hope
                    reached.append(scales.size_up(line, parent))
        ideas: dict[object, tuple[float, Weighed]] = {}
        leaders: list[tuple[float, Weighed]] = []
        for rough in sorted(reached, key=lambda rough: -rough.at_best):
            if len(leaders) == width and rough.at_best < leaders[-1][0]:
                break
            found.append(weighed := scales.weigh(rough.line))
            promise = scales.promise(rough, weighed)
            if rough.idea not in ideas or promise > ideas[rough.idea][0]:
                ideas[rough.idea] = promise, weighed
                leaders = sorted(ideas.values(), key=lambda each: -each[0])[:width]
        beam = [weighed for _, weighed in leaders]
    return found
