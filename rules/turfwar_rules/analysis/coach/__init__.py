"""What decided a recorded game: the chance of winning as it went, luck told from judgement, and mistakes."""
