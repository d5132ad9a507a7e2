"""How figures, gangs, cards and rolls are named on the screen."""

from collections.abc import Sequence

from turfwar_rules.wild.cards import EventCard
from turfwar_rules.wild.state import Figure, Modifier, Roll, Scene
from turfwar_tui.drawing.lines import Span
from turfwar_tui.widgets.figures import Names

_WINDOWS = {
    "draw": "before a card is drawn",
    "act": "before a figure acts",
    "before-dice": "before the dice",
    "after-dice": "after the dice",
}
_MODIFIERS = {"move": "Move", "fight": "Fight", "throw": "Throw", "dodge": "Dodge"}
_PRINTED = {*_MODIFIERS, "support", "moved"}


class Naming(Names[Figure]):
    def __init__(self, scene: Scene, letters: Sequence[str], marks: dict[str, str]) -> None:
        super().__init__(scene.figures, [crew.name for crew in scene.setup.crews], letters, marks)
        self.scene = scene

    def hearts(self, figure: Figure) -> list[Span]:
        left = 0 if figure.where == "out" else figure.wounds
        lost = figure.card.wounds - left
        return [Span(self.marks["heart"] * left, "bad"), Span(self.marks["lost_heart"] * lost, "dim")]

    def unit(self, unit: int) -> Figure:
        """The first figure of a card in the deck."""
        return next(figure for figure in self.scene.figures if figure.unit == unit)


def event_name(name: str) -> Span:
    return Span(name, "bold warn")


def trait_name(name: str) -> Span:
    return Span(name, "accent")


def timing(card: EventCard) -> str:
    if card.immediate:
        return "Played as soon as it is drawn."
    return f"Held, and played {' or '.join(_WINDOWS[window] for window in card.windows)}."


def modifier_name(modifier: Modifier) -> str:
    """A card's or a trait's name stands as it is, and so does a label stored by the first release."""
    return _MODIFIERS.get(modifier.name, modifier.name)


def sum_of(roll: Roll) -> str:
    """Each die in brackets, then each modifier: "[10][3]+2-1 = 14". Those of traits and events are named."""
    dice = "".join(f"[{face}]" for face in roll.faces)
    plain = [modifier for modifier in roll.modifiers if modifier.name.lower() in _PRINTED]
    named = [f" {modifier.amount:+} {modifier.name}" for modifier in roll.modifiers if modifier not in plain]
    return f"{dice}{''.join(f'{modifier.amount:+}' for modifier in plain)}{''.join(named)} = {roll.total}"
