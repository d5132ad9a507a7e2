"""Plain libraries that judge a game from its views and events."""
