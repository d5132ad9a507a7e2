"""The parts of scripts/fit_wild_expert.py."""
