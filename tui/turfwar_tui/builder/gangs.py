"""The builder's first screen: the player's gangs, and the ready ones to start from."""

import secrets
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from random import Random
from typing import NamedTuple

from textual import events
from textual.containers import Horizontal
from textual.widget import Widget

from turfwar_rules import catalog
from turfwar_rules.content.games import GANG_PARTS, AnyGang
from turfwar_rules.content.gangs.lists import faces_of
from turfwar_rules.content.gangs.reading import Reading
from turfwar_rules.content.gangs.saved import SavedGang
from turfwar_rules.content.parts.names import free_name, gang_name
from turfwar_rules.core.text import MAX_NAME, counted, find_named
from turfwar_tui.builder import drawing
from turfwar_tui.builder.draft import Draft
from turfwar_tui.builder.editor import Editor
from turfwar_tui.builder.mean import MeanEditor
from turfwar_tui.builder.sharing import GangPage, renamed
from turfwar_tui.builder.wild import WildEditor
from turfwar_tui.commands.gangs import Report, ready_gangs, report_on
from turfwar_tui.drawing.lines import Line, Span, fit, paragraphs, spread
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.dialogs import AskText
from turfwar_tui.screens.reader import Reader
from turfwar_tui.widgets.menu import Item, Menu
from turfwar_tui.widgets.panel import Panel

_EDITORS: Mapping[str, type[Editor]] = {"wild": WildEditor, "mean": MeanEditor}


class Listed(NamedTuple):
    report: Report
    kept: SavedGang | None = None


class GangsScreen(GangPage):
    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu(lambda: self._rows, id="gangs")
        self._deleted: list[SavedGang] = []
        self._reload()

    def _reload(self, go_to: SavedGang | None = None) -> None:
        library = self.library
        gangs, faults = library.saved.scan()
        self._faults = [*library.packs.contents().problems, *faults]
        self._own = [Listed(report_on(library, kept.reading), kept) for kept in gangs]
        self._ready = [Listed(report) for report in ready_gangs(library)]
        # The menu asks for its rows several times a key, and there may be hundreds.
        self._rows = tuple(self._items())
        for index, item in enumerate(self._rows):
            if go_to and isinstance(item.about, Listed) and item.about.kept == go_to:
                self.menu.index = index

    def widgets(self) -> Iterable[Widget]:
        yield Horizontal(self.menu, Panel(self._draw_preview, id="gang"), Panel(self._draw_cards, id="cards"))

    def heading(self) -> tuple[Line, Line]:
        deleted = f"Deleted {self._deleted[-1].name}" if self._deleted else ""
        return [Span("Gang builder", "bold accent")], [Span(deleted, "warn")]

    def _items(self) -> list[Item]:
        items = [Item("")]
        for game in GANG_PARTS:
            about = f"An empty list for {catalog.listing(game).title}. {catalog.listing(game).blurb}."
            items.append(
                Item(f"New {catalog.listing(game).title} gang", partial(self._new, game), about=about)
            )
        items.append(
            Item(
                "Paste a list",
                self._paste,
                about="From a chat, a forum, a spreadsheet, a list builder or a gang file.",
            )
        )
        if self._faults:
            faults = "\n".join(map(str, self._faults))
            label = [Span(f"! {counted(len(self._faults), 'problem')} in your files", "bad")]
            items.append(Item(label, self._show_faults, about=faults))
        for title, gangs in (("Your gangs", self._own), ("Ready gangs, to start from", self._ready)):
            if gangs:
                items += [Item(""), Item([Span(title, "bold accent")])]
            items += [Item(self._label(each), partial(self._edit, each), about=each) for each in gangs]
        return items

    def _show_faults(self) -> None:
        lines = partial(paragraphs, [f"! {fault}" for fault in self._faults], indent=2)
        self.app.push_screen(Reader("Problems in your files", lines))

    def _label(self, listed: Listed) -> Line:
        report = listed.report
        points = (
            drawing.state(report) if report.changes or not report.legal else Span(str(report.verdict.points))
        )
        return spread(report.name, [Span(report.gang.game, "dim"), *fit([points], 8, "right")], 36)

    @property
    def _listed(self) -> Listed | None:
        item = self.menu.current
        return item.about if item and isinstance(item.about, Listed) else None

    def controls(self) -> list[Control]:
        listed = self._listed
        controls = self.menu.controls("edit" if listed else "choose")
        if self._deleted:
            controls.append(Control("undo", "undo delete", self._restore))
        if listed:
            controls += [*self.uses(listed.report), Control("duplicate", "copy", partial(self._copy, listed))]
        if listed and listed.kept:
            controls.append(Control("remove", "delete", partial(self._delete, listed.kept)))
            controls.append(Control("rename", "rename", partial(self._ask_name, listed.kept)))
        return self.with_help(
            [*controls, Control("paste", "paste", self._paste)], listed.report.gang.game if listed else "wild"
        )

    def _open(self, start: SavedGang | AnyGang) -> None:
        draft = Draft(self.library, start)
        self.app.push_screen(_EDITORS[draft.gang.game](draft, self._reload))

    def _new(self, game: str) -> None:
        self._open(
            GANG_PARTS[game].gang_type(
                name=gang_name(self.library.saved.names(), Random(secrets.randbits(64)))
            )
        )

    def _own_version(self, gang: AnyGang) -> AnyGang:
        return renamed(gang, free_name(f"My {gang.name}"[:MAX_NAME], self.library.saved.names()))

    def _edit(self, listed: Listed) -> None:
        # The file may have been changed by hand since this screen read it.
        kept = self.library.saved.open(listed.kept.file) if listed.kept else None
        gang = listed.report.gang
        self._open(kept or (gang if listed.kept else self._own_version(gang)))

    def _copy(self, listed: Listed) -> None:
        reading = listed.kept.reading if listed.kept else Reading(self._own_version(listed.report.gang))
        self._change(lambda: self.library.saved.add(reading))

    def _ask_name(self, kept: SavedGang) -> None:
        def take(name: str) -> None:
            self._change(lambda: self.library.saved.save(kept, renamed(kept.gang, name)))

        self.app.push_screen(AskText("Name the gang", take, kept.name))

    def _delete(self, kept: SavedGang) -> None:
        self._change(lambda: self.library.saved.delete(kept))
        self._deleted.append(kept)

    def _restore(self) -> None:
        self._change(lambda: self.library.saved.restore(self._deleted[-1]))
        self._deleted.pop()

    def _change(self, change: Callable[[], SavedGang | None]) -> None:
        """Shows the folder as it is afterwards, even if the change was refused."""
        kept = None
        try:
            kept = change()
        finally:
            self._reload(kept)

    def _paste(self, text: str = "") -> None:
        from turfwar_tui.builder.paste import PasteScreen

        self.app.push_screen(PasteScreen(self._keep_pasted, text))

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self.app.act(partial(self._paste, event.text), self)

    def _keep_pasted(self, reading: Reading) -> Callable[[], None]:
        old = find_named(reading.gang.name, self.library.saved.gangs())
        return partial(
            self._open, old if old and old.gang == reading.gang else self.library.saved.add(reading)
        )

    def _draw_preview(self, width: int, height: int) -> list[Line]:
        listed, marks, room = self._listed, self.look.marks, width - 3
        if listed is None:
            about = self.menu.current.about.split("\n") if self.menu.current else []
            return drawing.inset(["", *paragraphs(([Span(text, "dim")] for text in about), room)])
        report = listed.report
        faces = faces_of(report.gang, self.library.cards(report.gang.game))
        findings = drawing.findings(report, room)[: height // 3]
        lines: list[Line] = [
            "",
            spread([Span(report.name, "bold")], [drawing.state(report)], room),
            [Span(f"{catalog.listing(report.gang.game).title}, {drawing.strength(faces)}", "dim")],
            drawing.points_bar(report, marks, room),
            *findings,
            "",
        ]
        lines += [line for face in faces for line in drawing.entry_with_traits(face, marks, room, face.gist)]
        if len(lines) > height:
            lines[height - 1 :] = [[Span(f"and {len(lines) - height + 1} more", "dim")]]
        return drawing.inset(fit(line, room) for line in lines)

    def _draw_cards(self, width: int, height: int) -> list[Line]:
        if (listed := self._listed) is None:
            return []
        gang = listed.report.gang
        return drawing.card_grid(
            faces_of(gang, self.library.cards(gang.game)), self.look.marks, width, height
        )
