"""The points that a pasted list says it has: its limit, its total, or a number that could be either."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from turfwar_rules.content.pasted.lines import Line, Notices

USUAL_LIMIT = 100

_NUMBER = r"(?:\d{1,3}(?:,\d{3})+|\d{1,9})"
AMOUNT = rf"(?:(?P<spent>{_NUMBER}) ?(?:/|of|out of) ?)?(?P<points>{_NUMBER})(?:[.,]0{{1,2}})?"
"""As in "100" and "96 of 100"."""


class Meaning(Enum):
    LIMIT = auto()
    TOTAL = auto()
    LIKELY_LIMIT = auto()
    """On a line of its own or the game's, above the entries."""
    LIKELY_TOTAL = auto()
    """In the title, or below the entries."""


class Stated(NamedTuple):
    line: Line
    points: int
    meaning: Meaning


def stated_in(line: Line, match: re.Match[str], meaning: Meaning) -> list[Stated]:
    """What a match of AMOUNT says."""
    if not match["points"]:
        return []
    points = int(match["points"].replace(",", ""))
    if match["spent"]:
        spent = int(match["spent"].replace(",", ""))
        return [Stated(line, spent, Meaning.TOTAL), Stated(line, points, Meaning.LIMIT)]
    return [Stated(line, points, meaning)]


def settle(stated: Sequence[Stated], cost: int, as_stated: int, notices: Notices) -> Stated | None:
    """Finds the limit, and checks each total against `cost`. `as_stated` is the sum of the list's prices."""
    limit = None
    for each in sorted(stated, key=lambda each: each.meaning is not Meaning.LIMIT):
        adds_up = each.points in (cost, as_stated)
        if _is_limit(each, limit, cost, adds_up=adds_up):
            if limit and limit.points != each.points:
                raise each.line.error(
                    f"the limit is {limit.points} points on line {limit.line.number} "
                    f"and {each.points} here: keep one"
                )
            plain = each.meaning is Meaning.LIKELY_LIMIT and _is_round(each.points) and not adds_up
            if not (limit or plain or each.meaning is Meaning.LIMIT or each.points == USUAL_LIMIT):
                notices.add(each.line, f"{each.points} points is read as the limit. The list costs {cost}.")
            limit = limit or each
        elif each.points != cost:
            notices.add(each.line, f"The list says that it costs {each.points} points, but it costs {cost}.")
        elif each.meaning is not Meaning.TOTAL and not limit and (cost > USUAL_LIMIT or _is_round(cost)):
            advice = f'To make it the limit, add the line "Limit: {cost}".'
            notices.add(each.line, f"{cost} points is read as the list's total. {advice}")
    return limit


def _is_round(points: int) -> bool:
    return points % 10 == 0 or points % 25 == 0


def _is_limit(stated: Stated, limit: Stated | None, cost: int, *, adds_up: bool) -> bool:
    points, meaning = stated.points, stated.meaning
    if meaning in (Meaning.LIMIT, Meaning.TOTAL):
        return meaning is Meaning.LIMIT
    if limit:
        rival = meaning is Meaning.LIKELY_LIMIT and _is_round(points) and not adds_up
        return rival or points == limit.points
    if meaning is Meaning.LIKELY_LIMIT:
        return _is_round(points) or not adds_up
    return points == USUAL_LIMIT or (
        points >= cost and (points % 50 == 0 or (_is_round(points) and not adds_up))
    )
