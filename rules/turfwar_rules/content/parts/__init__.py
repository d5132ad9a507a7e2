"""What each game supplies for its lists and packs, and the pieces that it builds them from."""
