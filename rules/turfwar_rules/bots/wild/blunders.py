"""`easy`: a beginner, who means well and makes a beginner's mistakes."""

from random import Random

from turfwar_rules.bots.style import PLAIN, Style
from turfwar_rules.bots.wild.leaning import leaning
from turfwar_rules.bots.wild.plans import Plan, Planner
from turfwar_rules.bots.wild.policy import next_step, normal
from turfwar_rules.core.game import Decision
from turfwar_rules.wild import commands as do
from turfwar_rules.wild.referee import legal
from turfwar_rules.wild.state import Scene, View

FORGETFUL = 0.5
"""How often it forgets that it has events to add."""
TIMID = 0.35
"""How often it overlooks that a figure may fight after running."""
GLORY = 0.5
"""How often it goes for the biggest name in reach, not the nearest enemy."""
DUTIFUL = 0.6
"""How often it remembers the mission, and then goes for it whatever the danger."""


def easy(view: View, rng: Random, style: Style = PLAIN) -> do.Command:
    scene = view.scene
    assert isinstance(scene.pending, Decision)
    match scene.pending.question:
        case "moving" | "attacking":
            return next_step(scene, _impulse(scene, rng, style))
        case "events" if rng.random() < FORGETFUL:
            return do.Pass()
        case "events" | "activating":
            return rng.choice(legal(view))
        case "windows":
            # It plays a card at the first chance, on whoever comes to hand.
            return rng.choice(legal(view)[:-1])
    return normal(view, rng)


def _impulse(scene: Scene, rng: Random, style: Style) -> Plan:
    """An attack chosen without a thought for the odds, the support or who else might be hit."""
    planner, grid = Planner(scene, style), scene.setup.board.grid
    if rng.random() < TIMID * (1 - style.daring):
        planner.forgo_running()
    if planner.goals.lures and rng.random() < DUTIFUL * (1 + style.duty):
        return max(planner.chores() + planner.attacks() + planner.manoeuvres(), key=lambda plan: plan.goal)
    attacks = planner.attacks()
    if not attacks:
        return planner.manoeuvres()[0]
    glory = rng.random() < GLORY

    def appeal(plan: Plan) -> tuple[float, int, int]:
        assert isinstance(plan.finish, do.Fight | do.Throw)
        target, start = scene.figures[plan.finish.target], scene.active.cell
        draw = target.worth if glory else -grid.distance(start, target.cell)
        return leaning(style, scene, plan.attack, 0, 0), draw, -grid.distance(start, plan.cell)

    return max(attacks, key=appeal)
