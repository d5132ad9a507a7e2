"""What the players of a server's table have agreed, beside the game's own options."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from turfwar_rules.storage.database import StoreError
from turfwar_rules.storage.summaries import source_of

MINUTE, HOUR, DAY = 60, 3600, 86_400

TERMS_COLUMNS = "code, public, hints, rated, timing, origin, title"

_Seconds = Annotated[int, Meta(ge=0, le=365 * DAY)]


class Timing(Struct, frozen=True):
    pace: Literal["untimed", "live", "slow"] = "untimed"
    seconds: _Seconds = 0
    """Live: each player's time for the whole game. Slow: the time for each move."""
    increment: _Seconds = 0
    """What each move adds to a live clock."""
    timeout: Literal["lose", "stand-in"] = "lose"
    """Whoever runs out concedes, or else a bot plays the rest of their game."""


UNTIMED = Timing()


def live_clock(minutes: int, increment: int) -> Timing:
    return Timing("live", minutes * MINUTE, increment)


def days_a_move(days: int) -> Timing:
    return Timing("slow", days * DAY)


class Terms(NamedTuple):
    """By default, those of a solo game."""

    code: str = ""
    public: bool = False
    """Whether anyone may watch the game, and replay it afterwards."""
    hints: bool = True
    rated: bool = False
    timing: Timing = UNTIMED
    origin: str = ""
    """The topic of the feature that arranged the game, if its players did not."""
    title: str = ""
    """What that feature calls it, such as "Spring League, round 2"."""

    @property
    def allows_stand_ins(self) -> bool:
        """Whether those who stay can seat a bot for somebody who is away."""
        return not self.rated and not self.origin and self.timing.pace != "slow"


def terms_row(terms: Terms) -> tuple[object, ...]:
    """In the order of `TERMS_COLUMNS`."""
    return tuple(msgspec.json.encode(value) if isinstance(value, Timing) else value for value in terms)


def read_terms(row: Sequence[Any], game: int) -> Terms:
    code, public, hints, rated, timing, origin, title = row
    try:
        timing = UNTIMED if timing is None else msgspec.json.decode(timing, type=Timing)
    except (msgspec.DecodeError, TypeError) as error:
        raise StoreError(source_of(game), "timing", "it cannot be read") from error
    return Terms(str(code), bool(public), bool(hints), bool(rated), timing, str(origin), str(title))
