"""What `hard` would do and why, in a line."""

from random import Random

from turfwar_rules.bots import Advice
from turfwar_rules.bots.mean.search import hard
from turfwar_rules.mean import commands as do
from turfwar_rules.mean.state import View


def advise(view: View, rng: Random) -> Advice[do.Command]:
    return Advice(hard(view, rng), "This looks best for the figure in play.")
