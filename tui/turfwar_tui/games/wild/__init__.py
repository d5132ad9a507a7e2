"""The screen of Wild in the Streets."""
