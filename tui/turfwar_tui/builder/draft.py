"""A gang being edited: every change is saved at once, and can be undone."""

from msgspec.structs import replace

from turfwar_rules.content.games import AnyGang
from turfwar_rules.content.gangs.reading import Reading
from turfwar_rules.content.gangs.saved import Conflict, SavedGang
from turfwar_rules.content.library import Library
from turfwar_rules.core.errors import BadRequest, TurfwarError
from turfwar_rules.core.text import fold
from turfwar_tui.commands.gangs import Report, report_on


class Draft:
    """Opens a kept gang, or starts from one that gets a file at its first change."""

    def __init__(self, library: Library, start: SavedGang | AnyGang) -> None:
        self.library = library
        self.kept = start if isinstance(start, SavedGang) else None
        self.gang = start.gang if isinstance(start, SavedGang) else start
        self.past: list[AnyGang] = []
        self.future: list[AnyGang] = []
        self.unsaved = ""
        """Why the last change is not on disk, if it is not."""
        self.conflict = ""
        """What the player has yet to be told about another editor of this gang."""
        self.recheck()

    def recheck(self) -> None:
        """Judges the gang again, with the cards as they are now."""
        self.cards = self.library.cards(self.gang.game)
        seen = self.kept.reading.seen if self.kept else {}
        self.report: Report = report_on(self.library, Reading(self.gang, seen))

    def edit(self, gang: AnyGang) -> None:
        if gang == self.gang:
            return
        if self._is_taken(gang.name):
            raise BadRequest(f'You already have a gang named "{gang.name}".')
        self.past.append(self.gang)
        self.future.clear()
        self._become(gang)

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def _step(self, source: list[AnyGang], sink: list[AnyGang]) -> None:
        if source:
            sink.append(self.gang)
            gang = source.pop()
            self._become(replace(gang, name=self.gang.name) if self._is_taken(gang.name) else gang)

    def _is_taken(self, name: str) -> bool:
        return fold(name) != fold(self.gang.name) and self.library.saved.has(name)

    def _become(self, gang: AnyGang) -> None:
        self.gang = gang
        self.save()

    def save(self) -> None:
        """Never writes over what another editor saved: this version then becomes a gang of its own."""
        saved = self.library.saved
        try:
            try:
                self.kept = saved.save(self.kept, self.gang) if self.kept else saved.add(Reading(self.gang))
            except Conflict as conflict:
                self.kept = saved.add(Reading(self.gang))
                self.conflict = f'{conflict} That version is untouched. Yours is saved as "{self.kept.name}".'
        except TurfwarError as error:
            self.unsaved = str(error)
        else:
            self.gang, self.unsaved = self.kept.gang, ""
        self.recheck()
