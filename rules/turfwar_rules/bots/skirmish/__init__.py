"""What the judgements of both skirmish games share."""
