"""What a game's screen has to say about it afterwards."""

from collections.abc import Sequence
from typing import NamedTuple

from turfwar_tui.drawing.lines import Line


class Luck(NamedTuple):
    actual: float
    expected: float


class Review(NamedTuple):
    highlights: Sequence[tuple[str, Line]]
    """Each a label, such as "Best figure", and what earned it."""
    luck_in: str
    """What luck is counted in, such as "Attack rolls won"."""
    luck: Sequence[Luck]
    """By seat."""
