"""Both sides of an attack, itemised from the map and the figures. Previews and the referee share these.

The attacker may be imagined elsewhere: pass `replace(figure, cell=...)`, or take it from a route's scene.
"""

from turfwar_rules.mean.board import Board
from turfwar_rules.mean.movement import Surroundings
from turfwar_rules.mean.state import Attack, AttackKind, Figure, Modifier, Roll, Scene
from turfwar_rules.street.grid import DIAGONAL, INCH, holds
from turfwar_rules.street.sight import between

RANGE_BAND = 6 * INCH


def _roll(figure: Figure, *amounts: tuple[str, int]) -> Roll:
    rating = Modifier("rating", figure.rank.combat_rating)
    return Roll((rating, *[Modifier(name, amount) for name, amount in amounts if amount]))


def _condition(figure: Figure, foes: int) -> tuple[tuple[str, int], ...]:
    """What counts in a melee for attacker and defender alike."""
    return (
        ("inspired", 1 if figure.inspired else 0),
        ("intimidated", -1 if figure.intimidated_by else 0),
        ("outnumbered", -max(0, foes - 1)),
        ("wounds", -figure.wounds),
    )


def position(board: Board, attacker: int, defender: int) -> tuple[str, int]:
    """The best advantage that the ground gives the defender of a melee."""
    crossing = board.crossing(attacker, defender)
    barrier = crossing.barrier if crossing else None
    if barrier == "window":
        return "window", 2
    if barrier == "door" or holds(board.doors, defender) or holds(board.doors, attacker):
        return "doorway", 1
    return "higher", 1 if holds(board.roofs, defender) and not holds(board.roofs, attacker) else 0


def across_obstacle(board: Board, attacker: int, defender: int) -> bool:
    crossing = board.crossing(attacker, defender)
    return crossing is not None and crossing.barrier == "obstacle"


def melee(
    scene: Scene, attacker: Figure, defender: Figure, extra: int = 0, kind: AttackKind = "melee"
) -> Attack:
    around = Surroundings(scene, attacker)
    board = around.board
    in_contact = any(foe.id == defender.id for foe in around.foes)
    beside_defender = scene.on_street(board.contact(defender.cell, around.gaps & ~(1 << attacker.cell)))
    others = [foe for foe in beside_defender if foe.seat != defender.seat and foe.id != attacker.id]
    mob = [*others, attacker] if in_contact else others
    attack = _roll(
        attacker,
        ("extra-actions", extra),
        ("target-prone", 2 if defender.prone else 0),
        ("obstacle", -1 if across_obstacle(board, attacker.cell, defender.cell) else 0),
        *_condition(attacker, len(around.foes)),
    )
    defence = _roll(
        defender,
        position(board, attacker.cell, defender.cell),
        *_condition(defender, len(mob)),
    )
    return Attack(kind, attacker.id, defender.id, attack, defence, risky=in_contact)


def cover(board: Board, thrower: int, target: int) -> tuple[str, int]:
    """The worse of the two cover modifiers. Only what is right beside the target shelters it."""
    if holds(board.roofs, thrower) and holds(board.roofs, target):
        return "partial-cover", 0
    shelter = 1 << target
    for cell in between(board.grid, thrower, target)[-2:]:
        shelter |= 1 << cell & board.grid.within(target, DIAGONAL)
    if shelter & (board.windows | board.low_walls):
        return "concealed", -2
    return "partial-cover", -1 if shelter & (board.cover | board.doors | board.roofs) else 0


def missile(scene: Scene, attacker: Figure, target: Figure, extra: int = 0, moved: bool = False) -> Attack:
    board = scene.setup.board
    brawling = any(
        foe.seat == attacker.seat and foe.id != attacker.id for foe in Surroundings(scene, target).foes
    )
    attack = _roll(
        attacker,
        ("extra-actions", extra),
        ("moved", -1 if moved else 0),
        ("range", -(board.grid.distance(attacker.cell, target.cell) // RANGE_BAND)),
        cover(board, attacker.cell, target.cell),
        ("target-in-melee", -2 if brawling else 0),
        ("wounds", -attacker.wounds),
    )
    return Attack("missile", attacker.id, target.id, attack, _roll(target), risky=False)
