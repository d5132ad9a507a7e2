"""How figures, gangs, cards and rolls are named on the screen."""

from functools import cached_property

from turfwar_rules.wild.cards import EventCard, Personality
from turfwar_rules.wild.effects import Mood, Stat
from turfwar_rules.wild.state import Figure, Modifier, Roll, Scene
from turfwar_tui.drawing.lines import Span
from turfwar_tui.widgets.figures import Names
from turfwar_tui.widgets.tokens import Standing, Token, badge

_WINDOWS = {
    "draw": "before a card is drawn",
    "act": "before a figure acts",
    "before-dice": "before the dice",
    "after-dice": "after the dice",
}
_MODIFIERS = {"move": "Move", "fight": "Fight", "throw": "Throw", "dodge": "Dodge"}
_PRINTED = {*_MODIFIERS, "support", "moved"}


class Naming(Names[Figure]):
    def __init__(self, scene: Scene, marks: dict[str, str], home: int = 0) -> None:
        super().__init__(scene.figures, [crew.name for crew in scene.setup.crews], marks, home)
        self.scene = scene

    @cached_property
    def _groups(self) -> list[int]:
        first: dict[object, int] = {}
        return [first.setdefault((one.unit, one.name, one.traits), one.id) for one in self.scene.figures]

    def group(self, figure: Figure) -> int:
        return self._groups[figure.id]

    def has_acted(self, figure: Figure) -> bool:
        scene = self.scene
        acting = scene.activation is not None and scene.activation.figure == figure.id
        return bool(scene.turn) and not (acting or figure.id in scene.queue or figure.unit in scene.deck)

    def token(self, figure: Figure) -> Token:
        marks, hurt = self.marks, figure.wounds < figure.card.wounds
        standing: Standing = "veteran" if isinstance(figure.card, Personality) else "least"
        if figure.card.name == self.scene.setup.crews[figure.seat].leader:
            standing = "leader"
        away = {"hidden": marks["hidden"], "riding": marks["below"]}.get(figure.where)
        hearts = marks["heart"] * figure.wounds if figure.wounds < 3 else f"{marks['heart']}{figure.wounds}"
        mark = away or badge(marks, standing, hurt=hurt)
        acted, face = self.has_acted(figure), self.face(figure.seat)
        return Token(self.letter(figure), mark, figure.seat, hurt, acted, below=hearts, face=face)

    def hearts(self, figure: Figure) -> list[Span]:
        left, marks = 0 if figure.where == "out" else figure.wounds, self.marks
        if figure.card.wounds > 4:
            return [Span(f"{marks['heart']}{left}", "bad"), Span(f"/{figure.card.wounds}", "dim")]
        lost = figure.card.wounds - left
        return [Span(marks["heart"] * left, "bad"), Span(marks["lost_heart"] * lost, "dim")]

    def stat(self, figure: Figure, stat: Stat, *, in_full: bool = False) -> list[Span]:
        """As "F3" or "Fight 3", coloured if an event has changed it."""
        value, printed = figure.stat(stat), getattr(figure.card, stat)
        style = "bold" if value == printed else "bold good" if value > printed else "bold bad"
        return [Span(f"{stat.title()} " if in_full else stat[0].upper(), "dim"), Span(str(value), style)]

    def unit(self, unit: int) -> Figure:
        """The first figure of a card in the deck."""
        return next(figure for figure in self.scene.figures if figure.unit == unit)


def event_name(name: str) -> Span:
    return Span(name, "bold warn")


def trait_name(name: str) -> Span:
    return Span(name, "accent")


def effect_played(naming: Naming, seat: int, name: str) -> str:
    """What a card did. Its own text speaks to whoever holds it, so a change to a whole gang is reworded."""
    effect = naming.scene.setup.event(seat, name).effect
    if not isinstance(effect, Mood) or effect.who == "all":
        return effect.describe()
    who = f"{naming.gang(seat).text} have" if effect.who == "own" else "Everyone else has"
    return f"{who} {effect.amount:+} {effect.stat.title()} this turn."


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
