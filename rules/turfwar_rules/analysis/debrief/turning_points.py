"""The moments at which a game swung."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from turfwar_rules.core.game import Standing


class TurningPoint(NamedTuple):
    step: int
    seat: int
    """Who gained most by it."""
    gain: int
    took_lead: bool


def _leader(scores: Sequence[int]) -> int | None:
    return scores.index(max(scores)) if scores.count(max(scores)) == 1 else None


def turning_points(standings: Sequence[Standing], most: int) -> list[TurningPoint]:
    """The steps that moved the scores most, in order of play.

    Taking the lead counts double, and its last change of hands is kept however small it was.
    """
    found = []
    for step, (before, after) in enumerate(pairwise(standings), 1):
        gains = [new - old for old, new in zip(before.scores, after.scores, strict=True)]
        seat = gains.index(max(gains))
        if gains[seat] > 0:
            took_lead = _leader(after.scores) == seat != _leader(before.scores)
            found.append(TurningPoint(step, seat, gains[seat], took_lead))
    last_lead = max((point.step for point in found if point.took_lead), default=None)

    def weight(point: TurningPoint) -> tuple[bool, int, int]:
        return point.step == last_lead, point.gain * (2 if point.took_lead else 1), point.step

    found.sort(key=weight, reverse=True)
    return sorted(found[:most])
