"""A form that adds or changes a Wild in the Streets card. Its fields come from the card's own type."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import Any

import msgspec
from msgspec.inspect import Field, IntType, LiteralType, StructType, type_info
from textual.containers import Horizontal
from textual.widget import Widget

from turfwar_rules.content.library import Library
from turfwar_rules.content.wild.faces import WINDOWS, card_face
from turfwar_rules.content.wild.pack import EFFECTS, KINDS, read_card
from turfwar_rules.core.errors import BadRequest, FileError
from turfwar_rules.core.text import MAX_NAME, find_named, fold
from turfwar_rules.wild.traits import Trait
from turfwar_themes import stylesheet
from turfwar_tui.builder import drawing
from turfwar_tui.builder.trait_picker import TraitPicker
from turfwar_tui.drawing.lines import Line, Span, paragraphs
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.dialogs import AskText, confirm
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.menu import Item, Menu, stepped
from turfwar_tui.widgets.panel import Panel

_BLANK: dict[str, Any] = {
    "kind": "character",
    "name": "",
    "cost": 15,
    "move": 4,
    "fight": 2,
    "throw": 1,
    "dodge": 2,
    "wounds": 1,
    "figures": 1,
    "figure_name": None,
    "flavour": "",
    "traits": (),
    "effect": {"type": "boost", "stat": "fight", "amount": 2},
    "windows": (),
}


def _fields(kind: Any) -> Sequence[Field]:
    info = type_info(kind)
    assert isinstance(info, StructType)
    return info.fields


def _timings(effect: str) -> list[tuple[str, ...]]:
    windows = EFFECTS[effect].windows
    held = [chosen for size in range(len(windows)) for chosen in combinations(windows, size + 1)]
    return [*held, ()] if "draw" in windows else held


class CardForm(Page):
    DEFAULT_CSS = stylesheet("builder_card_form")

    def __init__(self, library: Library, card: Any | None, saved: Callable[[str, str], object]) -> None:
        """`saved` is told the card's old name and its new one, either of which may be empty."""
        super().__init__()
        self._library = library
        self._saved = saved
        self._old_name = card.name if card else ""
        self._own = fold(self._old_name) in library.packs.own_card_names("wild")
        faction = next(each.faction for each in library.cards("wild") if hasattr(each, "faction"))
        self.values = _BLANK | {"faction": faction} | (msgspec.to_builtins(card) or {})
        self._opened = dict(self.values)
        self._digits: tuple[int, str] = (-1, "")
        self.menu = Menu(lambda: list(self._items()), id="fields")

    def widgets(self) -> Iterable[Widget]:
        yield Horizontal(self.menu, Panel(self._draw_preview, id="preview"))

    def heading(self) -> tuple[Line, Line]:
        return [Span("Edit a card" if self._old_name else "New card", "bold accent")], "Wild in the Streets"

    def controls(self) -> list[Control]:
        leave = [Control("back", "cancel", self._cancel), Control("quit", "", self._cancel)]
        return [*self.menu.controls(), Control("save", "save", self._save), *leave, *super().controls()]

    def press(self, key: str) -> None:
        """Digits type a number straight into its row."""
        item, (row, digits) = self.menu.current, self._digits
        self._digits = (-1, "")
        if item and item.about and key in tuple("0123456789"):
            digits = (digits + key)[-3:] if row == self.menu.index else key
            self._digits = (self.menu.index, digits)
            item.about(int(digits))
        else:
            super().press(key)

    def _items(self) -> Iterator[Item]:
        values = self.values
        yield Item("")
        yield self._choice("Kind", list(KINDS), values["kind"], partial(self._set, "kind"))
        for field in _fields(KINDS[values["kind"]]):
            if field.name == "effect":
                effect = values["effect"]
                yield self._choice("Effect", list(EFFECTS), effect["type"], self._set_effect)
                for part in _fields(EFFECTS[effect["type"]]):
                    yield self._item(part, effect[part.name], partial(self._set_in_effect, part.name))
            elif field.name == "windows":
                words = " or ".join(WINDOWS[window] for window in values["windows"]) or "at once"
                timings = _timings(values["effect"]["type"])
                row = self._choice("Played", timings, tuple(values["windows"]), partial(self._set, "windows"))
                yield row._replace(
                    value=words.replace("before a card is drawn or before", "before a draw or")
                )
            elif field.name == "traits":
                names = ", ".join(trait.name for trait in self._traits())
                yield Item(
                    "Traits", self._pick_traits, None, ["  ", Span(names) if names else Span("none", "dim")]
                )
            else:
                yield self._item(field, values[field.name], partial(self._set, field.name))
        yield Item("")
        yield Item([Span("Save", "good")], self._save)
        if not self._old_name:
            yield Item("Save, and enter another", partial(self._save, again=True))
        if self._own:
            yield Item("Delete my version", self._ask_delete)

    def _item(self, field: Field, value: Any, put: Callable[[Any], None]) -> Item:
        label, kind = field.name.replace("_", " ").capitalize(), field.type
        if isinstance(kind, LiteralType):
            return self._choice(label, kind.values, value, put)
        if isinstance(kind, IntType):
            low, high = kind.ge or 0, kind.le or 0

            def put_number(number: int) -> None:
                put(max(low, min(high, number)))

            return Item(label, None, lambda by: put_number(value + by), str(value), put_number)
        ask = partial(AskText, label, put, value or "", getattr(kind, "max_length", MAX_NAME))
        shown = Span(value) if value else Span("needed" if field.required else "optional", "dim")
        return Item(label, lambda: self.app.push_screen(ask()), None, ["  ", shown])

    def _choice(self, label: str, choices: Sequence[Any], value: Any, put: Callable[[Any], None]) -> Item:
        return Item(label, None, lambda by: put(stepped(choices, value, by)), str(value))

    def _set(self, name: str, value: Any) -> None:
        self.values[name] = value

    def _traits(self) -> list[Trait]:
        return msgspec.convert(self.values["traits"], list[Trait])

    def _pick_traits(self) -> None:
        self.app.push_screen(TraitPicker(self.values["name"], self._traits(), self._set_traits))

    def _set_traits(self, traits: list[Trait]) -> None:
        """A card's cost covers its traits, so it follows them."""
        more = sum(trait.cost for trait in traits) - sum(trait.cost for trait in self._traits())
        cost = max(1, self.values["cost"] + more * self.values["figures"])
        self.values |= {"traits": msgspec.to_builtins(tuple(traits)), "cost": cost}

    def _set_in_effect(self, name: str, value: Any) -> None:
        self.values["effect"] = self.values["effect"] | {name: value}

    def _set_effect(self, tag: str) -> None:
        firsts = {
            field.name: field.type.values[0] if isinstance(field.type, LiteralType) else 2
            for field in _fields(EFFECTS[tag])
        }
        self.values |= {"effect": {"type": tag, **firsts}, "windows": _timings(tag)[0]}

    def _card(self, **instead: str) -> Any:
        values = self.values | instead
        names = ["kind", *(field.name for field in _fields(KINDS[values["kind"]]))]
        try:
            return read_card({name: values[name] for name in names if name != "figure_name" or values[name]})
        except FileError as error:
            raise BadRequest(f"{error.place.capitalize()}: {error.cause}.") from error

    def _save(self, *, again: bool = False) -> None:
        card = self._card()
        write = partial(self._write, card, again=again)
        other = find_named(card.name, self._library.cards("wild"))
        if other and fold(card.name) != fold(self._old_name):
            self.app.push_screen(
                confirm(f"There is a card named {other.name}. Replace it?", "Replace it", write)
            )
        else:
            write()

    def _write(self, card: Any | None, *, again: bool = False) -> None:
        self._library.packs.put_card("wild", card, self._old_name)
        if again:
            self.values |= {key: _BLANK[key] for key in ("name", "figure_name", "flavour")}
            self._opened, self.menu.index = dict(self.values), 2
        else:
            self.close()
        self._saved(self._old_name, card.name if card else "")

    def _ask_delete(self) -> None:
        body = ["If it overrides a card of the same name, that one comes back."]
        self.app.push_screen(
            confirm(f"Delete your {self._old_name}?", "Delete it", partial(self._write, None), body)
        )

    def _cancel(self) -> None:
        if self.values == self._opened:
            self.close()
        else:
            self.app.push_screen(confirm("Leave without saving this card?", "Leave", self.close))

    def _draw_preview(self, width: int, height: int) -> list[Line]:
        try:
            card = self._card(name=self.values["name"] or "No name yet")
        except BadRequest as error:
            return ["", *paragraphs([[Span(str(error), "bad")]], drawing.CARD_WIDTH)]
        notes = (
            "Step a number with the arrows, or type it. "
            "Your cards count in the builder, in tests and in new games."
        )
        face = drawing.card(card_face(card), self.look.marks, lit=True, height=9)
        return ["", *face, "", *paragraphs([[Span(notes, "dim")]], drawing.CARD_WIDTH)]
