"""How figures, gangs, cards and rolls are named on the screen."""

from collections.abc import Sequence
from typing import NamedTuple

from turfwar_rules.wild.cards import EventCard
from turfwar_rules.wild.state import Figure, Roll, Scene
from turfwar_tui.lines import Span
from turfwar_tui.look import side

_WINDOWS = {
    "draw": "before a card is drawn",
    "act": "before a figure acts",
    "before-dice": "before the dice",
    "after-dice": "after the dice",
}


class Cast(NamedTuple):
    scene: Scene
    letters: Sequence[str]
    marks: dict[str, str]

    def label(self, figure: Figure) -> str:
        return self.letters[figure.seat] + figure.mark

    def who(self, figure: Figure | int) -> Span:
        figure = self.scene.figures[figure] if isinstance(figure, int) else figure
        return Span(f"{self.label(figure)} {figure.name}", f"bold {side(figure.seat)}")

    def gang(self, seat: int) -> Span:
        return Span(self.scene.setup.crews[seat].name, f"bold {side(seat)}")

    def hearts(self, figure: Figure) -> list[Span]:
        left = 0 if figure.where == "out" else figure.wounds
        lost = figure.card.wounds - left
        return [Span(self.marks["heart"] * left, "bad"), Span(self.marks["lost_heart"] * lost, "dim")]

    def unit(self, unit: int) -> Figure:
        """The first figure of a card in the deck."""
        return next(figure for figure in self.scene.figures if figure.unit == unit)


def event_name(name: str) -> Span:
    return Span(name, "bold warn")


def timing(card: EventCard) -> str:
    if card.immediate:
        return "Played as soon as it is drawn."
    return f"Held, and played {' or '.join(_WINDOWS[window] for window in card.windows)}."


def sum_of(roll: Roll) -> str:
    """Each die in brackets, then each modifier: "[10][3]+2-1 = 14"."""
    dice = "".join(f"[{face}]" for face in roll.faces)
    return f"{dice}{''.join(f'{modifier.amount:+}' for modifier in roll.modifiers)} = {roll.total}"
