"""Packs: TOML files that add to or override the built-in cards, maps and missions."""
