"""Bots for Mean Streets."""
