"""Laying a pack over the cards and maps so far. A broken entry is reported and the rest still applies."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any, get_args

import msgspec
from msgspec.structs import replace

from turfwar_rules import catalog
from turfwar_rules.content.gangs.lists import GANG_TYPES, game_named
from turfwar_rules.core.errors import FileError, suggestion
from turfwar_rules.core.game import AnyKit
from turfwar_rules.core.lenient_toml import check_keys, convert_typed, decode_pasted, parse_typed, tidied
from turfwar_rules.core.text import find_named, fold
from turfwar_rules.street.maps import StreetMap
from turfwar_rules.streetwar import cards as streetwar
from turfwar_rules.wild import cards as wild
from turfwar_rules.wild.effects import Effect

MAX_CARDS = 500
MAX_MAPS = 20

WILD_KINDS: dict[str, Any] = {kind.__struct_config__.tag: kind for kind in get_args(wild.Card)}
EFFECTS: dict[str, Any] = {kind.__struct_config__.tag: kind for kind in get_args(Effect)}

_AS_TYPED = ("name", "figure_name", "flavour")

Table = dict[str, Any]


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What a pack does to one game's cards."""

    replace: bool = False
    remove: tuple[str, ...] = ()
    cards: tuple[Any, ...] = ()
    """Read one at a time, so that a broken one spoils no other."""


class _Stack(msgspec.Struct):
    copies: Annotated[int, msgspec.Meta(ge=1, le=streetwar.LARGEST_DECK)]


def _lowered(value: Any) -> Any:
    """Keywords and factions mean the same in any letter case."""
    if isinstance(value, dict):
        return {key: item if key in _AS_TYPED else _lowered(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_lowered, value))
    return fold(value) if isinstance(value, str) else value


def _chosen(table: Table, key: str, kinds: Mapping[str, Any], place: str) -> Any:
    if str(table.get(key)) not in kinds:
        raise FileError("", place, f"it must be one of: {', '.join(kinds)}")
    return kinds[table[key]]


def wild_card(table: Table, old: Any = None) -> Any:
    """A card from its table. Whatever is left out comes from the card that it overrides."""
    table = _lowered(table)
    if old and ("kind" not in table or (table["kind"] == "event") == isinstance(old, wild.EventCard)):
        table = msgspec.to_builtins(old) | table
    kind = _chosen(table, "kind", WILD_KINDS, "kind")
    if isinstance(effect := table.get("effect"), dict):
        try:
            convert_typed(effect, _chosen(effect, "type", EFFECTS, "type"), "")
        except FileError as error:
            raise FileError("", f"effect, {error.place}".strip(", "), error.cause) from error
    return convert_typed(table, kind, "")


def _wild_cards(table: Table, old: Any) -> list[Any]:
    return [wild_card(table, old)]


def _streetwar_cards(table: Table, old: Any) -> list[Any]:
    copies = convert_typed({"copies": table.pop("copies", 1)}, _Stack, "").copies
    return [convert_typed(_lowered((msgspec.to_builtins(old) or {}) | table), streetwar.Card, "")] * copies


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
        with self._reporting(""):
            check_keys(document, ("wild", "streetwar", "maps"), self.source)
        for game, read in (("wild", _wild_cards), ("streetwar", _streetwar_cards)):
            if game in document:
                with self._reporting(game):
                    self._apply_cards(game, self._table(document[game], verbatim=("cards",)), read)
        with self._reporting("maps"):
            for place, entry in self._entries("maps", document.get("maps", []), MAX_MAPS):
                with self._reporting(place):
                    self._apply_map(self._table(entry, verbatim=("plan", "text")))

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
            name = entry.get("name") if isinstance(entry, dict) else None
            yield (
                f'{place}, {path} "{" ".join(name.split())[:40]}"' if isinstance(name, str) else place,
                entry,
            )

    def _apply_cards(self, game: str, table: Table, read: Callable[[Table, Any], list[Any]]) -> None:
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
                cards[name] = read(fields, before.get(name))
                given.add(name)
        deck = tuple(card for copies in cards.values() for card in copies)
        _check_cards(game, deck)
        self.kits[game] = replace(self.kits[game], cards=deck)

    def _apply_map(self, table: Table) -> None:
        game = game_named(str(table.get("game")))
        if game not in GANG_TYPES:
            raise FileError("", "game", 'it must be "wild" or "mean"')
        street = convert_typed(table | {"game": game}, StreetMap, self.source)
        skirmish = catalog.load(game).skirmish
        assert skirmish
        skirmish.check_map(street)
        maps = self.kits[game].maps
        old = find_named(street.name, maps)
        maps = tuple(street if each is old else each for each in maps) if old else (*maps, street)
        self.kits[game] = replace(self.kits[game], maps=maps)


def _check_cards(game: str, cards: tuple[Any, ...]) -> None:
    try:
        if game == "streetwar":
            streetwar.check_deck(cards)
        elif len(cards) > MAX_CARDS:
            raise ValueError(f"there would be {len(cards)} cards, and the limit is {MAX_CARDS}")
        elif not any(isinstance(card, wild.Personality) for card in cards):
            raise ValueError("no personality would be left to lead a gang")
    except ValueError as error:
        raise ValueError(f"{error}, so this pack's {game} cards are not used") from error
