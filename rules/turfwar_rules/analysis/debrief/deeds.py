"""What one figure of a skirmish did, and had done to it."""

from dataclasses import dataclass, field


@dataclass
class Deeds:
    attacks: int = 0
    wounds_dealt: int = 0
    victims: list[int] = field(default_factory=list)
    """The figures that it took out."""
    points: int = 0
    """All that it scored, for its victims and for the mission."""
    left_on_turn: int | None = None
    """When it was taken out, fled or got away."""
    taken_out_by: int | None = None
