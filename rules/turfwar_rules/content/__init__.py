"""The library of cards, maps and gangs: packs, and reading and writing lists."""
