"""Mean Streets: its lists and its card faces."""
