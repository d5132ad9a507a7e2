"""Experience: Streetwar, a card game for a city of 5x5 blocks."""
