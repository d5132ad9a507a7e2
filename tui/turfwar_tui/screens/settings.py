"""The settings: each change takes effect at once, beside a preview, and is saved."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from textual.containers import Horizontal
from textual.widget import Widget

from turfwar_rules.core.errors import BadRequest
from turfwar_themes import stylesheet
from turfwar_themes.glyphs import GLYPH_SETS
from turfwar_tui.drawing.lines import Line, Span, paragraphs
from turfwar_tui.drawing.look import find_palette, own_palettes, theme_names
from turfwar_tui.player.keymap import ACTIONS, NO_KEY, Control, Keymap, key_name
from turfwar_tui.player.settings import BEAT, Settings, save_settings
from turfwar_tui.screens.dialogs import Dialog
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.menu import Item, Menu, stepped
from turfwar_tui.widgets.panel import Panel
from turfwar_tui.widgets.swatch import swatch

_GLYPHS = "night paints with background colours, solid reads without them, and ascii needs no Unicode."
_QUESTIONS = (
    "With it off, a skirmish answers for you where only one answer is sensible, such as a free third wound, "
    "and offers a held event only when it matters."
)


class SettingsPage(Page):
    DEFAULT_CSS = stylesheet("settings")

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu(self._items, id="choices")
        self.app.palettes, self._bad_themes = own_palettes(self.app.profile.folder)

    def widgets(self) -> Iterable[Widget]:
        yield Horizontal(self.menu, Panel(self._draw_preview, id="preview"))

    def heading(self) -> tuple[Line, Line]:
        return [Span("Settings", "bold accent")], [Span("Changes are saved as you make them", "dim")]

    def controls(self) -> list[Control]:
        return [*self.menu.controls(), *super().controls()]

    def _items(self) -> list[Item]:
        app, settings = self.app, self.app.settings

        def row(label: str, field: str, choices: Sequence[Any], about: str, value: str = "") -> Item:
            now = getattr(settings, field)
            value = value or (("on" if now else "off") if isinstance(now, bool) else now)
            return Item(
                label, None, lambda by: self._change(**{field: stepped(choices, now, by)}), value, about
            )

        palette = find_palette(settings.theme, app.palettes)
        fixed = app.terminal.no_colour or app.terminal.few_colours
        theme = "This terminal has few colours or none, so its own are used." if fixed else "The colours."
        return [
            row("Theme", "theme", theme_names(app.palettes), theme, palette.title if palette else ""),
            row(
                "Glyphs",
                "glyphs",
                GLYPH_SETS,
                "ASCII is forced just now." if app.terminal.ascii_only else _GLYPHS,
            ),
            row("Pace", "pace", list(BEAT), "How quickly moves are played out."),
            row("Ask everything", "ask_everything", (False, True), _QUESTIONS),
            row("Rivals talk", "talk", (True, False), "A few words in the log, as a game turns."),
            row("Bell", "bell", (True, False), "Rings when your turn comes at a table with other people."),
            row("Mouse", "mouse", (True, False), "With it off, your terminal can select text."),
            Item(""),
            Item("Reset every key", partial(self._change, keys={}), about="Back to the usual keys."),
            *map(self._key_item, ACTIONS),
        ]

    def _key_item(self, name: str) -> Item:
        action, keys = ACTIONS[name], " ".join(map(key_name, self.app.keymap.keys[name]))
        about = f"{action.title}. Where: {action.scope.rpartition('.')[2] or 'everywhere'}."
        ask = partial(self._ask_key, name)
        return Item(
            action.title, ask, value=[Span(keys or NO_KEY, "accent" if keys else "warn")], about=about
        )

    def _ask_key(self, name: str) -> None:
        self.app.push_screen(_AskKey(ACTIONS[name].title, partial(self._rebind, name)))

    def _rebind(self, name: str, key: str) -> None:
        self.app.keymap.check_free(name, key)
        keys = {**self.app.settings.keys, name: (key,)}
        Keymap(keys)
        self._change(keys=keys)

    def _change(self, **fields: Any) -> None:
        app = self.app
        settings: Settings = replace(app.settings, **fields)
        if "theme" in fields:
            app.terminal = app.terminal._replace(theme=None)
        if "mouse" in fields:
            app.terminal = app.terminal._replace(no_mouse=False)
        app.apply(settings)
        save_settings(app.profile.folder, settings)

    def _draw_preview(self, width: int, height: int) -> list[Line]:
        item = self.menu.current
        words: list[Line] = [item.about if item else ""]
        words += [[Span(f"{problem}. That theme was skipped.", "bad")] for problem in self._bad_themes]
        return [[" ", *line] for line in (*swatch(self.look, width - 2), "", *paragraphs(words, width - 2))]


class _AskKey(Dialog):
    def __init__(self, title: str, take: Callable[[str], object]) -> None:
        super().__init__(f"Press the new key for: {title}")
        self._take = take

    def controls(self) -> list[Control]:
        return [Control("back", "cancel", self.close)]

    def has_use_for(self, key: str) -> bool:
        return True

    def press(self, key: str) -> None:
        try:
            if key not in ("escape", *self.app.keymap.keys["back"]):
                self._take(key)
        except BadRequest as error:
            self.body = [[Span(f"{error} Press another.", "bad")]]
        else:
            self.close()
