"""The screen of Experience: Streetwar."""
