"""The street that both skirmish games are fought on: cells, reach, sight and maps."""
