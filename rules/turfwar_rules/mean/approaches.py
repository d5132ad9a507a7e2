"""The attacks that a figure could make in its activation, from wherever its actions can take it."""

from typing import NamedTuple

from msgspec.structs import replace

from turfwar_rules.mean import combat, modifiers
from turfwar_rules.mean import commands as do
from turfwar_rules.mean.movement import Surroundings
from turfwar_rules.mean.routes import Planner, Route
from turfwar_rules.mean.state import Attack, Figure
from turfwar_rules.street.grid import cells_of

Approaches = dict[int, dict[int, Attack]]
"""By target, and then by the cell attacked from. Every spare action goes into the attack."""


class Strike(NamedTuple):
    """A route, and the attack at its end."""

    route: Route
    command: do.Melee | do.Missile
    attack: Attack
    room: int
    """The most extra actions that the attack could take."""

    @property
    def cost(self) -> int:
        return self.route.actions + 1 + self.command.extra


def _spare(planner: Planner, cell: int) -> int:
    """The actions left after getting to a cell and making an attack."""
    return planner.scene.active.actions - (planner.cost(cell) or 0) - 1


def contact_cells(planner: Planner, enemy: Figure, within: int) -> int:
    """Where the figure can touch an enemy after so many actions. One that is in a melee stays there."""
    around = planner.around
    cells = around.board.contact(enemy.cell, around.gaps) & ~planner.exits
    return cells & planner.within(0 if around.foes else within)


def melees(planner: Planner) -> Approaches:
    scene, figure = planner.scene, planner.scene.active
    if figure.prone or combat.has_attacked(scene):
        return {}
    found = {
        enemy.id: {
            cell: modifiers.melee(scene, replace(figure, cell=cell), enemy, _spare(planner, cell))
            for cell in cells_of(contact_cells(planner, enemy, figure.actions - 1))
        }
        for enemy in scene.enemies(figure.seat)
    }
    return {enemy: attacks for enemy, attacks in found.items() if attacks}


def throws(planner: Planner) -> Approaches:
    """From here or after one walk, and picking something up first if need be."""
    scene, figure = planner.scene, planner.scene.active
    readying = 0 if figure.missile else 1
    if figure.prone or planner.around.foes or figure.actions <= readying:
        return {}
    walk = planner.walking.layers[min(1, figure.actions - readying - 1)] & planner.clear
    found: Approaches = {}
    for cell in cells_of(walk | 1 << figure.cell):
        there, moved = replace(figure, cell=cell, missile=True), scene.moved or cell != figure.cell
        for enemy in combat.targets(scene, Surroundings(scene, there)):
            attack = modifiers.missile(scene, there, enemy, _spare(planner, cell) - readying, moved)
            found.setdefault(enemy.id, {})[cell] = attack
    return found


def best_cell(planner: Planner, attacks: dict[int, Attack]) -> int:
    """Whichever cell gives the best attack, and of those the nearest."""
    start, distance = planner.scene.active.cell, planner.around.board.grid.distance
    return min(
        attacks,
        key=lambda cell: (attacks[cell].defence.bonus - attacks[cell].attack.bonus, distance(start, cell)),
    )


def strike(planner: Planner, cell: int, target: int, *, kept: int = 0, extra: int | None = None) -> Strike:
    """One of the approaches. Unless `extra` is given, it takes every spare action but for those `kept`."""
    route = planner.rehearse(planner.commands(cell))
    fighting = bool(Surroundings(route.scene, route.scene.active).foes)
    if not fighting and not route.scene.active.missile:
        route = planner.rehearse([*route.commands, do.ReadyWeapon()])
    room = route.scene.active.actions - 1
    if extra is None:
        extra = max(0, room - kept)
    attack = next(one for one in combat.open_attacks(route.scene, extra) if one.defender == target)
    return Strike(route, do.Melee(target, extra) if fighting else do.Missile(target, extra), attack, room)
