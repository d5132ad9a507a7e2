"""Mean Streets: command dice, opposed d6 rolls and morale, for 2 to 6 gangs."""
