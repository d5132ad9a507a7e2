"""What a style adds to the value of a turn's plays, in points."""

from collections.abc import Sequence

from turfwar_rules.bots.style import Style
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar.state import Setup

NERVE = 0.9
"""The share of its care for what the next player is left that the daring drop."""
WARINESS = 1.0
"""How many more times the careful count it."""
CARD = 1.0
"""Of each card put down, to the daring."""
BURN = 2.5
COMBO = 6.0
SWAP = 5.0


def care_in(style: Style) -> float:
    """How much it minds what the next player is left, beside a bot with no style."""
    return 1 - style.daring * (NERVE if style.daring > 0 else WARINESS)


def leaning(style: Style, setup: Setup, commands: Sequence[do.Command]) -> float:
    points = 0.0
    for command in commands:
        match command:
            case do.Place(card=card):
                points += max(0.0, style.daring) * CARD
                if setup.cards[card].effect == "swap":
                    points += style.headhunting * SWAP
            case do.Burn():
                points += style.throwing * BURN
            case do.Combo():
                points += style.duty * COMBO
    return points
