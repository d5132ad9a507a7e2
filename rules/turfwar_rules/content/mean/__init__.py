"""Mean Streets: its lists, its card faces and its traits in packs."""
