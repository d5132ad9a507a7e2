"""A gang's chance of winning as a phase begins, if everyone plays by `expert`'s habits.

It is the judgement, with a fitted correction for each mission and for how well they play.
"""

from math import exp
from operator import mul
from typing import NamedTuple

from turfwar_rules.bots.mean.expert.habits import Choice, Habits, Row, stage_of, task_of
from turfwar_rules.bots.mean.expert.threats import zones_of
from turfwar_rules.bots.mean.ground import strongholds, way_to
from turfwar_rules.bots.mean.judgement import JUDGEMENT
from turfwar_rules.bots.mean.worth import is_wanted, might
from turfwar_rules.mean.state import Scene, View
from turfwar_rules.street.grid import INCH, holds, mask_of
from turfwar_rules.street.missions.lures import places_to_hold


class Shape(NamedTuple):
    """What the judgement does not see of a gang."""

    constant: float
    has_the_move: float
    figures: float
    strength: float
    boss: float
    commanded: float
    prone: float
    armed: float
    on_post: float
    post_barred: float
    near_post: float
    near_next_post: float
    wanted_might: float
    wanted_engaged: float
    wanted_near: float
    wanted_far: float
    wanted_sheltered: float
    wanted_escorted: float


FEATURES = (*JUDGEMENT.names, *Shape._fields)


class Prospect(NamedTuple):
    """One seat's."""

    judged: float
    """Its strength by the judgement alone."""
    correction: Choice


def prospects(scene: Scene) -> list[Prospect | None]:
    """By seat. None is for one that can no longer win."""
    found: list[Prospect | None] = []
    for seat, row in enumerate(JUDGEMENT.features(View(scene, None))):
        if row is None:
            found.append(None)
            continue
        task, stage, moving = (
            task_of(scene, seat),
            stage_of(scene),
            "to move" if scene.seat == seat else "waiting",
        )
        circumstances = task, stage, f"{task}, {stage}", f"{task}, {moving}"
        correction = Choice("prospects", circumstances, [(*row, *_shape(scene, seat))])
        found.append(Prospect(sum(map(mul, row, JUDGEMENT.weights)), correction))
    return found


def chance(scene: Scene, seat: int, habits: Habits) -> float:
    strengths = [each and each.judged + habits.scores(each.correction)[0] for each in prospects(scene)]
    greatest = max(strength for strength in strengths if strength is not None)
    odds = [0.0 if strength is None else exp(strength - greatest) for strength in strengths]
    return odds[seat] / sum(odds)


def _shape(scene: Scene, seat: int) -> Shape:
    gang, grid = scene.gang(seat), scene.setup.board.grid
    cells = mask_of([figure.cell for figure in gang])
    boss = next((figure for figure in gang if figure.rank.name == "Boss"), None)
    pooled = grid.within(boss.cell, boss.rank.command_in_sight * INCH) & cells if boss else 0
    return Shape(
        1,
        scene.seat == seat,
        len(gang) / 2,
        sum([max(0, might(figure) + 2) for figure in gang]) / 10,
        max(0, might(boss) + 2) / 8 if boss else 0,
        pooled.bit_count() / 4,
        sum([figure.prone for figure in gang]),
        sum([figure.rank.combat_rating for figure in gang if figure.missile]) / 6,
        *_posts(scene, seat, cells),
        *_wards(scene, seat, cells),
    )


def _posts(scene: Scene, seat: int, cells: int) -> Row:
    posts = list(places_to_hold(scene.contest, seat))
    if not posts:
        return 0, 0, 0, 0
    board, gang = scene.setup.board, scene.gang(seat)
    gates = strongholds(board) & posts[0].cells
    near = [sum([1 / (1 + way_to(board, post.cells).runs(each.cell)) for each in gang]) for post in posts]
    barred = (gates & cells).bit_count() / max(1, gates.bit_count())
    return (posts[0].cells & cells).bit_count() / 2, barred, near[0], sum(near[1:])


def _wards(scene: Scene, seat: int, cells: int) -> Row:
    board, row = scene.setup.board, [0.0] * 6
    for ward in scene.gang(seat):
        if not is_wanted(scene, ward):
            continue
        contact = board.contact(ward.cell, scene.opened)
        row[0] += might(ward) / 4
        for enemy in scene.enemies(seat):
            near, far = zones_of(scene, enemy)
            menace = max(1, 4 + might(enemy) - might(ward)) / 6
            if holds(contact, enemy.cell):
                row[1] += menace
            elif holds(far, ward.cell):
                row[2 if holds(near, ward.cell) else 3] += menace
        row[4] += not holds(board.streets, ward.cell)
        row[5] += (board.grid.within(ward.cell, 3 * INCH) & cells).bit_count() / 3
    return row
