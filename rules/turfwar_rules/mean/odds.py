"""The results table, and the exact chances of each result."""

from collections import Counter
from functools import lru_cache
from itertools import product
from typing import Literal

from msgspec import Struct

from turfwar_rules.mean.cards import RankCard

SIDES = 6
FACES = range(1, SIDES + 1)

Result = Literal["tie", "beaten", "doubled", "tripled"]


class Margins(Struct, frozen=True):
    """One side's chances of winning by each margin."""

    beaten: float = 0.0
    doubled: float = 0.0
    tripled: float = 0.0

    @property
    def any(self) -> float:
        return self.beaten + self.doubled + self.tripled


class Odds(Struct, frozen=True):
    """Encodes as the JSON of `turfwar odds mean`. `tie` is the chance that nothing happens."""

    tie: float
    attacker_wins: Margins
    defender_wins: Margins


def result(winner: int, loser: int) -> Result:
    """What becomes of the lower of two totals."""
    if winner == loser:
        return "tie"
    if winner >= 3 * loser:
        return "tripled"
    return "doubled" if winner >= 2 * loser else "beaten"


@lru_cache(maxsize=2048)
def odds(attack: int, defence: int, risky: bool = True) -> Odds:
    """For d6 + `attack` against d6 + `defence`. Unless `risky`, the defender's wins do nothing."""
    wins: Counter[Result] = Counter()
    losses: Counter[Result] = Counter()
    for mine, theirs in product((attack + face for face in FACES), (defence + face for face in FACES)):
        if mine > theirs:
            wins[result(mine, theirs)] += 1
        elif theirs > mine and risky:
            losses[result(theirs, mine)] += 1
    rolls = SIDES * SIDES

    def margins(counts: Counter[Result]) -> Margins:
        return Margins(counts["beaten"] / rolls, counts["doubled"] / rolls, counts["tripled"] / rolls)

    return Odds((rolls - wins.total() - losses.total()) / rolls, margins(wins), margins(losses))


def melee_odds(attacker: RankCard, defender: RankCard, attacker_mod: int = 0, defender_mod: int = 0) -> Odds:
    return odds(attacker.combat_rating + attacker_mod, defender.combat_rating + defender_mod)


def chance_to_match(lead: int) -> float:
    """The chance that d6 + `lead` is at least another d6, as Leave Melee needs."""
    return sum(mine + lead >= theirs for mine, theirs in product(FACES, FACES)) / (SIDES * SIDES)
