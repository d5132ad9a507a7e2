"""Times and terms in words, the same in the host's news as on its screens."""

from collections.abc import Sequence
from math import ceil

from turfwar_rules.core.text import counted
from turfwar_rules.storage.terms import DAY, HOUR, MINUTE, Terms, Timing


def span(seconds: float) -> str:
    """In its largest unit: "3 days", "5 hours", "1 minute"."""
    for size, unit in ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute")):
        if seconds >= size:
            return counted(int(seconds // size), unit)
    return counted(int(seconds), "second")


def ago(seconds: float) -> str:
    return "just now" if seconds < MINUTE else f"{span(seconds)} ago"


def countdown(seconds: float) -> str:
    """As a clock shows it: "2d 4h", "3h 05m" or "12:07"."""
    minutes, rest = divmod(ceil(seconds), MINUTE)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    if days:
        return f"{days}d {hours}h"
    return f"{hours}h {minutes:02}m" if hours else f"{minutes}:{rest:02}"


def roughly(seconds: float) -> str:
    """A time left, for a list that does not tick."""
    return countdown(seconds) if seconds > HOUR else span(seconds)


def pace(timing: Timing) -> str:
    if timing.pace == "live":
        return f"{timing.seconds // MINUTE} min + {timing.increment} s"
    return f"{span(timing.seconds)} a move" if timing.pace == "slow" else "untimed"


def timeout(timing: Timing) -> str:
    if timing.pace == "untimed":
        return "There is no clock."
    if timing.timeout == "lose":
        return "Whoever runs out of time loses."
    return "A bot finishes the game for whoever runs out of time."


def summary(terms: Terms) -> str:
    return ", ".join(filter(None, (terms.title, pace(terms.timing), "rated" if terms.rated else "")))


def versus(names: Sequence[str]) -> str:
    return " and ".join(names) if len(names) < 3 else f"{names[0]} and {len(names) - 1} others"
