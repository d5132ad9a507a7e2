"""Each gang's chance of winning a game of Mean Streets."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from turfwar_rules.bots.judgement import Features, Judgement
from turfwar_rules.bots.skirmish.fighters import Blow, Fighter
from turfwar_rules.bots.skirmish.position import Position, positions
from turfwar_rules.mean import combat, modifiers
from turfwar_rules.mean.board import Board
from turfwar_rules.mean.control import ACTIONS
from turfwar_rules.mean.movement import RUN
from turfwar_rules.mean.odds import SIDES, odds
from turfwar_rules.mean.state import Figure, Scene, View
from turfwar_rules.mean.terrain import terrain_of
from turfwar_rules.street.grid import INCH, cells_of
from turfwar_rules.street.spread import spread

USUAL_ACTIONS = 1.6
AT_LEAST = (1.0, 1.0, 0.55, 0.2, 0.0)
"""The chance that a figure has so many actions, before its command die is known."""
WOUND = 0.18
"""The share of a figure that a wound takes."""
AT_THE_DEATH = 0.05
"""The same in the last turn, when a wound is only worth what follows it at once."""
BODY = 12
"""The might of any figure, however weak: it outnumbers, and puts off a morale test."""
ROUND_THE_BACK = 7 * INCH
"""Within this, a figure that no run reaches can be got at by a door, a window or a ladder."""


def features(view: View) -> list[Features]:
    scene = _with_pool_dealt(view.scene) if view.scene.pool else view.scene
    figures = [figure for figure in scene.figures if figure.where in ("street", "waiting")]
    to_come = _seats_to_come(scene)
    fighters = [_fighter(scene, figure, to_come) for figure in figures]
    blows = _blows(scene, figures, to_come)
    rows = positions(scene.contest, terrain_of(scene.setup.map), fighters, blows, scene.conceded)
    return [row and (*row, *_chase(scene, fighters, seat, row.wanted)) for seat, row in enumerate(rows)]


def _chase(scene: Scene, fighters: Sequence[Fighter], seat: int, wanted: float) -> tuple[float, float]:
    """The stake on a seat's marked figure, by how much of the time left its enemies and its friends can be
    at its side, each in proportion to their might."""
    wards = [each for each in fighters if each.seat == seat and each.piece.id in scene.progress.marked]
    if not wards or wards[0].cell < 0:
        return 0.0, 0.0
    board, later, ward = scene.setup.board, scene.setup.turns - scene.turn, wards[0]
    pursuers = escorts = 0.0
    for each in fighters:
        if each is ward:
            continue
        cell = each.cell if each.cell >= 0 else each.starts.bit_length() - 1
        gap = board.grid.distance(cell, ward.cell)
        if board.level(cell) != board.level(ward.cell):
            gap += RUN
        share = each.might * max(0.0, each.moves + later - gap / each.stride) / (later + 1)
        if each.seat == seat:
            escorts += share
        else:
            pursuers += share
    scale = 2 * wanted / sum([each.might for each in fighters])
    return pursuers * scale, escorts * scale


def _with_pool_dealt(scene: Scene) -> Scene:
    """Dice that are rolled count at once, as if the best went to the strongest."""
    assert scene.pool
    figures = list(scene.figures)
    waiting = sorted(
        scene.pool.figures, key=lambda who: figures[who].wounds - figures[who].rank.combat_rating
    )
    for who, die in zip(waiting, scene.pool.dice, strict=False):
        figures[who] = replace(figures[who], die=die, actions=ACTIONS[die])
    return replace(scene, figures=tuple(figures))


def _seats_to_come(scene: Scene) -> Sequence[int]:
    """Those that have command dice still to hand out in this turn."""
    if not scene.turn:
        return ()
    if scene.seat is None:
        return scene.seats
    place = scene.order.index(scene.seat)
    return scene.order[place if scene.phase == "command" else place + 1 :]


def _fighter(scene: Scene, figure: Figure, to_come: Sequence[int]) -> Fighter:
    setup, rank = scene.setup, figure.rank
    actions = USUAL_ACTIONS if figure.seat in to_come and not figure.die else figure.actions
    moves = max(0, actions - 1 if figure.prone else actions) / USUAL_ACTIONS
    strength = rank.combat_rating - figure.wounds
    might: float = BODY + max(0, strength + 3) ** 2
    damage = min(0.9, max(0, 6 - strength) / 20 + WOUND * figure.wounds / 2)
    if figure.seat in scene.shaken:
        flees = (rank.morale - 1) / SIDES
        might, damage = might * (1 - flees), damage + (1 - damage) * flees
    starts = 0
    if figure.where == "waiting":
        starts = setup.staged.start(figure.seat, marked=figure.id in scene.progress.marked)
    bounty = rank.victory_points * setup.staged.mission.takeouts / 100
    to_act = min(1.0, actions)
    return Fighter(
        figure, figure.seat, figure.cell, starts, USUAL_ACTIONS * RUN, moves, to_act, might, bounty, damage
    )


@lru_cache(maxsize=8192)
def _reach(board: Board, cell: int, opened: int) -> tuple[int, int, int]:
    """Whom a figure can fight with one action, with two and with three."""
    floor, solid = board.footing(cell, opened)
    one_run = spread(board.grid, 1 << cell, RUN, floor, solid)
    two_runs = spread(board.grid, one_run, RUN, floor, solid) | board.grid.within(cell, ROUND_THE_BACK)
    charge = board.grid.touching(one_run, solid)
    for threshold in cells_of(one_run & board.thresholds):
        charge |= board.contact(threshold, opened)
    return board.contact(cell, opened), charge, board.grid.touching(two_runs, solid) | two_runs


@lru_cache(maxsize=2048)
def _harm(attack: int, defence: int, risky: bool, wound: float) -> float:
    """The share of its target that an attack destroys, less the share of the attacker that it risks."""
    chances = odds(attack, defence, risky)
    won, lost = chances.attacker_wins, chances.defender_wins
    dealt, taken = (wound * (side.beaten + 2.5 * side.doubled) + side.tripled for side in (won, lost))
    return max(0.0, dealt - taken)


def _blows(scene: Scene, figures: Sequence[Figure], to_come: Sequence[int]) -> list[Blow]:
    board = scene.setup.board
    sides = [0] * len(scene.scores)
    for figure in figures:
        if figure.cell >= 0:
            sides[figure.seat] |= 1 << figure.cell
    everyone, wound = sum(sides), WOUND if scene.turn < scene.setup.turns else AT_THE_DEATH
    placed = []
    for index, figure in enumerate(figures):
        if figure.cell >= 0:
            reach = _reach(board, figure.cell, scene.opened)
            mood = (1 if figure.inspired else 0) - (1 if figure.intimidated_by else 0)
            mob = (reach[0] & everyone & ~sides[figure.seat]).bit_count()
            placed.append((index, figure, figure.rank.combat_rating - figure.wounds + mood, mob, reach))
    blows: list[Blow] = []
    for index, figure, strength, mob, (contact, charge, far) in placed:
        unrolled = figure.seat in to_come and not figure.die
        spent = figure.id == scene.activated and combat.has_attacked(scene)
        actions, delay = 0 if spent else figure.actions, 1 if figure.prone else 0
        targets, throws = contact if mob else far, 0
        if figure.missile and not mob:
            throws = board.grid.within(figure.cell, combat.MISSILE_RANGE) & far
        for target, foe, defence, foe_mob, _ in placed:
            cell = foe.cell
            if foe.seat == figure.seat or not targets >> cell & 1:
                continue
            needs = delay + (1 if mob else 2 if charge >> cell & 1 else 3)
            attack = strength + (2 if foe.prone else 0) - (mob - 1 if mob else 0)
            defence += modifiers.position(board, figure.cell, cell)[1] - (foe_mob - 1 if mob else foe_mob)
            soon = AT_LEAST[needs] * _harm(attack + (1 if needs == 1 else 0), defence, True, wound)
            now = (
                soon
                if unrolled
                else _harm(attack + actions - needs, defence, True, wound)
                if actions >= needs
                else 0
            )
            if throws >> cell & 1 and board.sees(figure.cell, cell, scene.opened):
                thrown = _harm(
                    figure.rank.combat_rating - figure.wounds - 1, foe.rank.combat_rating, False, wound
                )
                soon, now = max(soon, thrown), max(now, thrown) if unrolled or actions else 0
            if soon or now:
                blows.append((index, target, now, soon))
    return blows


JUDGEMENT = Judgement(
    __package__, (*Position._fields, "pursuers", "escorts"), features, lambda view: view.scene.pending
)
