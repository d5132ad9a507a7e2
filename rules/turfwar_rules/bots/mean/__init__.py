"""Bots for Mean Streets."""

from turfwar_rules.bots.mean.advice import advise, hard
from turfwar_rules.bots.mean.blunders import easy
from turfwar_rules.bots.mean.policy import normal

__all__ = ["advise", "easy", "hard", "normal"]
