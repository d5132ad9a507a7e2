"""What the puzzles of the two skirmish games share."""

from collections.abc import Sequence

from turfwar_rules.analysis.puzzles.goals import Tally
from turfwar_rules.street.grid import Grid
from turfwar_rules.street.missions.progress import Contest

_NEAREST = 4


def tally(contest: Contest, seat: int, wounds: Sequence[int]) -> Tally:
    figures, carriers = contest.figures, [loot.carrier for loot in contest.progress.loot]
    victims = [figure.id for figure in figures if figure.where == "out" and figure.seat != seat]
    loot = [place for place, who in enumerate(carriers) if who is not None and figures[who].seat == seat]
    return Tally(contest.scores[seat], frozenset(victims), frozenset(loot), tuple(wounds))


def nearest_enemies(grid: Grid, contest: Contest, actors: Sequence[int]) -> list[int]:
    own = [contest.figures[actor] for actor in actors]
    enemies = [one for one in contest.figures if one.seat != own[0].seat and one.where == "street"]
    enemies.sort(key=lambda enemy: min(grid.distance(enemy.cell, figure.cell) for figure in own))
    return [enemy.id for enemy in enemies[:_NEAREST]]
