"""What a style adds to the value of a plan, in points."""

from turfwar_rules.bots.style import Style
from turfwar_rules.wild.state import Attack, Scene

ZEAL = 1.5
"""Of any attack, to the daring."""
NERVE = 1.5
"""How many times over the daring discount the danger of a cell, and the careful count it again."""
THROW = 2.5
LEADER = 5.0
DUTY = 2.0
"""How many more times the dutiful count what a plan does for the mission."""
DISTRACTION = 2.0
"""Of an attack, to the dutiful, when there is a job to do."""


def leaning(style: Style, scene: Scene, attack: Attack | None, danger: float, goal: float) -> float:
    points = min(1.0, style.daring * NERVE) * danger + style.duty * DUTY * goal
    if attack:
        target = scene.figures[attack.defender]
        points += max(0.0, style.daring) * ZEAL
        points += style.throwing * THROW * (0.5 if attack.kind == "throw" else -0.5)
        if scene.setup.has_objectives:
            points -= style.duty * DISTRACTION
        if target.card.name == scene.setup.crews[target.seat].leader:
            points += style.headhunting * LEADER
    return points
