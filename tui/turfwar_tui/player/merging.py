"""Two players' folders, as one. Where both have something of one name, the newcomer's gets a number."""

from pathlib import Path
from typing import Any

import msgspec
import tomli_w
from msgspec.structs import asdict, replace

from turfwar_rules.content.gangs.lists import AnyGang, card_names, swapped, verdict_on
from turfwar_rules.content.gangs.reading import Reading
from turfwar_rules.content.gangs.toml_form import write_toml
from turfwar_rules.content.library import Library
from turfwar_rules.content.packs.installed import OWN_CARDS, built_in
from turfwar_rules.content.packs.reading import MAX_CARDS
from turfwar_rules.content.parts.cards import Cards
from turfwar_rules.content.parts.names import free_name
from turfwar_rules.core.errors import BadRequest, FileError
from turfwar_rules.core.files import MAX_BYTES, exists, parse_toml, read_bytes, read_text
from turfwar_rules.core.text import fold
from turfwar_rules.host.accounts import FolderMerge
from turfwar_tui.player import settings

_OWN_CARDS = Path("packs", OWN_CARDS)


def plan_merge(gone: Path, kept: Path, max_gangs: int) -> FolderMerge:
    """It writes nothing. Two full sets of gangs fit, and then no more can be added."""
    try:
        return _Plan(gone, kept).make(2 * max_gangs)
    except FileError as error:
        # A remote player is shown no path of this machine.
        raise FileError(Path(error.source).name, error.place, error.cause) from error


class _Plan:
    def __init__(self, gone: Path, kept: Path) -> None:
        self._gone, self._kept = gone, kept
        self._merge = FolderMerge({}, [])
        self._renamed_cards: dict[tuple[str, str], str] = {}
        """By game and folded name."""
        files = sorted(file for file in gone.rglob("[!.]*") if file.is_file())
        self._left = {file.relative_to(gone): read_bytes(file, file.stat().st_size) for file in files}
        """The files that have yet to be given a place."""

    def make(self, most_gangs: int) -> FolderMerge:
        self._merge_own_cards()
        self._merge_gangs(most_gangs)
        self._merge_settings()
        for file, data in self._left.items():
            self._add(file, data)
        return self._merge

    def _add(self, file: Path, data: bytes) -> None:
        path, number = self._kept / file, 1
        while path in self._merge.files or exists(path):
            if path not in self._merge.files and read_bytes(path, len(data)) == data:
                return
            number += 1
            path = self._kept / file.with_stem(f"{file.stem}-{number}")
        self._merge.files[path] = data

    def _merge_gangs(self, most: int) -> None:
        library = Library(self._gone)
        theirs = library.saved.gangs()
        ours = {fold(saved.name): saved.gang for saved in Library(self._kept).saved.gangs()}
        if theirs and (count := len(theirs) + len(ours)) > most:
            raise BadRequest(f"The two accounts have {count} gangs, and the limit is {most}. Delete some.")
        names = [*ours, *(saved.name for saved in theirs)]
        for saved in theirs:
            file, cards = Path("gangs", saved.file), library.cards(saved.gang.game)
            gang, seen = self._with_renamed_cards(saved.reading, cards)
            namesake = ours.get(fold(saved.name))
            if namesake == gang:
                del self._left[file]
                continue
            if namesake:
                gang = replace(gang, name=free_name(saved.name, names))
                names.append(gang.name)
                self._merge.notes.append(f'Both had a gang "{saved.name}", so one is now "{gang.name}".')
            if gang != saved.gang:
                del self._left[file]
                text = write_toml(gang, verdict_on(saved.gang, cards).problems, seen, saved.reading.comments)
                self._add(file.with_suffix(".toml"), text.encode())

    def _with_renamed_cards(self, reading: Reading, cards: Cards) -> tuple[AnyGang, dict[str, str]]:
        gang, seen = reading.gang, dict(reading.seen)
        for old in card_names(gang):
            if new := self._renamed_cards.get((gang.game, fold(old))):
                gang = swapped(gang, old, new, cards)
                if old in seen:
                    seen[new] = seen.pop(old)
        return gang, seen

    def _merge_own_cards(self) -> None:
        """Into the one pack that the builder can edit. A pack that holds more than cards stays apart."""
        theirs, ours = _cards_in(self._gone / _OWN_CARDS), _cards_in(self._kept / _OWN_CARDS)
        if theirs is None or ours is None:
            return
        del self._left[_OWN_CARDS]
        kits = built_in()
        for game, cards in theirs.items():
            merged = ours.setdefault(game, [])
            usual = [card.name for card in kits[game].cards] if game in kits else []
            for card in (card for card in cards if card not in merged):
                name, taken = card["name"], [each["name"] for each in merged]
                if fold(name) in map(fold, taken):
                    card["name"] = free_name(name, [*usual, *taken, *(each["name"] for each in cards)])
                    self._renamed_cards[game, fold(name)] = card["name"]
                    self._merge.notes.append(f'Both had a card "{name}", so one is now "{card["name"]}".')
                merged.append(card)
            if len({*map(fold, usual), *(fold(card["name"]) for card in merged)}) > MAX_CARDS:
                raise BadRequest(f"Together the accounts would have over {MAX_CARDS} cards. Delete some.")
        data = tomli_w.dumps({game: {"cards": cards} for game, cards in ours.items()}).encode()
        if len(data) > MAX_BYTES:
            raise BadRequest("Together the accounts' own cards would be larger than 1 MB. Delete some.")
        self._merge.files[self._kept / _OWN_CARDS] = data

    def _merge_settings(self) -> None:
        """Whatever either has changed from the default. Where both have, the kept account's choice stands."""
        try:
            theirs, ours = settings.load_settings(self._gone), settings.load_settings(self._kept)
        except FileError:
            return
        if self._left.pop(Path(settings.FILE), None) is None:
            return
        usual = asdict(settings.Settings())
        chosen = {name: value for name, value in asdict(ours).items() if value != usual[name]}
        merged = replace(theirs, **chosen | {"keys": ours.keys or theirs.keys})
        self._merge.files[self._kept / settings.FILE] = tomli_w.dumps(msgspec.to_builtins(merged)).encode()


def _cards_in(pack: Path) -> dict[str, list[dict[str, Any]]] | None:
    """By game. None unless the file is there, and is as the builder writes it."""
    try:
        document = parse_toml(read_text(pack), pack.name)
        sections = msgspec.convert(document, dict[str, dict[str, list[dict[str, Any]]]])
    except (FileError, msgspec.ValidationError):
        return None
    if any(section.keys() != {"cards"} for section in sections.values()):
        return None
    cards = {game: section["cards"] for game, section in sections.items()}
    named = all(isinstance(card.get("name"), str) for each in cards.values() for card in each)
    return cards if named else None
