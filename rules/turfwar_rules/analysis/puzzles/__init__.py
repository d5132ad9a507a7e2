"""One-turn puzzles: the ones that ship, the search that proves them, and the verdict on a player's line."""
