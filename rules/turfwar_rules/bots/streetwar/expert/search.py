"""Finds the ways to finish a turn, by a beam search that carries on one line for each idea."""

from turfwar_rules.bots.streetwar.expert.lines import Scales, Weighed
from turfwar_rules.bots.streetwar.expert.moves import Moves

MOST_PLAYS = 14
"""How far a plan looks. Only a long chain of swaps comes near it."""


def plans(scales: Scales, width: int) -> list[Weighed]:
    """The best plan for each hand and score, best first. One with no commands ends the turn at once.

    `width` is how many half-played turns are carried on at each depth.
    """
    best: dict[object, Weighed] = {}
    for plan in sorted(
        _explore(scales, width), key=lambda each: (-round(each.worth, 6), len(each.line.commands))
    ):
        line = plan.line
        if line.may_end:
            best.setdefault((line.hand, line.points, len(line.draws)), plan)
    return list(best.values())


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
