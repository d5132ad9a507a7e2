"""The gangs that a player keeps: a file each, never overwritten unseen."""

from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from turfwar_rules.content.games import AnyGang
from turfwar_rules.content.gangs.changes import remember
from turfwar_rules.content.gangs.lists import card_names, verdict_on
from turfwar_rules.content.gangs.reading import Reading, read_gang
from turfwar_rules.content.gangs.toml_form import write_toml
from turfwar_rules.content.parts.cards import CardsOf
from turfwar_rules.content.parts.names import free_name
from turfwar_rules.core.errors import BadRequest, FileError, TurfwarError
from turfwar_rules.core.folder import Folder, file_stem
from turfwar_rules.core.text import counted, fold


class Conflict(TurfwarError):
    """A gang's file is no longer as it was read."""


class SavedGang(NamedTuple):
    """A gang's file, as it was at one moment."""

    file: str
    data: bytes
    reading: Reading

    @property
    def gang(self) -> AnyGang:
        return self.reading.gang

    @property
    def name(self) -> str:
        return self.gang.name


class SavedGangs:
    """The `gangs` folder in `home`. No two gangs are given one name, and at most `limit` are kept."""

    def __init__(self, home: Path | None, cards_of: CardsOf, limit: int | None = None) -> None:
        self._folder = Folder(home, "gangs")
        self._cards_of = cards_of
        self._limit = limit

    def scan(self) -> tuple[list[SavedGang], list[FileError]]:
        """The gangs, in order of name, and what is wrong with each file that holds none."""
        gangs, errors = [], []
        try:
            files = self._folder.files(".toml", ".txt")
        except FileError as error:
            return [], [error]
        for file in files:
            try:
                if saved := self.open(file):
                    gangs.append(saved)
            except FileError as error:
                errors.append(error)
        gangs.sort(key=lambda saved: fold(saved.name))
        for first, second in pairwise(gangs):
            if fold(first.name) == fold(second.name):
                cause = f'{self._folder.label(first.file)} is called "{first.name}" too: rename one'
                errors.append(FileError(self._folder.label(second.file), "name", cause))
        return gangs, errors

    def gangs(self) -> list[SavedGang]:
        return self.scan()[0]

    def names(self) -> list[str]:
        return [saved.name for saved in self.gangs()]

    def has(self, name: str) -> bool:
        return fold(name) in map(fold, self.names())

    def open(self, file: str) -> SavedGang | None:
        """None if the file is gone."""
        data = self._folder.read(file)
        return None if data is None else self._parsed(file, data)

    def add(self, reading: Reading) -> SavedGang:
        """Keeps a new gang, under a numbered name if its own is taken."""
        with self._folder.locked():
            self._check_room()
            gang = replace(reading.gang, name=free_name(reading.gang.name, self.names()))
            # An old list still shows what has changed since it was written.
            seen = remember(gang, self._cards_of(gang.game), {})
            seen |= {name: was for name, was in reading.seen.items() if name in card_names(gang)}
            return self._write(self._file_for(gang), Reading(gang, seen, comments=reading.comments))

    def save(self, saved: SavedGang, gang: AnyGang) -> SavedGang:
        """Puts `gang` in the place of `saved`, unless that has changed on disk."""
        with self._folder.locked():
            self._check_unchanged(saved)
            renamed = fold(gang.name) != fold(saved.name)
            if renamed and self.has(gang.name):
                raise BadRequest(f'You already have a gang named "{gang.name}".')
            file = self._file_for(gang) if renamed or not saved.file.endswith(".toml") else saved.file
            seen = remember(gang, self._cards_of(gang.game), saved.reading.seen)
            # A list in the text form becomes TOML here, and what was skipped in it must not vanish unseen.
            skipped = tuple(f"# {saved.file}, {notice}" for notice in saved.reading.notices)
            written = self._write(file, Reading(gang, seen, comments=saved.reading.comments + skipped))
            if file != saved.file:
                self._folder.delete(saved.file)
            return written

    def delete(self, saved: SavedGang) -> None:
        with self._folder.locked():
            self._check_unchanged(saved)
            self._folder.delete(saved.file)

    def restore(self, saved: SavedGang) -> SavedGang:
        """Undoes a deletion, byte for byte unless the name has been taken since."""
        with self._folder.locked():
            if not self.has(saved.name) and self._folder.read(saved.file) is None:
                self._check_room()
                self._folder.write(saved.file, saved.data)
                return saved
        return self.add(saved.reading)

    def _file_for(self, gang: AnyGang) -> str:
        return self._folder.free_file(file_stem(gang.name, "gang"))

    def _check_room(self) -> None:
        if self._limit is not None and len(self._folder.files(".toml", ".txt")) >= self._limit:
            raise BadRequest(f"You can keep {counted(self._limit, 'gang')} here: delete one first.")

    def _check_unchanged(self, saved: SavedGang) -> None:
        data = self._folder.read(saved.file)
        if data != saved.data:
            what = "renamed or deleted" if data is None else "changed"
            raise Conflict(f"{saved.name} has been {what} somewhere else since you opened it.")

    def _parsed(self, file: str, data: bytes) -> SavedGang:
        return SavedGang(file, data, read_gang(data, self._folder.label(file), self._cards_of))

    def _write(self, file: str, reading: Reading) -> SavedGang:
        problems = verdict_on(reading.gang, self._cards_of(reading.gang.game)).problems
        # Read back first, so that nothing is written that could not be opened again.
        saved = self._parsed(
            file, write_toml(reading.gang, problems, reading.seen, reading.comments).encode()
        )
        self._folder.write(file, saved.data)
        return saved
