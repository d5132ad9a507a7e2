"""The parts of scripts/fit_habits.py."""
