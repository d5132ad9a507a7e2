"""One item in the paper."""

from typing import NamedTuple

from turfwar_rules.campaign.fights import Fight
from turfwar_tui.drawing.lines import Line


class Story(NamedTuple):
    headline: Line
    body: Line
    fight: Fight | None
    step: int
    """Where its replay opens."""
    weight: int
    seats: tuple[int, ...]
    """The gangs that it concerns."""
