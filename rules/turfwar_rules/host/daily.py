"""The daily fight: one table for everyone on a UTC date, of which a player's first attempt counts."""

from datetime import date
from random import Random
from typing import Any, NamedTuple

from turfwar_rules.bots.rivals.roster import Rival, rivals
from turfwar_rules.content.library import Library
from turfwar_rules.core.text import counted
from turfwar_rules.host.plan import TablePlan
from turfwar_rules.storage.progress import SEAT, Attempt
from turfwar_rules.storage.streaks import counted_attempt, day_at, streak
from turfwar_rules.table.table import Table

_GAMES = ("wild", "mean")
"""They take alternate days."""
_LEVELS = ("normal", "normal", "normal", "normal", "hard", "hard", "hard")
"""From Monday."""


class Daily(NamedTuple):
    day: date
    plan: TablePlan
    rival: Rival
    setup: Any
    dice: int

    def open(self, you: str, *, fresh_dice: bool = False) -> Table:
        return Table.open(
            self.plan.game, self.setup, self.plan.players(you), None if fresh_dice else self.dice
        )


def daily_fight(day: date, secret: str = "") -> Daily:
    """Made from built-in content alone. With a `secret`, only those who know it can foresee the dice."""
    rng = Random(f"daily/{secret}/{day.isoformat()}")
    level = _LEVELS[day.weekday()]
    rival = rng.choice([each for each in rivals() if each.level == level])
    plan = TablePlan(Library(), _GAMES[day.toordinal() % len(_GAMES)])
    plan.kinds[1] = level
    plan.surprise(rng)
    plan.seat_rival(1, rival)
    return Daily(day, plan, rival, plan.setup(), rng.getrandbits(128))


def unfinished_attempt(attempts: list[Attempt], day: date) -> Attempt | None:
    """The one to go back to: the latest, and the counted one before any practice."""
    own = [attempt for attempt in attempts if attempt.item == day.isoformat()]
    return next((each for each in (counted_attempt(own, day), *own[-1:]) if each and not each.outcome), None)


def result_line(daily: Daily, attempt: Attempt, attempts: list[Attempt]) -> str:
    """Of a counted attempt, for a chat. It is plain ASCII, and fits one row of the smallest window."""
    outcome, rival = attempt.outcome, daily.rival.name
    assert outcome
    if attempt.conceded:
        result = f"conceded to {rival}"
    else:
        verb = "lost to" if SEAT not in outcome.winners else "beat" if len(outcome.winners) == 1 else "tied"
        result = f"{verb} {rival} {'-'.join(map(str, outcome.scores))} in {counted(outcome.rounds, 'turn')}"
    if attempt.stood_in:
        note = "With a bot."
    elif (played := day_at(attempt.started)) != daily.day:
        note = "Late." if played > daily.day else "Early."
    else:
        note = f"Streak {streak(attempts, daily.day)}."
    return f"Turfwar daily {daily.day}: {result}. {note}"
