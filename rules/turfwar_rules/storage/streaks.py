"""Which days a player has fought the daily fight on. The home screen reads this, so it loads no rules."""

from collections.abc import Iterable
from datetime import UTC, date, datetime
from itertools import count

from turfwar_rules.storage.progress import Attempt


def day_at(seconds: float) -> date:
    return datetime.fromtimestamp(seconds, UTC).date()


def counted_attempt(attempts: Iterable[Attempt], day: date) -> Attempt | None:
    return next((each for each in attempts if each.counted and each.item == day.isoformat()), None)


def keeps_streak(attempt: Attempt) -> bool:
    """Begun on its own day and fought to the end by the player, win or lose."""
    on_the_day = attempt.item == day_at(attempt.started).isoformat()
    finished = attempt.outcome is not None and not attempt.conceded
    return attempt.counted and on_the_day and finished and not attempt.stood_in


def streak(attempts: Iterable[Attempt], day: date) -> int:
    """The days in a row, up to this one. It stands for as long as this day's fight could still add to it."""
    attempts = list(attempts)
    kept = {day_at(attempt.started).toordinal() for attempt in attempts if keeps_streak(attempt)}
    todays = counted_attempt(attempts, day)
    last = day.toordinal() if todays and todays.outcome else day.toordinal() - 1
    return next(length for length in count() if last - length not in kept)
