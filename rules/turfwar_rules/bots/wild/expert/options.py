"""The plans that `expert` chooses among: the instinct's own, and what it would do in other moods."""

from collections.abc import Callable, Iterator
from math import inf

from turfwar_rules.bots.style import PLAIN, Style
from turfwar_rules.bots.wild import ground
from turfwar_rules.bots.wild.expert.choices import act_for, choices, rides
from turfwar_rules.bots.wild.expert.footing import Choice, Footing
from turfwar_rules.bots.wild.expert.instinct import Instinct
from turfwar_rules.bots.wild.expert.ways import rings
from turfwar_rules.bots.wild.plans import Finish, Plan, Planner
from turfwar_rules.street.grid import holds
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import movement
from turfwar_rules.wild.state import Scene

SOME_ROOM = 2
"""How many half-inches further from a goal than it need be a figure may end, for the sake of the rest."""
DETOUR = 1.0
"""In points."""

_FINISHES: dict[str, Callable[[int], Finish]] = {"fight": do.Fight, "throw": do.Throw, "hide": do.Hide}


def options(scene: Scene, instinct: Instinct, style: Style = PLAIN) -> list[Plan]:
    """For what is left of the activation, the best first. Values are the instinct's and the style's."""
    footing = instinct.footing(scene)
    found = choices(footing, footing.cells)
    # With no objective to get to, a ride that gains no ground and avoids no danger only drags the game out.
    waiting = -inf if scene.setup.has_objectives else max([each[0] for each in found if each[2] == "wait"])
    found += [ride for ride in rides(footing) if ride[0] > waiting - DETOUR]
    for cells in dict.fromkeys(_regions(footing)):
        if cells:
            found += sorted(choices(footing, cells), reverse=True)[:2]
    plans: dict[tuple[int, Finish], Plan] = {}
    for choice in sorted(found, reverse=True):
        if _is_open(scene, choice) and not _is_wasted(footing, choice, found):
            plan = _plan(footing, choice)
            plans.setdefault((plan.cell, plan.finish), plan)
    if style == PLAIN:
        return list(plans.values())
    planner = Planner(scene, style)
    aimed = [plan._replace(goal=planner.goal_of(plan)) for plan in plans.values()]
    return sorted(planner.styled(aimed), key=lambda plan: -plan.value)


def _is_open(scene: Scene, choice: Choice) -> bool:
    """The instinct takes a figure to have its attack still to make."""
    assert scene.activation
    _, cell, deed, target = choice
    if not scene.activation.attacked or deed == "wait":
        return True
    if deed == "hide":
        return holds(movement.hideouts_beside(scene, cell), target)
    return deed == "fight" and scene.activation.follow_up


def _is_wasted(footing: Footing, choice: Choice, others: list[Choice]) -> bool:
    """Whether it only waits, on a cell from which an attack would do some good."""
    value, cell, deed, _ = choice
    if deed != "wait" or value > footing.worth(cell):
        return False
    scene, enough = footing.outlook.scene, value + footing.outlook.weights.zeal
    attacks = [other for other in others if other[1] == cell and other[2] in ("fight", "throw")]
    return any(attack[0] > enough and _is_open(scene, attack) for attack in attacks)


def _plan(footing: Footing, choice: Choice) -> Plan:
    value, cell, deed, target = choice
    finish = _FINISHES[deed](target) if deed in _FINISHES else do.Pass()
    act = act_for(footing, choice)
    return Plan(value, cell, finish, act.pace, act.attack, boards=deed == "ride")


def _regions(footing: Footing) -> Iterator[int]:
    """Staying put, keeping out of reach, and going all out for each goal."""
    outlook, cells = footing.outlook, footing.cells
    scene, figure, board = outlook.scene, outlook.figure, outlook.board
    if footing.moved:
        return
    yield cells & 1 << figure.cell
    now = ever = 0
    for _, _, reach, to_act in outlook.foes:
        now, ever = now | reach if to_act else now, ever | reach
    yield cells & ~now
    yield cells & ~ever
    goals = [goal.cells for goal in outlook.agenda.goals(figure)]
    goals += [
        ground.whereabouts(scene, scene.figures[who]) for who in outlook.agenda.stakes if who != figure.id
    ]
    for goal in filter(None, goals):
        near = rings(board, goal)
        nearest = next((halves for halves, ring in enumerate(near) if ring & cells), None)
        if nearest is not None:
            yield cells & near[min(nearest + SOME_ROOM, len(near) - 1) if nearest else 0]
