"""What the screens of the two skirmish games share."""
