"""The packs that a player keeps, and the kits that they add up to."""

from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w
from msgspec.structs import replace

from turfwar_rules import catalog
from turfwar_rules.content.games import CARD_PARTS
from turfwar_rules.content.gangs.fill import refitted
from turfwar_rules.content.packs.reading import Pack
from turfwar_rules.core.errors import FileError
from turfwar_rules.core.folder import Folder, file_stem
from turfwar_rules.core.game import AnyKit
from turfwar_rules.core.lenient_toml import decode_pasted, parse_typed
from turfwar_rules.core.text import fold

OWN_CARDS = "my-cards.toml"
"""The pack that the builder's card form writes. It is laid last, over all others."""

_OWN_HEADER = "# Written by the builder's card form. You may edit it, but the form drops comments.\n\n"


class Contents(NamedTuple):
    kits: Mapping[str, AnyKit]
    """By game. Empty if there are no packs."""
    problems: tuple[FileError, ...]


def built_in() -> dict[str, AnyKit]:
    return {game.id: catalog.load(game.id).kit() for game in catalog.GAMES}


def with_ready_gangs(kits: Mapping[str, AnyKit]) -> dict[str, AnyKit]:
    """A quick fight must still start when a pack has repriced or removed a ready gang's cards."""
    return {
        game: replace(kit, gangs=tuple(refitted(gang, kit.cards, gang.points) for gang in kit.gangs))
        for game, kit in kits.items()
    }


class InstalledPacks:
    """The `packs` folder in `home`. Packs apply in order of file name, and are reread if they change."""

    def __init__(self, home: Path | None) -> None:
        self.folder = Folder(home, "packs")
        self._stamp: object = None
        self._contents = Contents({}, ())

    def files(self) -> list[str]:
        return sorted(self.folder.files(".toml"), key=lambda file: (file == OWN_CARDS, file.lower()))

    def contents(self) -> Contents:
        try:
            stats = [(file, self.folder.path(file).stat()) for file in self.files()]
        except FileError as error:
            return Contents({}, (error,))
        except OSError:
            # A file went while we looked.
            return self._contents
        stamp = [(file, stat.st_ino, stat.st_mtime_ns, stat.st_size) for file, stat in stats]
        if stamp != self._stamp:
            kits, problems = self._layered([file for file, _ in stats])
            self._stamp, self._contents = stamp, Contents(with_ready_gangs(kits) if kits else {}, problems)
        return self._contents

    def _layered(self, packs: list[str]) -> Contents:
        """What just these files add up to."""
        kits = built_in() if packs else {}
        problems: list[FileError] = []
        for file in packs:
            try:
                pack = Pack(self.folder.read(file) or b"", self.folder.label(file), kits)
            except FileError as error:
                problems.append(error)
            else:
                kits = pack.kits
                problems += pack.problems
        return Contents(kits, tuple(problems))

    def write_starter(self, name: str) -> str:
        """Writes a commented pack to start from, never over another file. Returns its file's name."""
        starter = files(__package__).joinpath("data", "starter.toml").read_bytes()
        with self.folder.locked():
            file = self.folder.free_file(file_stem(name.removesuffix(".toml"), "pack"))
            self.folder.write(file, starter)
        return file

    def own_card_names(self, game: str) -> set[str]:
        """The folded names of the cards that the form has written."""
        try:
            return set(map(_name_of, self._own_pack(game)[game]["cards"]))
        except FileError:
            return set()

    def put_card(self, game: str, card: Any | None, instead_of: str = "") -> None:
        """Adds a card to the form's pack, or changes one there, or with None takes one out."""
        with self.folder.locked():
            document = self._own_pack(game)
            dropped = {fold(instead_of), fold(card.name) if card else ""} - {""}
            cards = [entry for entry in document[game]["cards"] if _name_of(entry) not in dropped]
            if card:
                cards.append(CARD_PARTS[game].write(card))
            document[game]["cards"] = cards
            data = (_OWN_HEADER + tomli_w.dumps(document, multiline_strings=True)).encode()
            below = self._layered([file for file in self.files() if file != OWN_CARDS]).kits or built_in()
            pack = Pack(data, self.folder.label(OWN_CARDS), below)
            if card and card not in pack.kits[game].cards and pack.problems:
                raise pack.problems[-1]
            self.folder.write(OWN_CARDS, data)
        self._stamp = None

    def _own_pack(self, game: str) -> dict[str, Any]:
        label = self.folder.label(OWN_CARDS)
        document = parse_typed(decode_pasted(self.folder.read(OWN_CARDS) or b"", label), label)
        section = document.setdefault(game, {})
        if not isinstance(section, dict) or not isinstance(section.setdefault("cards", []), list):
            raise FileError(label, game, f"start each card with [[{game}.cards]]")
        return document


def _name_of(entry: object) -> str:
    return fold(str(entry.get("name", ""))) if isinstance(entry, dict) else ""
