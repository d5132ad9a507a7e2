"""Bots for Wild in the Streets."""

from turfwar_rules.bots.wild.advice import advise, hard
from turfwar_rules.bots.wild.blunders import easy
from turfwar_rules.bots.wild.policy import normal

__all__ = ["advise", "easy", "hard", "normal"]
