"""The puzzles: their list, and the modes in which one is tried and its solution shown."""
