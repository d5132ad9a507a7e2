"""Both sides of an attack, itemised from the map and the figures. Previews and the referee share these.

The attacker may be imagined elsewhere: pass `replace(figure, cell=...)`, or take it from a route's scene.
"""

from turfwar_rules.mean.board import Board
from turfwar_rules.mean.movement import Surroundings
from turfwar_rules.mean.state import Attack, AttackKind, Figure, Modifier, Roll, Scene
from turfwar_rules.street.grid import DIAGONAL, INCH
from turfwar_rules.street.sight import between

RANGE_BAND = 6 * INCH


def _roll(figure: Figure, *amounts: tuple[str, int]) -> Roll:
    rating = Modifier("Combat Rating", figure.rank.combat_rating)
    return Roll((rating, *[Modifier(name, amount) for name, amount in amounts if amount]))


def _condition(figure: Figure, standing_foes: int) -> tuple[tuple[str, int], ...]:
    """What counts in a melee for attacker and defender alike."""
    return (
        ("Inspired", 1 if figure.inspired else 0),
        ("Intimidated", -1 if figure.intimidated_by else 0),
        ("Outnumbered", -max(0, standing_foes - 1)),
        ("Wounds", -figure.wounds),
    )


def position(board: Board, attacker: int, defender: int) -> tuple[str, int]:
    """The best advantage that the ground gives the defender of a melee."""
    crossing = board.crossing(attacker, defender)
    barrier = crossing.barrier if crossing else None
    if barrier == "window":
        return "Defending a window", 2
    if barrier == "door" or (board.doors >> defender | board.doors >> attacker) & 1:
        return "Defending a doorway", 1
    return "Higher up", board.roofs >> defender & ~board.roofs >> attacker & 1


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
        ("Extra actions", extra),
        ("Target prone", 2 if defender.prone else 0),
        ("Across an obstacle", -1 if across_obstacle(board, attacker.cell, defender.cell) else 0),
        *_condition(attacker, sum(not foe.prone for foe in around.foes)),
    )
    defence = _roll(
        defender,
        position(board, attacker.cell, defender.cell),
        *_condition(defender, sum(not foe.prone for foe in mob)),
    )
    return Attack(kind, attacker.id, defender.id, attack, defence, risky=in_contact)


def cover(board: Board, thrower: int, target: int) -> tuple[str, int]:
    """The worse of the two cover modifiers. Only what is right beside the target shelters it."""
    if board.roofs >> thrower & board.roofs >> target & 1:
        return "Partial cover", 0
    shelter = 1 << target
    for cell in between(board.grid, thrower, target)[-2:]:
        shelter |= 1 << cell & board.grid.within(target, DIAGONAL)
    if shelter & board.windows:
        return "Mostly concealed", -2
    return "Partial cover", -1 if shelter & (board.cover | board.doors | board.roofs) else 0


def missile(scene: Scene, attacker: Figure, target: Figure, extra: int = 0, moved: bool = False) -> Attack:
    board = scene.setup.board
    brawl = Surroundings(scene, target).foes
    attack = _roll(
        attacker,
        ("Extra actions", extra),
        ("Moved", -1 if moved else 0),
        ("Range", -(board.grid.distance(attacker.cell, target.cell) // RANGE_BAND)),
        cover(board, attacker.cell, target.cell),
        ("Target in melee", -2 * any(foe.seat == attacker.seat and foe.id != attacker.id for foe in brawl)),
        ("Wounds", -attacker.wounds),
    )
    return Attack("missile", attacker.id, target.id, attack, _roll(target), risky=False)
