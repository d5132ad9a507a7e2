"""Spending the points that a list has left. Filling only ever adds."""

from contextlib import suppress
from itertools import islice
from random import Random

from msgspec.structs import replace

from turfwar_rules.content.games import GANG_PARTS, AnyGang
from turfwar_rules.content.gangs.lists import card_names, verdict_on
from turfwar_rules.content.parts.cards import Cards, by_name
from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.text import fold

_ATTEMPTS = 40


def fill(gang: AnyGang, cards: Cards, rng: Random) -> AnyGang:
    """The legal completion, of several random ones, that spends most. Refuses if it finds none."""
    best: AnyGang | None = None
    most = -1
    known = by_name(cards)
    attempts = _ATTEMPTS if all(fold(name) in known for name in card_names(gang)) else 0
    for full in islice(GANG_PARTS[gang.game].completions(gang, cards, rng), attempts):
        verdict = verdict_on(full, cards)
        if not verdict.problems and verdict.points > most:
            best, most = full, verdict.points
        if most == gang.points:
            break
    if best is None:
        problem = verdict_on(gang, cards).problems[0]
        raise Refusal(problem.rule, f"Adding to this list cannot make it legal. {problem.message}")
    return best


def refitted(gang: AnyGang, cards: Cards, points: int) -> AnyGang:
    """A ready gang, trimmed and filled to be legal with these cards at these points, if it can be."""
    if gang.points == points and not verdict_on(gang, cards).problems:
        return gang
    for cut in GANG_PARTS[gang.game].trimmings(replace(gang, points=points), cards):
        with suppress(Refusal):
            return fill(cut, cards, Random(gang.name))
    return gang
