"""What a style adds to the value of a turn's plays, in points."""

from collections.abc import Sequence

from turfwar_rules.bots.streetwar.prospects import Holding
from turfwar_rules.bots.style import Style
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar.state import Setup, View

NERVE = 0.9
"""The share of its care for what the next player is left that the daring drop."""
WARINESS = 0.6
"""The share that the careful add."""
CARD = 1.0
"""Of each card put down, to the daring."""
BURN = 0.7
FETCH = 5.0
"""Of taking a card that burns out of the city, to play it again."""
COMBO = 5.0
PAIR = 2.5
"""Of keeping the makings of a combo."""
TROPHY = 0.7
"""Of each point of value on a card taken from the city."""
BIG_CARD = 2.0
"""Of keeping a card of the top values, for a big score."""
TOP_VALUES = 0.7
"""They begin at this share of the highest."""


def care_in(style: Style) -> float:
    """How much it minds what the next player is left, beside a bot with no style."""
    return 1 - style.daring * (NERVE if style.daring > 0 else WARINESS)


def leaning(style: Style, view: View, commands: Sequence[do.Command], kept: Sequence[int]) -> float:
    """`kept` is the hand that the commands leave, without what they draw."""
    setup = view.scene.setup
    placed = [command.card for command in commands if isinstance(command, do.Place)]
    taken = [setup.cards[card] for card in (*placed, *kept) if card not in view.hand]
    burns = sum(isinstance(command, do.Burn) for command in commands)
    combos = sum(isinstance(command, do.Combo) for command in commands)
    return (
        max(0.0, style.daring) * CARD * len(placed)
        + style.throwing * (BURN * burns + FETCH * sum(card.effect == "burn" for card in taken))
        + style.duty * (COMBO * combos + PAIR * Holding.of(setup, kept).pairs)
        + style.headhunting * (TROPHY * sum(card.value for card in taken) + BIG_CARD * big_cards(setup, kept))
    )


def big_cards(setup: Setup, hand: Sequence[int]) -> int:
    least = TOP_VALUES * max(card.value for card in setup.cards)
    return sum(setup.cards[card].value >= least for card in hand)
