"""Each gang's chance of winning a game of Wild in the Streets."""

from collections.abc import Sequence
from itertools import islice

from turfwar_rules.bots.judgement import Judgement
from turfwar_rules.bots.skirmish.fighters import Blow, Fighter
from turfwar_rules.bots.skirmish.position import Position, positions
from turfwar_rules.bots.wild import ground
from turfwar_rules.bots.wild.skills import skills
from turfwar_rules.street.grid import INCH, cells_of
from turfwar_rules.wild import combat, movement
from turfwar_rules.wild.odds import wound_chance
from turfwar_rules.wild.state import Figure, Scene, View
from turfwar_rules.wild.terrain import terrain_of

USUAL_SKILL = 3
"""What a figure's might is measured against."""
KILLING_BLOW = 0.3
"""The share of a figure that only its last wound takes."""
AT_THE_DEATH = 0.7
"""The same in the last turn, when a wound is only worth what follows it at once."""
NEARLY = 0.45
"""What an attack is worth on an enemy that is out of reach by less than a run, and may come closer."""
MOST_EXITS = 3
IN_CONTACT = 1.15
"""How much more an attack is worth that needs no move, since nothing can get in its way."""


def features(view: View) -> list[Position | None]:
    scene = view.scene
    figures = [figure for figure in scene.figures if figure.where != "out"]
    fighters = [_fighter(scene, figure) for figure in figures]
    terrain = terrain_of(scene.setup.map)
    return positions(scene.contest, terrain, fighters, _blows(scene, figures, fighters), scene.conceded)


def _fighter(scene: Scene, figure: Figure) -> Fighter:
    setup, card, activation = scene.setup, figure.card, scene.activation
    if activation and activation.figure == figure.id:
        moves = 0 if activation.pace else 1
        to_act = 0 if activation.attacked and not activation.follow_up else 1
    else:
        moves = to_act = 1 if scene.turn and (figure.unit in scene.deck or figure.id in scene.queue) else 0
    cell, starts = figure.cell, 0
    if figure.where == "riding":
        cell, starts = -1, movement.destinations(setup.board, figure, figure.cell)
    elif figure.where == "hidden":
        cell, starts = -1, setup.board.around(figure.cell)
    elif figure.where == "waiting":
        starts = setup.staged.start(figure.seat, marked=scene.is_marked(figure))
    hits = wound_chance(max(card.fight, card.throw - 1) - USUAL_SKILL)
    lasts = figure.wounds / wound_chance(USUAL_SKILL - card.dodge)
    bounty = figure.worth * setup.staged.mission.takeouts / 100
    damage = 1 - figure.wounds / card.wounds
    stride = 2 * INCH * card.move
    return Fighter(
        figure, figure.seat, cell, starts, stride, moves, to_act, (hits * lasts) ** 0.5, bounty, damage
    )


def _blows(scene: Scene, figures: Sequence[Figure], fighters: Sequence[Fighter]) -> list[Blow]:
    board, crowd = scene.setup.board, scene.crowd
    free = board.floor ^ crowd.cells
    killing_blow = KILLING_BLOW if scene.turn < scene.setup.turns else AT_THE_DEATH
    targets = [
        (
            index,
            figure.seat,
            1 << figure.cell,
            figure.dodge,
            (1 - killing_blow) / figure.card.wounds + (killing_blow if figure.wounds == 1 else 0),
            board.around(figure.cell),
        )
        for index, figure in enumerate(figures)
        if figure.where == "street"
    ]
    foes = [[target for target in targets if target[1] != seat] for seat in scene.seats]
    blows: list[Blow] = []
    for index, (figure, fighter) in enumerate(zip(figures, fighters, strict=True)):
        if figure.where == "waiting":
            continue
        run = charge = 0
        for start in islice(cells_of(fighter.starts), MOST_EXITS) if fighter.cell < 0 else (figure.cell,):
            _, runs, charges = ground.strides(board, figure, start)
            run, charge = run | runs, charge | charges
        here, nearby = 1 << figure.cell, board.grid.within(figure.cell, 4 * INCH * figure.card.move)
        run, friends = run & free, crowd.sides[figure.seat] & ~here
        (fight, charging, throw, backing), moves = skills(figure, scene.came_from(figure)), fighter.moves
        in_range = board.grid.within(figure.cell, combat.throw_range(figure))
        for target, _, there, dodge, share, around in foes[figure.seat]:
            if not charge & there:
                if nearby & there:
                    soon = NEARLY * share * wound_chance(charging - dodge)
                    blows.append((index, target, soon * moves * fighters[target].moves, soon))
                continue
            support = backing * min(combat.MAX_SUPPORT, (around & friends).bit_count())
            if around & here:
                standing = soon = IN_CONTACT * share * wound_chance(fight + support - dodge)
            else:
                standing = share * wound_chance(throw - dodge) if in_range & there else 0.0
                # A figure with no room beside it can only be thrown at.
                skill = charging + support if charging + support >= throw and around & run else throw - 1
                soon = max(standing, share * wound_chance(skill - dodge))
            blows.append((index, target, fighter.to_act * (soon if moves else standing), soon))
    return _with_declared(scene, figures, blows) if scene.attack else blows


def _with_declared(scene: Scene, figures: Sequence[Figure], blows: Sequence[Blow]) -> list[Blow]:
    """An attack that waits for an event card is the only one that its figure makes now."""
    attack = scene.attack
    assert attack
    chance = min(1, attack.wounds) if attack.rolled else combat.chance(attack)
    declared = []
    for attacker, target, now, soon in blows:
        foe = figures[target]
        if figures[attacker].id != attack.attacker:
            declared.append((attacker, target, now, soon))
        else:
            declared.append((attacker, target, chance / foe.wounds if foe.id == attack.defender else 0, soon))
    return declared


JUDGEMENT = Judgement(__package__, Position._fields, features, lambda view: view.scene.pending)
