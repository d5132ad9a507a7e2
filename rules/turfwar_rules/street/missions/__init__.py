"""Missions, built from objectives that both skirmish games share. docs/formats.md lists the parts."""
