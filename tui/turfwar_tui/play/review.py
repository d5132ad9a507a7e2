"""What a game's screen has to say about it afterwards."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from turfwar_rules.analysis.debrief.luck import Luck
from turfwar_rules.core.game import EventT
from turfwar_tui.drawing.lines import Line, joined


class FigureReport(NamedTuple):
    seat: int
    name: Line
    fate: Line
    deeds: Line


class Review(NamedTuple):
    highlights: Sequence[tuple[str, Line]]
    """Each a label, such as "Best figure", and what earned it."""
    luck: Sequence[Luck]
    """By seat."""
    luck_in_words: Callable[[Luck], str]
    headline: Callable[[int], Line]
    """What scored at a step, in a few words. It may be empty."""
    figures: Sequence[FigureReport] = ()


def headlines(steps: Sequence[Sequence[EventT]], word: Callable[[EventT], Line]) -> Callable[[int], Line]:
    """A review's `headline`. `word` gives nothing for an event that is not worth one."""
    return lambda step: joined(filter(None, map(word, steps[step])), "; ")
