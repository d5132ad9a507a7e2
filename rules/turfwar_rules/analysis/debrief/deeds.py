"""What one figure of a skirmish did, and had done to it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from turfwar_rules.street.missions.events import GotHome, LootDelivered, MarkDown, Tagged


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


class Ledger:
    """Every figure's deeds. A game enters its own events, and then `closed` adds the mission's points."""

    def __init__(self, figures: int) -> None:
        self.done = [Deeds() for _ in range(figures)]
        self.turn = 0

    def left(self, figure: int) -> None:
        self.done[figure].left_on_turn = self.turn

    def taken_out(self, figure: int, by: int | None, points: int) -> None:
        self.left(figure)
        self.done[figure].taken_out_by = by
        if by is not None:
            self.done[by].victims.append(figure)
            self.done[by].points += points

    def closed(self, events: Iterable[object]) -> list[Deeds]:
        """By figure."""
        for event in events:
            if isinstance(event, LootDelivered | Tagged | GotHome):
                self.done[event.figure].points += event.points
            elif isinstance(event, MarkDown) and (by := self.done[event.figure].taken_out_by) is not None:
                self.done[by].points += event.points
        return self.done
