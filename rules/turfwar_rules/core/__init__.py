"""What every game is made of: the protocol, dice, refusals, options and file reading."""
