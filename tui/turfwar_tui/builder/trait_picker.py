"""Choosing the traits that are printed on a Wild in the Streets card."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.widget import Widget

from turfwar_rules.core.errors import BadRequest
from turfwar_rules.wild.traits import MAX_TRAITS, Trait, built_in
from turfwar_tui.drawing.lines import Line, Span, fit
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.menu import Item, Menu
from turfwar_tui.widgets.panel import Panel

_NAME_WIDTH = 15


class TraitPicker(Page):
    def __init__(self, card: str, chosen: Sequence[Trait], changed: Callable[[list[Trait]], object]) -> None:
        """The card's own traits are offered too, since a pack may have defined them."""
        super().__init__()
        self._card, self._chosen, self._changed = card, list(chosen), changed
        self._offered = sorted({*built_in(), *chosen}, key=lambda trait: (trait.name, trait.text))
        self.menu = Menu(self._items)
        self._about = Panel(self._draw_text, id="about")
        self._about.styles.height = 2

    def widgets(self) -> Iterable[Widget]:
        yield self.menu
        yield self._about

    def heading(self) -> tuple[Line, Line]:
        return [Span("Traits", "bold accent"), f"  {self._card}"], [Span("points are for each figure", "dim")]

    def controls(self) -> list[Control]:
        item = self.menu.current
        verb = "remove" if item and item.about in self._chosen else "add"
        return [*self.menu.controls(verb), Control("back", "done", self.close), *super().controls()]

    def _items(self) -> list[Item]:
        return [
            Item(self._label(trait), partial(self._toggle, trait), about=trait) for trait in self._offered
        ]

    def _label(self, trait: Trait) -> Line:
        has = trait in self._chosen
        name = [Span("[x] " if has else "[ ] ", "good" if has else "dim"), *fit(trait.name, _NAME_WIDTH)]
        return [*name, Span(f"{trait.cost:>3}  ", "warn"), Span(trait.text, "" if has else "dim")]

    def _draw_text(self, width: int, height: int) -> list[Line]:
        item = self.menu.current
        text: Line = [" ", item.about.text] if item else ""
        return [[Span(self.look.marks["rule"] * width, "border")], text]

    def _toggle(self, trait: Trait) -> None:
        if trait in self._chosen:
            self._chosen.remove(trait)
        elif len(self._chosen) == MAX_TRAITS:
            raise BadRequest(f"A card has at most {MAX_TRAITS} traits.")
        else:
            self._chosen.append(trait)
        self._changed(list(self._chosen))
