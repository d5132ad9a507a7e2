"""What a style adds to the value of a plan, in points."""

from turfwar_rules.bots.skirmish.duty import is_in_the_way
from turfwar_rules.bots.style import Style
from turfwar_rules.wild import combat
from turfwar_rules.wild.state import Attack, Scene

ZEAL = 3.0
"""Of a fight, to the daring."""
DOUBT = 3.0
"""The cost to the careful of a fight that is sure to fail."""
NERVE = 3.0
"""How many more times the careful count the danger of a cell. The daring discount it, down to nothing."""
THROW = 2.5
LEADER = 5.0
DUTY = 1.0
"""How many more times the dutiful count what a plan does for the mission."""
DISTRACTION = 2.0
"""What the dutiful add to an attack that serves the mission, and take from one that does not."""


def leaning(style: Style, scene: Scene, attack: Attack | None, danger: float, goal: float) -> float:
    points = min(1.0, style.daring * NERVE) * danger + style.duty * DUTY * goal
    if attack:
        target = scene.figures[attack.defender]
        if attack.kind == "fight":
            points += style.daring * (ZEAL if style.daring > 0 else DOUBT * (1 - combat.chance(attack)))
        points += style.throwing * THROW * (0.5 if attack.kind == "throw" else -0.5)
        if style.duty and scene.setup.has_objectives:
            serves = is_in_the_way(scene.contest, scene.active, target)
            points += style.duty * (DISTRACTION if serves else -DISTRACTION)
        if target.card.name == scene.setup.crews[target.seat].leader:
            points += style.headhunting * LEADER
    return points
