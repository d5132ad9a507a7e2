"""Wild in the Streets: a skirmish whose turn order is drawn from a deck."""
