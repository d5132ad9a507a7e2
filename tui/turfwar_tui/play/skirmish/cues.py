"""What there is to see of an event. Cues drive both the animation and the marks that stay behind."""

from typing import NamedTuple


class Walk(NamedTuple):
    figure: int
    path: tuple[int, ...]
    """Both ends are included, but for a single cell on which the figure appears or lands."""


class Blow(NamedTuple):
    attacker: int
    defender: int


class Flash(NamedTuple):
    """Two columns, shown for a moment over a figure."""

    figure: int
    text: str


class Fall(NamedTuple):
    figure: int


class Sparkle(NamedTuple):
    """Something is done to a cell."""

    cell: int


Cue = Walk | Blow | Flash | Fall | Sparkle
