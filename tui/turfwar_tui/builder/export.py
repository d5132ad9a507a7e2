"""Showing a gang in each format, to copy or to save."""

from collections.abc import Iterable
from functools import partial

from textual.widget import Widget

from turfwar_rules.content.games import AnyGang
from turfwar_rules.content.gangs.exports import FORMATS, export
from turfwar_rules.content.parts.cards import CardsOf
from turfwar_rules.core.folder import Folder, file_stem
from turfwar_themes import stylesheet
from turfwar_tui.builder.drawing import inset
from turfwar_tui.drawing.lines import Line, Span, joined, paragraphs
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.menu import stepped
from turfwar_tui.widgets.panel import Panel
from turfwar_tui.widgets.scroller import Scroller

_TITLES = {"text": "For a chat", "markdown": "Markdown", "html": "Cards to print", "toml": "Gang file"}


class ExportScreen(Page):
    DEFAULT_CSS = stylesheet("builder_export")

    def __init__(self, gang: AnyGang, cards_of: CardsOf) -> None:
        super().__init__()
        self.gang = gang
        self.form = "text"
        self._texts = {form: export(gang, form, cards_of) for form in FORMATS}
        self._done = ""
        self._scroller = Scroller(self._shown)

    def widgets(self) -> Iterable[Widget]:
        yield Panel(self._draw_tabs, id="tabs")
        yield self._scroller
        yield Panel(self._draw_advice, id="advice")

    def heading(self) -> tuple[Line, Line]:
        return [Span("Export", "bold accent"), f"  {self.gang.name}"], ""

    def controls(self) -> list[Control]:
        forms = list(FORMATS)
        before, after = (partial(self._show, stepped(forms, self.form, by)) for by in (-1, 1))
        saving = [] if self.app.profile.remote else [Control("save", "save as a file", self._save)]
        return [
            Control("next", "format", after),
            Control("right", "", after),
            Control("previous", "", before),
            Control("left", "", before),
            Control("copy", "copy", self._copy),
            *saving,
            *self._scroller.controls(),
            *super().controls(),
        ]

    def _show(self, form: str) -> None:
        self.form, self._done, self._scroller.top = form, "", 0

    def _copy(self) -> None:
        self.app.copy_to_clipboard(self._texts[self.form])
        self._done = "Sent to the clipboard. If your terminal ignores that, Shift-drag over the text."

    def _save(self) -> None:
        folder = Folder(self.app.profile.folder, "exports")
        file = folder.free_file(file_stem(self.gang.name, "gang"), FORMATS[self.form])
        folder.write(file, self._texts[self.form].encode())
        self._done = f"Saved as {folder.path(file)}"

    def _shown(self, width: int) -> list[Line]:
        lines: list[Line] = [*self._texts[self.form].splitlines()]
        if self.form == "html":
            about = "A web page of cards, nine to a sheet of A4 or Letter. Print it from a browser."
            listed = self._texts["text"].splitlines()
            lines = [[Span(about, "bold")], "", "It has the cards of this list:", "", *listed]
        return [*paragraphs(lines, width)]

    def _draw_tabs(self, width: int, height: int) -> list[Line]:
        def tab(form: str) -> Line:
            shown = form == self.form
            label = f"{self.look.marks['pointer'] if shown else ' '} {_TITLES[form]}  "
            return [Span(label, "bold accent on panel" if shown else "dim", partial(self._show, form))]

        return [[" ", *joined(map(tab, FORMATS), " ")], [Span(self.look.marks["rule"] * width, "border")]]

    def _draw_advice(self, width: int, height: int) -> list[Line]:
        program = "ssh HOST" if self.app.profile.remote else "turfwar"
        command = f"From a shell: {program} gang export NAME --format {self.form}"
        said = Span(self._done, "good") if self._done else Span(command, "dim")
        rule = [Span(self.look.marks["rule"] * width, "border")]
        return [rule, *inset(paragraphs([[said]], width - 2))]
