"""The cards, maps and gangs that one player can use, and the setups made from them."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from turfwar_rules import catalog
from turfwar_rules.content.gangs.fill import refitted
from turfwar_rules.content.gangs.reading import read_gang
from turfwar_rules.content.gangs.saved import SavedGangs
from turfwar_rules.content.packs.installed import InstalledPacks
from turfwar_rules.content.parts.names import free_name
from turfwar_rules.core.errors import BadRequest, FileError, suggestion
from turfwar_rules.core.files import MAX_BYTES, read_bytes, read_text
from turfwar_rules.core.game import AnyGame, AnyKit, Request, Skirmish
from turfwar_rules.core.lenient_toml import convert_typed, parse_typed
from turfwar_rules.core.options import OptionValue, read_options
from turfwar_rules.core.text import find_named
from turfwar_rules.street.maps import StreetMap
from turfwar_rules.street.missions.staging import why_not
from turfwar_rules.street.options import chosen_mission, options_with


class Library:
    """The built-in content, plus the gangs and packs that a player keeps in `folder`.

    Its messages name the player's files from `folder` down, so they can be shown to a remote player.
    """

    def __init__(self, folder: Path | None = None, *, max_gangs: int | None = None) -> None:
        self.folder = folder
        self.packs = InstalledPacks(folder)
        self.saved = SavedGangs(folder, self.cards, max_gangs)

    def kit(self, game: AnyGame) -> AnyKit:
        """The cards, maps and ready gangs, with every pack applied."""
        return self.packs.contents().kits.get(game.id) or game.kit()

    def cards(self, game_id: str) -> tuple[Any, ...]:
        return self.kit(catalog.load(game_id)).cards

    def gangs(self, game: AnyGame) -> tuple[Any, ...]:
        """The ready gangs, then the player's own, legal or not. One of theirs hides a ready namesake."""
        own = [kept.gang for kept in self.saved.gangs() if kept.gang.game == game.id]
        return (*(gang for gang in self.kit(game).gangs if not find_named(gang.name, own)), *own)

    def problems(self) -> list[FileError]:
        """What could not be loaded from the player's packs and gang files."""
        return [*self.packs.contents().problems, *self.saved.scan()[1]]

    def find_gang(self, game: AnyGame, name_or_file: str) -> Any:
        """For the command line only, since it opens any path."""
        _skirmish(game, "gangs")
        gangs = self.gangs(game)
        if gang := find_named(name_or_file, gangs):
            return gang
        data = read_bytes(_file("gang", name_or_file, gangs), MAX_BYTES)
        gang = read_gang(data, name_or_file, self.cards).gang
        _check_game(game, "gang", gang.game, name_or_file)
        return gang

    def find_map(self, game: AnyGame, name_or_file: str) -> StreetMap:
        """For the command line only, since it opens any path."""
        check_map = _skirmish(game, "maps").check_map
        maps = self.kit(game).maps
        street: StreetMap | None = find_named(name_or_file, maps)
        if street is None:
            document = parse_typed(read_text(_file("map", name_or_file, maps)), name_or_file)
            _check_game(game, "map", document.get("game", game.id), name_or_file)
            street = convert_typed(document, StreetMap, name_or_file)
        try:
            check_map(street)
        except ValueError as error:
            raise FileError(name_or_file, "", str(error)) from error
        return street


def names_a_file(name_or_file: str) -> bool:
    """Whether to open as a file what is not the name of anything."""
    path = Path(name_or_file)
    # Unlike Path.is_file, isfile does not raise for a name that is too long.
    return path.suffix[1:].isalnum() or len(path.parts) > 1 or os.path.isfile(path)  # noqa: PTH113


def _skirmish(game: AnyGame, things: str) -> Skirmish:
    if game.skirmish is None:
        raise BadRequest(f"{catalog.listing(game.id).title} is played without {things}.")
    return game.skirmish


def _file(noun: str, name_or_file: str, known: Sequence[Any]) -> Path:
    if not names_a_file(name_or_file):
        names = [item.name for item in known]
        hint = suggestion(name_or_file, names) or f" Choose from: {', '.join(names)}."
        raise BadRequest(f'There is no {noun} named "{name_or_file}".{hint}')
    return Path(name_or_file)


def _check_game(game: AnyGame, noun: str, given: object, source: str) -> None:
    if given != game.id:
        raise FileError(source, "game", f'this {noun} is for "{given}", not "{game.id}"')


def default_map(kit: AnyKit, seats: int) -> StreetMap | None:
    """The first map if it holds the seats, else the smallest that does."""
    fitting: list[StreetMap] = [street for street in kit.maps if street.gangs >= seats]
    if not fitting or fitting[0] is kit.maps[0]:
        return next(iter(kit.maps), None)
    return min(fitting, key=lambda street: street.grid.width * street.grid.height)


def _map_for(game: AnyGame, kit: AnyKit, seats: int, options: Mapping[str, OptionValue]) -> StreetMap | None:
    """The default map, unless only another can host the mission."""
    usual = default_map(kit, seats)
    if not (usual and kit.missions and game.skirmish):
        return usual
    mission, terrain = chosen_mission(kit.missions, options), game.skirmish.terrain
    fitting = (street for street in (usual, *kit.maps) if street.gangs >= seats)
    return next((street for street in fitting if not why_not(mission, terrain(street), seats)), usual)


def table_options(game: AnyGame, kit: AnyKit, given: Mapping[str, OptionValue]) -> dict[str, OptionValue]:
    """Every option's value: the given one, checked, or else its default."""
    return read_options(options_with(game.options, kit.missions, given), given)


def ready_gangs(game: AnyGame, kit: AnyKit, options: Mapping[str, OptionValue]) -> tuple[Any, ...]:
    """The kit's gangs, cut down where the table's points limit is lower than theirs."""
    if not game.skirmish:
        return ()
    limit = int(table_options(game, kit, options)["points"])
    return tuple(refitted(gang, kit.cards, limit) if limit < gang.points else gang for gang in kit.gangs)


def _told_apart(gangs: Sequence[Any]) -> tuple[Any, ...]:
    """A second gang of one name is numbered, so that the log can say whose it is."""
    named: list[Any] = []
    for gang in gangs:
        named.append(replace(gang, name=free_name(gang.name, (other.name for other in named))))
    return tuple(named)


def make_setup(
    game: AnyGame,
    seats: int,
    *,
    kit: AnyKit | None = None,
    gangs: Sequence[Any] = (),
    street: StreetMap | None = None,
    options: Mapping[str, OptionValue] | None = None,
    shift: int = 0,
) -> Any:
    """A setup, with ready gangs, the default map and default options wherever none is given."""
    kit = kit or game.kit()
    entry = catalog.listing(game.id)
    if seats not in entry.seats:
        raise BadRequest(f"{entry.title} takes {entry.seats[0]} to {entry.seats[-1]} players, not {seats}.")
    if len(gangs) > seats:
        raise BadRequest(f"There are {len(gangs)} gangs for {seats} seats.")
    for gang in gangs:
        if gang.game != game.id:
            raise BadRequest(f'The gang {gang.name} is for "{gang.game}", not "{game.id}".')
    ready = ready_gangs(game, kit, options or {}) if len(gangs) < seats else ()
    spare = [gang for gang in ready if not find_named(gang.name, gangs)] or ready
    fill = [spare[index % len(spare)] for index in range(seats - len(gangs))] if spare else []
    values = table_options(game, kit, options or {})
    street = street or _map_for(game, kit, seats, values)
    return game.prepare(kit, Request(seats, values, street, _told_apart((*gangs, *fill)), shift))
