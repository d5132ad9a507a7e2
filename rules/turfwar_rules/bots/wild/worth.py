"""What wounds and attacks are worth, in points."""

from turfwar_rules.wild import combat
from turfwar_rules.wild.odds import SIDES, wound_chance
from turfwar_rules.wild.state import Attack, Figure, Scene

POOR_THROW = 2
"""A throw that strays has missed, so it is about this much worse than the usual one."""
KILLING_BLOW = 0.3
"""The share of a figure's worth that only its last wound earns."""


def wound_worth(figure: Figure) -> float:
    each = (1 - KILLING_BLOW) / figure.card.wounds
    return figure.worth * (each + KILLING_BLOW if figure.wounds == 1 else each)


def skill(figure: Figure) -> int:
    """What it adds to its better attack, after moving."""
    return max(figure.fight, figure.throw + combat.MOVED.amount)


def attack_worth(scene: Scene, attack: Attack) -> float:
    """What an attack can be expected to do to its target, less what it may cost the attacker."""
    worth = combat.chance(attack) * wound_worth(scene.figures[attack.defender])
    if risk := combat.counter_chance(scene, attack):
        return worth - risk * wound_worth(scene.figures[attack.attacker])
    return worth


def stray_worth(scene: Scene, attack: Attack) -> float:
    """What a throw can be expected to do, by missing, to those round its target."""
    thrower = scene.figures[attack.attacker]
    needed, near = combat.strays(scene, thrower, scene.figures[attack.defender])
    if not near:
        return 0.0
    harm = sum(
        wound_chance(attack.attack.bonus - POOR_THROW - figure.dodge)
        * wound_worth(figure)
        * (-1 if figure.seat == thrower.seat else 1)
        for figure in near
    )
    return (1 - combat.chance(attack)) * (SIDES + 1 - needed) / SIDES * harm / len(near)
