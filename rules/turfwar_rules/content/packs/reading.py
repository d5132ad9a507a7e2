"""Laying a pack over the cards, maps and missions so far. A broken entry is reported and left out."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec.structs import replace

from turfwar_rules import catalog
from turfwar_rules.content.games import CARD_PARTS, SKIRMISH_IDS, game_named
from turfwar_rules.content.packs.missions import read_mission
from turfwar_rules.content.parts.tables import Table
from turfwar_rules.core.errors import FileError, suggestion
from turfwar_rules.core.game import AnyKit, Skirmish
from turfwar_rules.core.lenient_toml import check_keys, convert_typed, decode_pasted, parse_typed, tidied
from turfwar_rules.core.text import NamedT, find_named, fold
from turfwar_rules.street.maps import StreetMap

MAX_CARDS = 500
MAX_MAPS = 20
MAX_MISSIONS = 20


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What a pack does to one game's cards."""

    replace: bool = False
    remove: tuple[str, ...] = ()
    cards: tuple[Any, ...] = ()
    """Read one at a time, so that a broken one spoils no other."""


class Pack:
    """One file's effect on `kits`, which holds each game's kit as the packs before it left it."""

    def __init__(self, data: bytes, source: str, kits: Mapping[str, AnyKit]) -> None:
        self.source = source
        self.kits = dict(kits)
        self.problems: list[FileError] = []
        self._text = ""
        with self._reporting(""):
            self._text = decode_pasted(data, source)
            self._apply(parse_typed(self._text, source))

    @contextmanager
    def _reporting(self, place: str) -> Iterator[None]:
        try:
            yield
        except FileError as error:
            where = ", ".join(filter(None, (place, error.place)))
            self.problems.append(FileError(self.source, where, error.cause))
        except ValueError as error:
            self.problems.append(FileError(self.source, place, str(error)))

    def _apply(self, document: Table) -> None:
        if "plan" in document:
            document = {"maps": [document]}
        elif "briefing" in document:
            document = {"missions": [document]}
        with self._reporting(""):
            check_keys(document, (*CARD_PARTS, "maps", "missions"), self.source)
        for game in CARD_PARTS:
            if game in document:
                with self._reporting(game):
                    self._apply_cards(game, self._table(document[game], verbatim=("cards",)))
        with self._reporting("maps"):
            for place, entry in self._entries("maps", document.get("maps", []), MAX_MAPS):
                with self._reporting(place):
                    self._apply_map(self._table(entry, verbatim=("plan", "text")))
        # After the maps, since a mission may need one of them.
        with self._reporting("missions"):
            for place, entry in self._entries("missions", document.get("missions", []), MAX_MISSIONS):
                with self._reporting(place):
                    self._apply_mission(self._table(entry))

    def _table(self, value: object, verbatim: tuple[str, ...] = ()) -> Table:
        if not isinstance(value, dict):
            raise ValueError("it must be a table")
        table: Table = tidied(value, self.source, verbatim=verbatim)
        return table

    def _entries(self, path: str, entries: object, limit: int) -> Iterator[tuple[str, object]]:
        """Each entry of a list, with its place: its line if it has a heading, and its name."""
        if not isinstance(entries, list | tuple):
            raise ValueError(f"start each entry with [[{path}]], in double brackets")
        if len(entries) > limit:
            raise ValueError(f"it has {len(entries)} entries, and the limit is {limit}")
        heading = f"[[{path}]]"
        lines = enumerate(self._text.lower().split("\n"), 1)
        starts = [number for number, line in lines if re.sub(r"\s", "", line).startswith(heading)]
        for index, entry in enumerate(entries):
            place = f"line {starts[index]}" if len(starts) == len(entries) else f"entry {index + 1}"
            name = entry.get("name", entry.get("title", entry.get("id"))) if isinstance(entry, dict) else None
            yield (
                f'{place}, {path} "{" ".join(name.split())[:40]}"' if isinstance(name, str) else place,
                entry,
            )

    def _apply_cards(self, game: str, table: Table) -> None:
        entries = list(self._entries(f"{game}.cards", table.pop("cards", []), MAX_CARDS))
        section = convert_typed(table, Section, self.source)
        before = {fold(card.name): card for card in self.kits[game].cards}
        cards: dict[str, list[Any]] = {}
        for card in () if section.replace else self.kits[game].cards:
            cards.setdefault(fold(card.name), []).append(card)
        for name in section.remove[:MAX_CARDS]:
            cards.pop(fold(name), None)
            if fold(name) not in before:
                hint = suggestion(name[:60], (card.name for card in before.values()))
                cause = f'there is no card named "{name[:60]}".{hint}'
                self.problems.append(FileError(self.source, f"{game}, remove", cause))
        given: set[str] = set()
        for place, entry in entries:
            with self._reporting(place):
                fields = self._table(entry)
                name = fold(str(fields.get("name", "")))
                if name in given:
                    raise ValueError("this pack already has a card of that name")
                cards[name] = CARD_PARTS[game].read(fields, before.get(name))
                given.add(name)
        deck = tuple(card for copies in cards.values() for card in copies)
        _check_cards(game, deck)
        self.kits[game] = replace(self.kits[game], cards=deck)

    def _apply_map(self, table: Table) -> None:
        game, skirmish = _skirmish_of(table)
        street = convert_typed(table | {"game": game}, StreetMap, self.source)
        skirmish.check_map(street)
        self.kits[game] = replace(self.kits[game], maps=_with(street, self.kits[game].maps))

    def _apply_mission(self, table: Table) -> None:
        game, skirmish = _skirmish_of(table)
        mission = read_mission(table | {"game": game}, self.kits[game], skirmish)
        self.kits[game] = replace(self.kits[game], missions=_with(mission, self.kits[game].missions))


def _skirmish_of(table: Table) -> tuple[str, Skirmish]:
    game = game_named(str(table.get("game")))
    if game is None or (skirmish := catalog.load(game).skirmish) is None:
        raise FileError("", "game", f"it must be {SKIRMISH_IDS}")
    return game, skirmish


def _with(new: NamedT, items: tuple[NamedT, ...]) -> tuple[NamedT, ...]:
    """In the place of its namesake, or else at the end."""
    old = find_named(new.name, items)
    return tuple(new if each is old else each for each in items) if old else (*items, new)


def _check_cards(game: str, cards: tuple[Any, ...]) -> None:
    try:
        CARD_PARTS[game].check(cards)
        if len(cards) > MAX_CARDS:
            raise ValueError(f"there would be {len(cards)} cards, and the limit is {MAX_CARDS}")
    except ValueError as error:
        raise ValueError(f"{error}, so this pack's {game} cards are not used") from error
