"""A list as people paste it, taken apart with no knowledge of any game."""
