"""What a season needs to know of each skirmish game."""
