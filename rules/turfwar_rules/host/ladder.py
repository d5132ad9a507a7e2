"""The ladder: in each game, the rivals are beaten one after another."""

from random import Random
from typing import Any, NamedTuple

from turfwar_rules import catalog
from turfwar_rules.bots.rivals.roster import Rival, rivals
from turfwar_rules.content.library import Library
from turfwar_rules.host.plan import TablePlan
from turfwar_rules.storage.progress import LADDER, SEAT, Attempt, Progress


class Rung(NamedTuple):
    game: str
    rival: Rival
    attempts: list[Attempt]
    open: bool
    """Whether they can be challenged."""

    @property
    def item(self) -> str:
        return _item(self.game, self.rival)

    @property
    def wins(self) -> int:
        return sum(attempt.won for attempt in self.attempts)

    @property
    def fights(self) -> int:
        return sum(attempt.outcome is not None for attempt in self.attempts)

    @property
    def unfinished(self) -> Attempt | None:
        """The latest fight, if the player has moved in it and it is not over."""
        return next((each for each in self.attempts[-1:] if not (each.outcome or each.unplayed)), None)


def _item(game: str, rival: Rival) -> str:
    return f"{game}/{rival.id}"


def rungs(progress: Progress, game: str) -> list[Rung]:
    """From the bottom. All are open up to the one above the highest win, whoever has joined since."""
    attempts = progress.attempts(LADDER)
    tried = [[each for each in attempts if each.item == _item(game, rival)] for rival in rivals()]
    reached = max((number for number, own in enumerate(tried, 1) if any(each.won for each in own)), default=0)
    return [Rung(game, rival, tried[number], number <= reached) for number, rival in enumerate(rivals())]


def last_game(progress: Progress) -> str:
    """The game whose ladder was last fought on."""
    fought = [attempt.item.partition("/")[0] for attempt in progress.attempts(LADDER)]
    known = [entry.id for entry in catalog.GAMES]
    return next((game for game in reversed(fought) if game in known), known[0])


def plan_fight(library: Library, game: str, rival: Rival, gang: Any, rng: Random) -> TablePlan:
    """On a new street. The first rival is met in the simplest mission, and the dutiful never are."""
    plan = TablePlan(library, game)
    plan.kinds[1] = rival.level
    plan.surprise(rng)
    plan.seat_rival(1, rival)
    if plan.game.skirmish:
        plan.gangs[SEAT] = gang
        simplest, *others = plan.playable_missions()
        if rival == rivals()[0]:
            plan.choose_mission(simplest)
        elif rival.style.duty > 0 and others:
            plan.choose_mission(rng.choice(others))
    return plan
