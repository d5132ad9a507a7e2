"""The cells that are worth going to for their own sake: nearer to a goal, safer, or in the way."""

from collections.abc import Iterator

from turfwar_rules.bots.mean.expert.goals import Goal
from turfwar_rules.bots.mean.expert.survey import Survey, doorsteps
from turfwar_rules.bots.mean.ground import closest, facing
from turfwar_rules.street.grid import DIAGONAL, INCH, cells_of


def stops_of(survey: Survey, clear: int) -> Iterator[int]:
    """Among the `clear` cells, which are within reach and out of any melee. Some come more than once."""
    safe = safest = clear
    for threat in sorted(survey.threats, key=lambda threat: -threat.harm):
        if not threat.mob:
            safe = safe & ~threat.near or safe
            safest = safest & ~threat.far or safest & ~threat.near or safest
    among = dict.fromkeys((clear, safe, safest, safe & survey.commanded or clear))
    for goal in survey.goals:
        if goal.reason in ("other_prize", "spare_next_post", "refuge") or (
            goal.reason == "enemy" and len(survey.goals) > 2
        ):
            yield goal.way.nearest(clear)
        else:
            yield from map(goal.way.nearest, among)
        yield from _stations(survey, goal, clear)
    if survey.threats and (survey.bounty or survey.figure.wounds or survey.around.foes):
        yield _furthest(survey, safest)
    if survey.figure.wounds and (forts := clear & survey.strongholds):
        yield closest(survey.board.grid, survey.figure.cell, forts)


def _stations(survey: Survey, goal: Goal, clear: int) -> Iterator[int]:
    """Where to bar the way to a place, or to a ward."""
    enemies, grid = survey.around.enemies, survey.board.grid
    if goal.reason.endswith("post"):
        stations = [goal.cells & survey.strongholds, doorsteps(survey.board, goal.cells)]
    elif goal.reason == "ward":
        stations = [grid.within(goal.cells.bit_length() - 1, 2 * DIAGONAL)]
    else:
        return
    for cells in stations:
        if enemies and cells & clear:
            yield closest(grid, closest(grid, goal.way.aim, enemies), cells & clear)


def _furthest(survey: Survey, cells: int) -> int:
    """From every enemy."""
    enemies = list(cells_of(survey.around.enemies))
    for radius in range(3 * INCH, 31 * INCH, 3 * INCH):
        beyond = cells
        for enemy in enemies:
            beyond &= ~survey.board.grid.within(enemy, radius)
        if not beyond:
            break
        cells = beyond
    return facing(cells, survey.figure.cell)
