"""Help: the keys that work now, what the marks mean, and the searchable rules."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Input

from turfwar_rules import catalog
from turfwar_rules.core.reference import Rule, reference
from turfwar_rules.core.text import fold
from turfwar_themes import stylesheet
from turfwar_tui.drawing.lines import Line, Span, fit, paragraphs, plain, wrap
from turfwar_tui.player.keymap import ACTIONS, Control, key_name
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.menu import Item, Menu, stepped
from turfwar_tui.widgets.scroller import Scroller

CAMPAIGN = "campaign"
"""It has a book of rules beside the games'."""

_LABELS = {"printed": "good", "reading": "warn", "house": "accent"}
_LABEL_KEY = (
    "printed: the rulebook says so.  reading: it can be read several ways, and this is ours.  "
    "house: it is silent, and we invented this."
)


class Topic(NamedTuple):
    id: str
    title: str
    lines: Sequence[Line]
    indent: int = 0


def _rule_topic(rule: Rule) -> Topic:
    lines: list[Line] = []
    for clause in rule.clauses:
        lines += [[Span(f"{clause.label:<9}", _LABELS[clause.label]), clause.text], ""]
    return Topic(rule.id, rule.title, lines, 9)


class Help(Page):
    DEFAULT_CSS = stylesheet("help")

    def __init__(
        self,
        game: str,
        rule: str = "",
        controls: Sequence[Control] = (),
        legend: Sequence[Line] = (),
    ) -> None:
        """Opens at a rule. `controls` and `legend` are those of the screen beneath, if it is a game."""
        super().__init__()
        self._game = game
        self._beneath = controls
        self._legend = legend
        self._field = Input(placeholder="search", max_length=40, compact=True)
        self._field.cursor_blink = False
        self._topics = Menu(self._items, id="topics")
        self._text = Scroller(self._lines, id="text")
        self._read: str | None = None
        self._topics.index = next((index for index, topic in enumerate(self._all()) if topic.id == rule), 0)

    def _all(self) -> list[Topic]:
        own = [Topic("keys", "Keys", self._keys(), 16)] if self._beneath else []
        own += [Topic("legend", "What you see", self._legend, 4)] if self._legend else []
        return [*own, *map(_rule_topic, reference(self._game))]

    def _keys(self) -> list[Line]:
        lines: dict[str, Line] = {}
        for control in self._beneath:
            keys = " ".join(map(key_name, self.app.keymap.keys[control.action]))
            # These mean something different at each moment.
            varies = control.action in ("confirm", "pass", "next") and control.label
            title = control.label.capitalize() if varies else ACTIONS[control.action].title
            lines.setdefault(control.action, [Span(f"{keys:<16}", "accent"), title])
        return [*lines.values(), "", "The mouse works too: point to look, click to choose, or click a key."]

    def _items(self) -> list[Item]:
        words = fold(self._field.value).split()
        return [
            Item(topic.title, partial(self.set_focus, None), about=topic)
            for topic in self._all()
            if all(word in fold(" ".join([topic.title, *map(plain, topic.lines)])) for word in words)
        ]

    def _lines(self, width: int) -> list[Line]:
        item = self._topics.current
        if item is None:
            return ["", "No rule has all of those words."]
        topic: Topic = item.about
        if topic.id != self._read:
            self._read, self._text.top = topic.id, 0
        lines: list[Line] = ["", [Span(topic.title, "bold accent")], ""]
        lines += map(self._marked, paragraphs(topic.lines, min(width, 90), topic.indent))
        if topic.id not in ("keys", "legend"):
            lines += wrap([Span(_LABEL_KEY, "dim")], min(width, 90))
        return lines

    def _marked(self, row: list[Span]) -> Line:
        words = fold(self._field.value).split()
        return [
            replace(span, style=f"{span.style} bold underline")
            if any(word in fold(span.text) for word in words)
            else span
            for span in row
        ]

    def widgets(self) -> Iterable[Widget]:
        yield Horizontal(Vertical(self._field, self._topics, id="index"), self._text)

    def heading(self) -> tuple[Line, Line]:
        if self._game == CAMPAIGN:
            return [Span("Help", "bold accent"), "  The campaign"], ""
        entry = catalog.listing(self._game)
        return [Span("Help", "bold accent"), "  ", entry.title], fit(
            [Span(f"by {entry.author}", "dim")], 42, "right"
        )

    def on_input_changed(self) -> None:
        self.redraw()

    def controls(self) -> list[Control]:
        page = self._text.size.height - 2
        controls = [
            Control("down", "next topic", partial(self._topics.move, 1)),
            Control("page_down", "read on", partial(self._text.slide, page)),
            Control("pass", "", partial(self._text.slide, page)),
            Control("page_up", "", partial(self._text.slide, -page)),
        ]
        if self.focused:
            return [*controls, *self._topics.controls("done"), Control("back", "clear", self._clear)]
        controls.append(Control("search", "search", partial(self.set_focus, self._field)))
        if self._beneath:
            controls.append(Control("help", "keys", self._show_keys))
        else:
            controls.append(Control("right", "next game", partial(self._switch_game, 1)))
            controls.append(Control("left", "", partial(self._switch_game, -1)))
        return [
            *controls,
            Control("confirm", "", self.close),
            *self._topics.controls(""),
            *super().controls(),
        ]

    def _show_keys(self) -> None:
        self._clear()
        self._topics.index = 0

    def _clear(self) -> None:
        self._field.value = ""
        self.set_focus(None)

    def _switch_game(self, by: int) -> None:
        self._game = stepped([*(entry.id for entry in catalog.GAMES), CAMPAIGN], self._game, by)
        self._topics.index = 0
