"""What an enemy could do to the active figure in its next activation, and the figure to it."""

from functools import lru_cache
from typing import NamedTuple

from turfwar_rules.bots.mean.worth import Stakes, exchange, might, stakes_of
from turfwar_rules.mean.board import Board
from turfwar_rules.mean.movement import Surroundings, run_of
from turfwar_rules.mean.odds import odds
from turfwar_rules.mean.state import Figure, Scene
from turfwar_rules.street.grid import DIAGONAL, cells_of
from turfwar_rules.street.spread import spread


class Threat(NamedTuple):
    enemy: Figure
    contact: int
    near: int
    far: int
    """The cells that it could attack with one action, with two and with three."""
    mob: int
    """How many of the figure's friends are in contact with it."""
    might: int
    charge: int
    """Its bonus in a charge."""
    stakes: Stakes
    bounty: float
    harm: float
    wounding: float
    """What its charge would cost the figure, and the chance that it would wound."""
    chance: float
    """What the figure would gain by charging it."""


def threat_of(around: Surroundings, enemy: Figure, reach: int, mine: Stakes, bounty: float) -> Threat | None:
    """None if it could get at none of the cells in `reach`."""
    scene, figure, board = around.scene, around.figure, around.board
    if not board.grid.within(enemy.cell, 2 * run_of(enemy) + DIAGONAL) & reach:
        return None
    near, far = zones_of(scene, enemy)
    if not far & reach:
        return None
    contact, stakes = board.contact(enemy.cell, around.gaps), stakes_of(scene, enemy)
    mob = (contact & around.occupied & ~around.enemies).bit_count()
    strength, charge, defence = might(enemy), _charge(enemy, figure), might(figure)
    return Threat(
        enemy,
        contact,
        contact if enemy.prone else near,
        (near if enemy.prone else far) | contact,
        mob,
        strength,
        charge,
        stakes,
        bounty,
        max(0.0, exchange(charge, defence, stakes, mine)),
        odds(charge, defence).attacker_wins.any,
        max(0.0, exchange(_charge(figure, enemy), strength - mob, mine, stakes)),
    )


def _charge(attacker: Figure, target: Figure) -> int:
    bonus = might(attacker)
    for _, edge in attacker.traits.edges.get("attack", ()):
        if (
            edge.when in ("always", "charging")
            or (edge.when == "wounded" and attacker.wounds)
            or (edge.when == "foe-wounded" and target.wounds)
        ):
            bonus += edge.amount
    return bonus


def zones_of(scene: Scene, figure: Figure) -> tuple[int, int]:
    """The cells that a figure could touch after one action and after two, were nobody in the way."""
    return _zones(scene.setup.board, scene.opened, figure.cell, run_of(figure), figure.traits.vaults)


@lru_cache(maxsize=8192)
def _zones(board: Board, opened: int, cell: int, run: int, vaults: bool) -> tuple[int, int]:
    floor, solid = board.footing(cell, opened, vaults)
    cells, zones = 1 << cell, []
    for _ in range(2):
        across = 0
        for start in cells_of(cells & board.thresholds):
            for crossing in board.crossings[start]:
                across |= 1 << crossing.end | board.contact(crossing.end, opened)
        cells = spread(board.grid, cells, run, floor, solid)
        zone = board.grid.touching(cells, solid) | cells | across
        for start in cells_of(cells & board.thresholds):
            zone |= board.contact(start, opened)
        zones.append(zone)
    return zones[0], zones[0] | zones[1]
