"""Bots for Wild in the Streets."""

from turfwar_rules.bots.wild.policy import normal

__all__ = ["normal"]
