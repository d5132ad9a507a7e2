"""What belongs to one player: their profile, settings, keys and folders."""
