"""Missions, built from objectives that both skirmish games share. docs/missions.md describes the parts."""
