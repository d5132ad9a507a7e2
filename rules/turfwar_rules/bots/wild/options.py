"""A wider field of plans than the planner's own: its best one for each part of the ground that matters."""

from collections.abc import Iterator
from copy import copy

from turfwar_rules.bots.wild import ground
from turfwar_rules.bots.wild.plans import Plan, Planner
from turfwar_rules.street.terrain import walk_from
from turfwar_rules.wild import commands as do
from turfwar_rules.wild.terrain import terrain_of

LONGLIST = 9
SOME_ROOM = 4
"""How many of the cells nearest to a prize there are to choose from."""


def options(planner: Planner) -> list[Plan]:
    """The most promising first."""
    plans = planner.shortlist(LONGLIST)
    assert planner.scene.activation
    if not planner.scene.activation.pace:
        for cells in dict.fromkeys(_regions(planner)):
            if cells:
                confined = copy(planner)
                confined.cells, confined.stops = cells, 0
                plans.append(confined.best())
    distinct: dict[tuple[int, do.Command], Plan] = {}
    for plan in sorted(plans, key=lambda plan: -plan.value):
        distinct.setdefault((plan.cell, plan.finish), plan)
    return list(distinct.values())


def _regions(planner: Planner) -> Iterator[int]:
    scene, board, cells = planner.scene, planner.board, planner.cells
    yield cells & planner.here
    exposed = 0
    for enemy in planner.enemies:
        exposed |= ground.charge(board, enemy, enemy.cell)
    yield cells & ~exposed
    for lure in planner.goals.lures:
        if lure.kind == "hunt":
            near = ground.spread(board, lure.cells)
            yield next((cells & ring for ring in near if cells & ring), 0)
        else:
            yield cells & lure.cells or walk_from(terrain_of(board.map), lure.cells).nearest(cells, SOME_ROOM)
    for place in scene.setup.staged.at(["walls"]):
        yield cells & place.mask
