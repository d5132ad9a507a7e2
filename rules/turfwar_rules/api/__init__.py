"""The names that outside programs may rely on. docs/library.md describes them."""

from turfwar_rules.api.gangs import read_gang
from turfwar_rules.api.views import Block, Figure, Map, View, city, figures, hand, own_gang, street_map
from turfwar_rules.bots import LEVELS, bot
from turfwar_rules.bots.arena import play_out, win_rate
from turfwar_rules.catalog import load
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.dice import RandomDice
from turfwar_rules.core.errors import Refusal, TurfwarError
from turfwar_rules.core.game import Decision, Outcome

__all__ = [
    "LEVELS",
    "Block",
    "Decision",
    "Figure",
    "Map",
    "Outcome",
    "RandomDice",
    "Refusal",
    "TurfwarError",
    "View",
    "bot",
    "city",
    "figures",
    "hand",
    "load",
    "make_setup",
    "own_gang",
    "play_out",
    "read_gang",
    "street_map",
    "win_rate",
]
