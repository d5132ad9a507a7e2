"""Leagues of two-player fixtures. `draw`, `state` and `table` are pure; the rest joins them to the club."""
