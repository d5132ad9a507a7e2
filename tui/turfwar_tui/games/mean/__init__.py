"""The table of Mean Streets."""
