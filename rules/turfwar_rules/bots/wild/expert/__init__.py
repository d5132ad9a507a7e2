"""`expert`: a fitted instinct for every figure, and a search that improves on it."""

from turfwar_rules.bots.wild.expert.level import expert, expert_plan

__all__ = ["expert", "expert_plan"]
