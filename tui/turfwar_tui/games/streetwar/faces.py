"""How a card is named and drawn, at any size."""

from collections.abc import Sequence
from typing import NamedTuple

from turfwar_rules.streetwar.cards import Card, Effect
from turfwar_tui.drawing.lines import Line, Span, fit, joined, styled

EFFECT_NAMES: dict[Effect, str] = {
    "draw": "Draw 2",
    "swap": "Swap",
    "hand": "Cash in",
    "burn": "Burn 2",
    "anywhere": "Anywhere",
    "revive": "Revive",
    "double": "x2",
    "none": "",
}


class Face(NamedTuple):
    """What a block or a place in the hand shows, inside its frame."""

    title: str = ""
    caption: str = ""
    name: str = ""
    pips: str = ""
    style: str = ""
    edge: str = "border"
    """The colour of its frame."""
    brackets: str = ""
    """Two marks to stand either side of the title."""
    corner: Span | None = None
    title_style: str = "bold"
    filler: str = " "
    strong: bool = False

    def lines(self, width: int, height: int) -> list[list[Span]]:
        """The title and the caption come first; the name and then the pips, as there is room."""
        texts = [self.caption]
        if height > 2:
            texts.insert(0, self.name)
        if height > 3:
            pips = self.pips if len(self.pips) <= width else self.pips.replace(" ", "")
            above, below = [""] if height > 6 else [], [""] if height > 5 else []
            texts[:0] = [*above, pips, *below]
        texts[-1:-1] = [""] * (height - 1 - len(texts))
        rows = [self._title(width), *(self._centred(text, width) for text in texts)]
        if self.corner:
            rows[-1] = [self.corner, *self._centred(self.caption, width - 1)]
        return [styled(row, self.style) for row in rows]

    def _title(self, width: int) -> list[Span]:
        room = width - len(self.brackets)
        colour, _, value = self.title.partition(" ")
        title = self.title if len(self.title) <= room else f"{colour[:3]} {value}"
        middle = styled(self._centred(title, room), self.title_style)
        if not self.brackets:
            return middle
        return styled([self.brackets[0], *middle, self.brackets[1]], self.title_style)

    def _centred(self, text: str, width: int) -> list[Span]:
        row = fit(text, width, "centre")
        return [Span(self.filler * len(span.text), "border") if self._pads(span) else span for span in row]

    def _pads(self, span: Span) -> bool:
        return self.filler != " " and span.text.isspace()


def face_up(card: Card, marks: dict[str, str]) -> Face:
    count = 2 if card.effect == "double" else card.value
    pips = " ".join(marks[f"suit_{card.effect}"] * count)
    style = f"{card.colour} on background/{card.colour}/14"
    return Face(card.label, EFFECT_NAMES[card.effect], card.name, pips, style, card.colour)


def face_down(card: Card, marks: dict[str, str]) -> Face:
    """A burnt card still says what it is, since everyone saw it face up."""
    return Face(card.label.lower(), "burnt", style="dim", title_style="", filler=marks["empty"])


def back(marks: dict[str, str], title: str = "", caption: str = "") -> Face:
    return Face(title, caption, style="accent", edge="accent", filler=marks["card_back"])


def label(card: Card) -> Span:
    return Span(card.label, f"bold {card.colour}")


def labels(cards: Sequence[Card]) -> Line:
    return joined(([label(card)] for card in cards), ", ")


def combo_sum(cards: Sequence[Card], doubled: bool) -> list[Span]:
    """Such as "RED 3+5+4 x2"."""
    colour = cards[0].colour
    values = Span(f"{colour.upper()} {'+'.join(str(card.value) for card in cards)}", f"bold {colour}")
    return [values, Span(" x2", "bold exxta")] if doubled else [values]


def in_order(hand: Sequence[int], deck: Sequence[Card]) -> list[int]:
    return sorted(hand, key=lambda card: place_in_hand(deck[card]))


def place_in_hand(card: Card) -> tuple[object, ...]:
    """By colour, from the cards that are best played first to those best played last."""
    return card.effect != "hand", card.effect == "double", card.colour, card.value
