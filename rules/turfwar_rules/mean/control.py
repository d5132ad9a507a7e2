"""Initiative, and Command & Control: ranges, pools of dice, and what a leader can do with words."""

from itertools import groupby

from turfwar_rules.core.dice import Dice
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.movement import Surroundings
from turfwar_rules.mean.odds import SIDES
from turfwar_rules.mean.state import Figure, Pool, Scene
from turfwar_rules.street.grid import INCH, cells_of, holds, mask_of

ACTIONS = {1: 1, 2: 1, 3: 1, 4: 2, 5: 2, 6: 3}
"""What each face of a command die gives."""
SWAY_COST = 2
"""Of Intimidate and of Inspire."""


def roll_initiative(seats: list[int], dice: Dice) -> ev.InitiativeRolled:
    """Highest first. Tied gangs reroll among themselves."""
    rolls = [(seat, dice.roll(SIDES), dice.roll(SIDES)) for seat in seats]
    totals = {seat: first + second for seat, first, second in rolls}
    order: list[int] = []
    for _, level in groupby(sorted(seats, key=lambda seat: -totals[seat]), totals.get):
        tied = list(level)
        if len(tied) > 1:
            again = roll_initiative(tied, dice)
            rolls += again.rolls
            tied = list(again.order)
        order += tied
    return ev.InitiativeRolled(tuple(rolls), tuple(order))


def leads(figure: Figure) -> bool:
    return figure.rank.command_in_sight > 0


def in_range(scene: Scene, leader: Figure, cell: int) -> bool:
    board = scene.setup.board
    distance = board.grid.distance(leader.cell, cell)
    return distance <= leader.rank.command_out_of_sight * INCH or (
        distance <= leader.rank.command_in_sight * INCH and board.sees(leader.cell, cell, scene.opened)
    )


def is_alone(scene: Scene, figure: Figure) -> bool:
    """Whether it is out of the range of every leader of its gang."""
    return not any(
        in_range(scene, leader, figure.cell) for leader in scene.gang(figure.seat) if leads(leader)
    )


def command_range(scene: Scene, leader: Figure) -> int:
    """Every cell on which a figure would be in this leader's range."""
    board = scene.setup.board
    near = board.grid.within(leader.cell, leader.rank.command_in_sight * INCH) & board.floor(scene.opened)
    return mask_of(cell for cell in cells_of(near) if in_range(scene, leader, cell))


def groups(scene: Scene, seat: int) -> list[tuple[int | None, tuple[int, ...]]]:
    """Each leader with the figures that he pools, the Boss first; then the lone figures, under None."""
    gang = scene.gang(seat)
    left = [figure for figure in gang if not figure.die]
    found: list[tuple[int | None, tuple[int, ...]]] = []
    if not left:
        return found
    for leader in sorted(filter(leads, gang), key=lambda leader: leader.rank.name != "Boss"):
        if pooled := tuple([figure.id for figure in left if in_range(scene, leader, figure.cell)]):
            found.append((leader.id, pooled))
            left = [figure for figure in left if figure.id not in pooled]
    return found + [(None, (figure.id,)) for figure in left]


def roll_pool(step: ev.MeanStep, leader: int | None, figures: tuple[int, ...]) -> None:
    dice = sorted([step.dice.roll(SIDES) for _ in figures], reverse=True)
    step.emit(ev.PoolRolled(Pool(leader, figures, tuple(dice))))


def offers_choice(dice: tuple[int, ...]) -> bool:
    return ACTIONS[dice[0]] != ACTIONS[dice[-1]]


def actions_for(figure: Figure, die: int, alone: bool) -> int:
    """What a command die gives a figure. It is `alone` if no leader pools it."""
    loner = figure.traits.loner
    return max(ACTIONS[die], loner.actions) if loner and alone else ACTIONS[die]


def assign(step: ev.MeanStep, figure: int) -> None:
    assert step.state.pool
    die, alone = step.state.pool.dice[0], step.state.pool.leader is None
    step.emit(ev.DieAssigned(figure, die, actions_for(step.state.figures[figure], die, alone)))


def by_need(scene: Scene) -> list[int]:
    """The figures of the pool: those near a fight, at a ladder or on the run first, then the strongest."""
    assert scene.pool
    board = scene.setup.board

    def need(figure: Figure) -> tuple[bool, bool, int]:
        gaps = [board.grid.distance(figure.cell, enemy.cell) for enemy in scene.enemies(figure.seat)]
        pressed = scene.setup.has_objectives and (
            holds(board.ladders, figure.cell)
            or scene.progress.carried_by(figure.id) is not None
            or (figure.id in scene.progress.marked and bool(scene.setup.home(figure.seat)))
        )
        near = pressed or min(gaps, default=0) <= 19 * INCH
        busy = pressed or figure.prone or bool(Surroundings(scene, figure).foes)
        return near, busy, figure.rank.combat_rating - figure.wounds

    return sorted(scene.pool.figures, key=lambda figure: need(scene.figures[figure]), reverse=True)


def sensible_assignment(scene: Scene) -> list[do.Assign]:
    """Commands that settle the pool, with the best dice for those who need them most."""
    assert scene.pool
    dice = scene.pool.dice
    return [do.Assign(figure) for index, figure in enumerate(by_need(scene)) if offers_choice(dice[index:])]


def audience(scene: Scene, leader: Figure) -> list[Figure]:
    """The friends that a leader could inspire and the enemies that he could intimidate."""
    board = scene.setup.board
    return [
        figure
        for figure in scene.on_street(board.grid.within(leader.cell, sway_range(leader)))
        if figure.id != leader.id
        and not (figure.inspired if figure.seat == leader.seat else leader.seat in figure.intimidated_by)
        and board.sees(leader.cell, figure.cell, scene.opened)
    ]


def sway_cost(leader: Figure) -> int:
    return 1 if leader.traits.voice else SWAY_COST


def sway_range(leader: Figure) -> int:
    """0 for a figure that can neither inspire nor intimidate."""
    voice = leader.traits.voice
    return max(leader.rank.command_in_sight, voice.range if voice else 0) * INCH


def sways(scene: Scene, leader: Figure) -> list[do.Inspire | do.Intimidate]:
    """What a figure can do with words, given the actions that it has."""
    speaks = leads(leader) or leader.traits.voice
    if not speaks or leader.actions < sway_cost(leader) or leader.prone:
        return []
    return [
        do.Inspire(other.id) if other.seat == leader.seat else do.Intimidate(other.id)
        for other in audience(scene, leader)
    ]


def actions_spent(figure: Figure) -> int:
    """How many of the actions that its die gave it are gone."""
    return max(0, ACTIONS.get(figure.die, 0) - figure.actions)
