"""What a style adds to the value of a plan, in points."""

from turfwar_rules.bots.mean.outlook import Outlook
from turfwar_rules.bots.skirmish.duty import is_in_the_way
from turfwar_rules.bots.style import Style
from turfwar_rules.mean import commands as do

ZEAL = 1.0
"""Of a melee attack, to the daring."""
NERVE = 2.0
"""How many more times the careful count the danger of a cell. The daring discount it, down to nothing."""
THROW = 0.8
READY = 0.2
"""Of picking up something to throw."""
LEADER = 0.9
DUTY = 0.7
"""How many more times the dutiful count what a plan does for the mission."""
DISTRACTION = 0.5
"""What the dutiful add to an attack that serves the mission, and take from one that does not."""


def leaning(style: Style, outlook: Outlook, cell: int, deed: do.Command, lasting: float) -> float:
    """`lasting` is the part of the plan's value that only later turns will show."""
    points = min(1.0, style.daring * NERVE) * max(0.0, -outlook.tactics(cell))
    if outlook.lures:
        points += style.duty * DUTY * lasting
    match deed:
        case do.Melee():
            points += max(0.0, style.daring) * ZEAL
        case do.Missile():
            points += style.throwing * THROW
        case do.ReadyWeapon():
            points += style.throwing * READY
    if isinstance(deed, do.Melee | do.Missile):
        target = outlook.scene.figures[deed.target]
        if style.duty and outlook.lures:
            serves = is_in_the_way(outlook.scene.contest, outlook.figure, target)
            points += style.duty * (DISTRACTION if serves else -DISTRACTION)
        if target.rank.command_in_sight == max(each.rank.command_in_sight for each in outlook.enemies) > 0:
            points += style.headhunting * LEADER
    return points
