"""Bots for Wild in the Streets."""
