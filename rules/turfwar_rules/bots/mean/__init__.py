"""Bots for Mean Streets."""

from turfwar_rules.bots.mean.policy import normal

__all__ = ["normal"]
