"""`easy`: a beginner, who means well and makes a beginner's mistakes."""

from random import Random

from turfwar_rules.bots.mean.plans import Options, Plan
from turfwar_rules.bots.mean.policy import normal
from turfwar_rules.bots.style import PLAIN, Style
from turfwar_rules.core.game import Decision
from turfwar_rules.mean import commands as do
from turfwar_rules.mean.referee import legal
from turfwar_rules.mean.state import View

RASH = 0.8
"""How often it hits whoever is nearest, without a look at the odds."""
FORGETFUL = 0.5
"""How often it forgets that spare actions add to an attack."""


def easy(view: View, rng: Random, style: Style = PLAIN) -> do.Command:
    scene = view.scene
    assert isinstance(scene.pending, Decision)
    match scene.pending.question:
        case "actions" if not scene.active.prone:
            options = Options(scene, style)
            command = options.next_command(_impulse(options, rng))
            if isinstance(command, do.Melee | do.Missile) and rng.random() < FORGETFUL:
                return type(command)(command.target)
            return command
        case "command":
            return rng.choice(legal(view))
        case "activating" | "knockback":
            # It goes down its list in order, and never passes up a shove.
            return legal(view)[0]
    return normal(view, rng)


def _impulse(options: Options, rng: Random) -> Plan:
    """It never backs off, and outruns its Boss; leaders forget that they can do more than fight."""
    plans = [plan for plan in options.plans() if plan.purpose not in ("retreat", "sway")]
    if plans[0].leaning > 0 and plans[0].attack:
        return plans[0]
    scene, distance = options.scene, options.board.grid.distance
    melees = {plan.deed.target: plan for plan in plans if isinstance(plan.deed, do.Melee)}
    if melees and plans[0].purpose not in ("tag", "home", "objective") and rng.random() < RASH:
        return melees[min(melees, key=lambda enemy: distance(scene.active.cell, scene.figures[enemy].cell))]
    if plans[0].purpose == "advance":
        advances = [plan for plan in plans if plan.purpose == "advance"]
        return min(advances, key=lambda plan: options.outlook.errand.way.runs(plan.cell))
    return plans[0]
