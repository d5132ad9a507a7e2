"""The features by which a gang's figures are given their command dice, and their turn to act."""

from collections.abc import Sequence
from typing import NamedTuple

from turfwar_rules.bots.mean.expert.goals import Goals
from turfwar_rules.bots.mean.expert.habits import Choice, Topic, stage_of, task_of
from turfwar_rules.bots.mean.expert.threats import zones_of
from turfwar_rules.bots.mean.worth import is_wanted, might
from turfwar_rules.mean import control
from turfwar_rules.mean.state import Figure, Scene
from turfwar_rules.street.grid import holds, mask_of


class Need(NamedTuple):
    """`near` is within one action, and `far` within two."""

    actions: float
    might: float
    leads: float
    wanted: float
    prone: float
    engaged: float
    engaged_might: float
    enemy_near: float
    enemy_near_might: float
    enemy_far: float
    enemy_far_might: float
    quarry_near: float
    quarry_far: float
    at_ladder: float
    at_gate: float
    on_post: float
    goal_here: float
    goal_near: float
    goal_far: float
    goal_close: float


def roster(topic: Topic, scene: Scene, figures: Sequence[Figure], goals: Goals) -> Choice:
    """Among some figures of the gang whose phase it is."""
    seat = figures[0].seat
    enemies = scene.enemies(seat)
    cells = mask_of([enemy.cell for enemy in enemies])
    quarry = mask_of([enemy.cell for enemy in enemies if is_wanted(scene, enemy)])
    rows = [_need(scene, figure, goals, cells, quarry) for figure in figures]
    return Choice(topic, (task_of(scene, seat), stage_of(scene)), rows)


def _need(scene: Scene, figure: Figure, goals: Goals, enemies: int, quarry: int) -> Need:
    board, cell, strength = scene.setup.board, figure.cell, might(figure) / 4
    contact = board.contact(cell, scene.opened)
    engaged = bool(contact & enemies)
    near, far = (contact, contact) if engaged else zones_of(scene, figure)
    enemy_near = not engaged and bool(near & enemies)
    enemy_far = not near & enemies and bool(far & enemies)
    on_post, trip = False, 9.0
    for lure, way, _, _ in goals.offers(scene, figure):
        if lure.kind == "hold" and holds(lure.cells, cell):
            on_post = True
        else:
            trip = min(trip, way.runs(cell))
    return Need(
        figure.actions,
        strength,
        control.leads(figure),
        is_wanted(scene, figure),
        figure.prone,
        engaged,
        engaged * strength,
        enemy_near,
        enemy_near * strength,
        enemy_far,
        enemy_far * strength,
        bool(near & quarry),
        bool(far & quarry),
        holds(board.ladders, cell),
        holds(board.thresholds, cell),
        on_post,
        trip < 0.3,
        0.3 <= trip < 1.2,
        1.2 <= trip < 2.2,
        2 / (1 + trip),
    )
