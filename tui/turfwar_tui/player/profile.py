"""Everything that belongs to one player. Screens look nothing up for themselves."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from turfwar_rules.storage.games import LOCAL, Store
from turfwar_rules.storage.progress import Progress

if TYPE_CHECKING:
    from turfwar_rules.content.library import Library


@dataclass
class Profile:
    folder: Path
    """Holds their gangs, packs, themes and settings."""
    store: Store
    owner: str = LOCAL
    """Which of the store's seats are theirs."""
    name: str = "You"
    remote: bool = False
    """A remote player is never shown a path of this machine, nor asked for one."""
    max_gangs: int | None = None
    daily_secret: str = ""
    """Those who share it get the same daily fight."""

    @classmethod
    def local(cls, folder: Path) -> "Profile":
        return cls(folder, Store(folder / "games.sqlite3"))

    @property
    def progress(self) -> Progress:
        return Progress(self.store, self.owner)

    @cached_property
    def library(self) -> "Library":
        from turfwar_rules.content.library import Library

        return Library(self.folder, max_gangs=self.max_gangs)
