"""Bots for Experience: Streetwar."""

from turfwar_rules.bots.streetwar.levels import normal

__all__ = ["normal"]
