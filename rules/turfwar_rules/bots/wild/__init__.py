"""Bots for Wild in the Streets."""

from turfwar_rules.bots.wild.advice import advise
from turfwar_rules.bots.wild.blunders import easy
from turfwar_rules.bots.wild.policy import normal
from turfwar_rules.bots.wild.search import hard

__all__ = ["advise", "easy", "hard", "normal"]
