"""Seeded maps: a ground plan, buildings round it, a district's own middle, and fittings placed evenly."""
