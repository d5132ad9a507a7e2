"""The options that both skirmish games offer."""

from turfwar_rules.core.options import Option

TURNS = Option("turns", "Turns", 8, (4, 6, 8, 10, 12, 20), (1, 200), "After this many turns, points decide.")
POINTS = Option(
    "points", "Points limit", 100, (50, 75, 100, 150, 200, 300), (1, 10_000), "The most a gang may cost."
)
TRAITS = Option(
    "traits", "Traits", True, help="Figures have their traits, a house rule. Off is the printed game."
)
