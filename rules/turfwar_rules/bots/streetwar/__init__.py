"""Bots for Experience: Streetwar."""
