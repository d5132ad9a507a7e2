"""What the puzzles of the two skirmish games share."""

from collections.abc import Sequence

from turfwar_rules.analysis.puzzles.goals import Tally
from turfwar_rules.street.missions.progress import Contest


def tally(contest: Contest, seat: int, wounds: Sequence[int]) -> Tally:
    figures, carriers = contest.figures, [loot.carrier for loot in contest.progress.loot]
    victims = [figure.id for figure in figures if figure.where == "out" and figure.seat != seat]
    loot = [place for place, who in enumerate(carriers) if who is not None and figures[who].seat == seat]
    return Tally(contest.scores[seat], frozenset(victims), frozenset(loot), tuple(wounds))
