"""What a bot leans towards when its plans are close. A level says how well it plays, and a style how."""

from random import Random
from typing import Annotated, Any, Protocol

from msgspec import Meta, Struct

Leaning = Annotated[float, Meta(ge=-1, le=1)]


class Style(Struct, frozen=True, forbid_unknown_fields=True):
    """Each runs from -1 to 1. Every game's `leaning.py` says what they are worth there, in points."""

    daring: Leaning = 0.0
    """Attacking, whatever it invites. Below zero, staying out of harm's way."""
    throwing: Leaning = 0.0
    """Throws rather than fights. In Streetwar, burning cards."""
    duty: Leaning = 0.0
    """The mission's objectives rather than the enemy. In Streetwar, combos."""
    headhunting: Leaning = 0.0
    """The enemy's leader rather than the rest. In Streetwar, the biggest cards."""


PLAIN = Style()


class Level(Protocol):
    """A bot that can play in any style."""

    def __call__(self, view: Any, rng: Random, style: Style = PLAIN) -> Any: ...
