"""Bots for Mean Streets."""

from turfwar_rules.bots.mean.advice import advise
from turfwar_rules.bots.mean.blunders import easy
from turfwar_rules.bots.mean.policy import normal
from turfwar_rules.bots.mean.search import hard

__all__ = ["advise", "easy", "hard", "normal"]
