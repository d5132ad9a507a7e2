"""The names that outside programs may rely on. docs/library.md describes them."""

from turfwar_rules.bots import LEVELS, bot
from turfwar_rules.bots.arena import play_out, win_rate
from turfwar_rules.catalog import load
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.dice import RandomDice
from turfwar_rules.core.errors import Refusal, TurfwarError
from turfwar_rules.core.game import Decision, Outcome

__all__ = [
    "LEVELS",
    "Decision",
    "Outcome",
    "RandomDice",
    "Refusal",
    "TurfwarError",
    "bot",
    "load",
    "make_setup",
    "play_out",
    "win_rate",
]
