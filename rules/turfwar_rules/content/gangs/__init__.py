"""Gang lists of both skirmish games: their files, their text form and their exports."""
