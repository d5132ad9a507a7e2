"""The coach's screens: the report on a game, and each mistake on the board."""
