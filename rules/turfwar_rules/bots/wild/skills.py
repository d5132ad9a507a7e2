"""About what a figure adds to its attacks, for weighing many at a glance. `combat` has the exact sums."""

from turfwar_rules.wild.state import Figure, Where
from turfwar_rules.wild.traits import Backup, Knack


def skills(figure: Figure, came_from: Where) -> tuple[int, int, int, int]:
    """To a fight, to a fight after a run, to a throw, and to a fight for each supporter.

    It leaves out whatever depends on where others stand.
    """
    fight, throw, charge, backing = figure.fight, figure.throw, 0, 1
    for trait in figure.traits:
        power = trait.power
        if type(power) is Backup:
            backing += power.amount
        elif type(power) is Knack:
            hurt = power.when == "hurt" and figure.wounds < figure.card.wounds
            if hurt or (power.when == "emerging" and came_from in ("hidden", "riding")):
                fight += power.amount if power.suits("fight") else 0
                throw += power.amount if power.suits("throw") else 0
            elif power.when == "charging" and power.suits("fight"):
                charge += power.amount
    return fight, fight + charge, throw, backing
