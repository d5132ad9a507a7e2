"""Both sides of a roll, itemised from the map and the figures. The referee, previews and bots share these.

The attacker may be imagined elsewhere: pass `replace(figure, cell=...)`, or take it from a route's scene.
"""

from collections.abc import Iterable
from functools import lru_cache

from turfwar_rules.mean.board import Board
from turfwar_rules.mean.state import Attack, AttackKind, Figure, Modifier, Roll, Scene
from turfwar_rules.mean.traits import Condition, RollKind
from turfwar_rules.street.grid import DIAGONAL, INCH, holds, mask_of
from turfwar_rules.street.sight import between

RANGE_BAND = 6 * INCH
GRUDGE = 2
CHARGE = 6 * INCH
"""A figure is charging if it began its activation at least this far from its foe."""

Terms = list[tuple[str, int]]
"""Modifiers by name, of which those that are 0 will be left out."""


def _roll(figure: Figure, terms: Iterable[tuple[str, int]] = ()) -> Roll:
    rating = Modifier("rating", figure.rank.combat_rating)
    return Roll((rating, *[Modifier(name, amount) for name, amount in terms if amount]))


def _gaps(scene: Scene, mover: Figure) -> int:
    """The open doors and windows with nobody in them, with the `mover` where it is imagined."""
    gaps = scene.opened
    if gaps:
        for other in scene.figures:
            if other.cell >= 0 and gaps >> other.cell & 1 and other.id != mover.id:
                gaps ^= 1 << other.cell
    return gaps and gaps & ~(1 << mover.cell)


def _applies(scene: Scene, when: Condition, figure: Figure, foe: Figure) -> bool:
    board = scene.setup.board
    match when:
        case "always":
            return True
        case "charging":
            return board.grid.distance(scene.outset(figure.id).cell, foe.cell) >= CHARGE
        case "unseen":
            cell, opened = scene.outset(figure.id)
            return not board.sees(cell, foe.cell, opened)
        case "holding":
            return position(board, foe.cell, figure.cell)[1] > 0
        case "above":
            return _is_above(board, figure.cell, foe.cell)
        case "on-roof":
            return holds(board.roofs, figure.cell)
        case "hunted":
            return figure.id in scene.progress.marked or scene.progress.carried_by(figure.id) is not None
        case "unaided":
            beside = scene.on_street(board.contact(foe.cell, _gaps(scene, figure)))
            return not any(other.seat == figure.seat and other.id != figure.id for other in beside)
        case "wounded":
            return figure.wounds > 0
        case "foe-wounded":
            return foe.wounds > 0
        case "foe-prone":
            return foe.prone
        case "foe-holding":
            return position(board, figure.cell, foe.cell)[1] > 0


def _edges(scene: Scene, roll: RollKind, figure: Figure, foe: Figure) -> Terms:
    edges = figure.traits.edges.get(roll)
    if not edges:
        return []
    return [(name, edge.amount) for name, edge in edges if _applies(scene, edge.when, figure, foe)]


def _condition(figure: Figure, foes: list[Figure]) -> Terms:
    """What counts in a melee for attacker and defender alike."""
    terms = [("inspired", 1 if figure.inspired else 0), ("intimidated", -1 if figure.intimidated_by else 0)]
    if (beyond_one := len(foes) - 1) > 0:
        terms.append(("outnumbered", -beyond_one))
        if steady := figure.traits.steady:
            terms.append((steady.name, min(beyond_one, steady.amount)))
        terms += [foe.traits.pin for foe in foes if foe.traits.pin and not foe.prone][:1]
    terms.append(("wounds", -figure.wounds))
    return terms


def _is_above(board: Board, cell: int, other: int) -> bool:
    return holds(board.roofs, cell) and not holds(board.roofs, other)


@lru_cache(maxsize=16384)
def position(board: Board, attacker: int, defender: int) -> tuple[str, int]:
    """The best advantage that the ground gives the defender of a melee."""
    crossing = board.crossing(attacker, defender)
    barrier = crossing.barrier if crossing else None
    if barrier == "window":
        return "window", 2
    if barrier == "door" or holds(board.doors, defender) or holds(board.doors, attacker):
        return "doorway", 1
    return "higher", 1 if _is_above(board, defender, attacker) else 0


def across_obstacle(board: Board, attacker: int, defender: int) -> bool:
    crossing = board.crossing(attacker, defender)
    return crossing is not None and crossing.barrier == "obstacle"


def melee(
    scene: Scene, attacker: Figure, defender: Figure, extra: int = 0, kind: AttackKind = "melee"
) -> Attack:
    board = scene.setup.board
    gaps = _gaps(scene, attacker)
    by_attacker, by_defender = board.contact(attacker.cell, gaps), board.contact(defender.cell, gaps)
    in_contact = holds(by_defender, attacker.cell)
    foes, mob, guard = [], [attacker] if in_contact else [], None
    # One pass, since bots ask this more than anything else.
    for other in scene.figures:
        if other.cell < 0 or other.id == attacker.id:
            continue
        if other.seat != attacker.seat and by_attacker >> other.cell & 1:
            foes.append(other)
        if by_defender >> other.cell & 1:
            if other.seat != defender.seat:
                mob.append(other)
            elif not other.prone:
                guard = guard or other.traits.guard
    attack = [
        ("extra-actions", extra),
        ("target-prone", 2 if defender.prone else 0),
        ("obstacle", -1 if across_obstacle(board, attacker.cell, defender.cell) else 0),
        *_condition(attacker, foes),
        *_edges(scene, "follow-up" if kind == "follow-up" else "attack", attacker, defender),
        ("grudge", GRUDGE if attacker.grudge == defender.id else 0),
    ]
    defence = [
        position(board, attacker.cell, defender.cell),
        *_condition(defender, mob),
        *([guard] if guard else []),
        *_edges(scene, "defence", defender, attacker),
    ]
    return Attack(
        kind, attacker.id, defender.id, _roll(attacker, attack), _roll(defender, defence), in_contact
    )


@lru_cache(maxsize=16384)
def cover(board: Board, thrower: int, target: int) -> tuple[str, int]:
    """The worse of the two cover modifiers. Only what is right beside the target shelters it."""
    if holds(board.roofs, thrower) and holds(board.roofs, target):
        return "partial-cover", 0
    nearest = mask_of(between(board.grid, thrower, target)[-2:])
    shelter = 1 << target | nearest & board.grid.within(target, DIAGONAL)
    if shelter & (board.windows | board.low_walls):
        return "concealed", -2
    return "partial-cover", -1 if shelter & (board.cover | board.doors | board.roofs) else 0


def missile(scene: Scene, attacker: Figure, target: Figure, extra: int = 0, moved: bool = False) -> Attack:
    board = scene.setup.board
    beside = scene.on_street(board.contact(target.cell, _gaps(scene, attacker)))
    brawling = beside and any(other.seat == attacker.seat and other.id != attacker.id for other in beside)
    attack = [
        ("extra-actions", extra),
        ("moved", -1 if moved else 0),
        ("range", -(board.grid.distance(attacker.cell, target.cell) // RANGE_BAND)),
        cover(board, attacker.cell, target.cell),
        ("target-in-melee", -2 if brawling else 0),
        ("wounds", -attacker.wounds),
        *_edges(scene, "throw", attacker, target),
        ("grudge", GRUDGE if attacker.grudge == target.id else 0),
    ]
    return Attack("missile", attacker.id, target.id, _roll(attacker, attack), _roll(target), risky=False)


def leaving(scene: Scene, figure: Figure, holder: Figure) -> tuple[Roll, Roll]:
    """Both sides of a Leave Melee roll."""
    own = [("wounds", -figure.wounds), *_edges(scene, "leave", figure, holder)]
    return _roll(figure, own), _roll(holder, [("wounds", -holder.wounds)])
