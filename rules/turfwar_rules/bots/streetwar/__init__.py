"""Bots for Experience: Streetwar."""

from turfwar_rules.bots.streetwar.advice import advise
from turfwar_rules.bots.streetwar.levels import easy, hard, normal

__all__ = ["advise", "easy", "hard", "normal"]
