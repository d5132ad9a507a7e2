"""Wild in the Streets: its lists, its card faces and its cards in packs."""
