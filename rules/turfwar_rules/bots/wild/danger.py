"""What a figure can expect to lose, in points, by ending its activation on each cell."""

from collections.abc import Iterator

from turfwar_rules.bots.wild import ground
from turfwar_rules.bots.wild.heat import Heat
from turfwar_rules.bots.wild.worth import at_stake, skill, wound_worth
from turfwar_rules.street.grid import INCH
from turfwar_rules.street.missions.scoring import escapes, grab_of
from turfwar_rules.wild import combat
from turfwar_rules.wild.odds import wound_chance
from turfwar_rules.wild.state import Figure, Scene
from turfwar_rules.wild.traits import Guard, Rally, Shroud

ALONE = 0.25
"""The share of an enemy's attack that a figure expects to draw, if no friend is in that enemy's reach."""
IN_COMPANY = 0.06
"""The same, if the enemy has someone else to attack anyway."""
HUNTED = 0.6
"""The same, for a marked figure with no way out, whoever else is there."""
CROWDING = 0.15
"""The cost of standing beside an enemy, where it supports its friends' fights and draws strays."""
COMPANY = 0.2
"""The worth of ending where a trait helps a friend, or a friend's trait helps."""


def danger(scene: Scene, figure: Figure, cells: int) -> Heat:
    board, heat = scene.setup.board, Heat()
    own, enemies = scene.sides(figure.seat)
    friends, hunted = own & ~(1 << figure.cell), at_stake(scene, figure)
    # One that has to get away cannot be so wary, or enemies could keep it off by waiting at the way out.
    marked = hunted and scene.is_marked(figure) and not escapes(scene.contest, figure)
    stake, loot = wound_worth(scene, figure), scene.progress.carried_by(figure.id)
    snatchable = loot is not None and grab_of(scene.contest, loot).snatch
    for enemy in scene.on_street(enemies):
        if not ground.charge(board, enemy, enemy.cell) & cells:
            continue
        reach = ground.hindered_charge(scene, enemy)
        if exposed := reach & cells:
            share = HUNTED if marked else IN_COMPANY if reach & friends and not hunted else ALONE
            for within, bonus in _attacks_on(scene, figure, enemy, exposed):
                heat.add(within, share * stake * wound_chance(bonus - figure.dodge))
            if snatchable and scene.progress.carried_by(enemy.id) is None:
                heat.add(exposed, share * hunted * wound_chance(enemy.fight - figure.dodge))
            if beside := board.around(enemy.cell) & exposed:
                heat.add(beside, CROWDING)
    for near in _company(scene, figure, friends):
        heat.add(cells & ~near, COMPANY)
    return heat


def _attacks_on(scene: Scene, figure: Figure, enemy: Figure, exposed: int) -> list[tuple[int, int]]:
    """The cells that an enemy can charge, divided by what it would add to its attack on a figure there."""
    if not figure.power(Shroud):
        return [(exposed, skill(enemy))]
    # A throw has to come from close by, and the thrower cannot run to get there.
    near = scene.setup.board.grid.within(enemy.cell, INCH * enemy.move + combat.throw_range(enemy, figure))
    return [(exposed & near, skill(enemy)), (exposed & ~near, enemy.fight)]


def _company(scene: Scene, figure: Figure, friends: int) -> Iterator[int]:
    """For each friend that it would guard or rally, or be guarded or rallied by: where that happens."""
    board = scene.setup.board
    for holder, _, power in (*scene.having(Guard), *scene.having(Rally)):
        if holder.seat == figure.seat:
            for other in scene.on_street(friends) if holder.id == figure.id else [holder]:
                rally = isinstance(power, Rally) and power.inches
                yield board.grid.within(other.cell, INCH * rally) if rally else board.around(other.cell)
