"""What wounds and attacks are worth, in points."""

from turfwar_rules.wild import combat
from turfwar_rules.wild.odds import SIDES, wound_chance
from turfwar_rules.wild.state import Figure, Scene

STRAY_CHANCE = (SIDES + 1 - combat.STRAYS_ON) / SIDES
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


def stray_worth(scene: Scene, thrower: Figure, target: Figure, bonus: int) -> float:
    """What a throw that has missed can be expected to do to those round its target."""
    near = [figure for figure in combat.bystanders(scene, target) if figure.id != thrower.id]
    harm = sum(
        wound_chance(bonus - POOR_THROW - figure.dodge)
        * wound_worth(figure)
        * (-1 if figure.seat == thrower.seat else 1)
        for figure in near
    )
    return STRAY_CHANCE * harm / len(near) if near else 0.0
