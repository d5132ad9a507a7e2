"""A league's terms, and the events of its log. They name entrants by number, and never a member."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from turfwar_rules.core.text import Name
from turfwar_rules.storage.terms import Timing

Format = Literal["round-robin", "knockout"]

Pair = tuple[int, int | None]
"""Entrants by seat. One who has no opponent has a bye."""


class LeagueTerms(Struct, frozen=True):
    name: Name
    game: str
    format: Format
    places: int
    round_seconds: Annotated[int, Meta(gt=0)]
    timing: Timing
    rated: bool


class Verdict(Struct, frozen=True, omit_defaults=True):
    how: Literal["played", "conceded", "time", "forfeit", "unplayed", "bye"]
    winners: tuple[int, ...]
    """Both for a draw, and neither if both forfeit."""
    scores: tuple[int, int] = (0, 0)
    through: int | None = None
    """Who goes on, in a knockout."""


class Started(Struct, frozen=True, tag="started"):
    seeds: tuple[int, ...]
    """The entrants, the strongest first."""


class Drawn(Struct, frozen=True, tag="drawn"):
    """One more round is known."""

    pairs: tuple[Pair, ...]


class Opened(Struct, frozen=True, tag="opened"):
    """The next round has begun. Later events mean its fixtures, by their places in it."""


class Arranged(Struct, frozen=True, tag="arranged"):
    fixture: int
    game: int


class Came(Struct, frozen=True, tag="came"):
    """An entrant has sat down at a live fixture's table."""

    fixture: int
    entrant: int


class Settled(Struct, frozen=True, tag="settled"):
    fixture: int
    verdict: Verdict


class Withdrew(Struct, frozen=True, tag="withdrew"):
    entrant: int


class Finished(Struct, frozen=True, tag="finished"):
    order: tuple[int, ...]
    champion: int | None


LeagueEvent = Started | Drawn | Opened | Arranged | Came | Settled | Withdrew | Finished
