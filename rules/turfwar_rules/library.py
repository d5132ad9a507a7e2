"""The cards, maps and gangs that one player can use, and the setups made from them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from turfwar_rules import catalog
from turfwar_rules.core.errors import BadRequest, FileError, suggestion
from turfwar_rules.core.files import convert, parse_toml, read_text
from turfwar_rules.core.game import AnyGame, AnyKit, Request, Skirmish
from turfwar_rules.core.options import OptionValue, read_options
from turfwar_rules.core.text import find_named
from turfwar_rules.street.maps import StreetMap


class Library:
    """The built-in content, plus what a player keeps in `folder`."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder

    def kit(self, game: AnyGame) -> AnyKit:
        return game.kit()

    def gangs(self, game: AnyGame) -> tuple[Any, ...]:
        """Every gang that can be brought to a table."""
        return self.kit(game).gangs

    def find_gang(self, game: AnyGame, name_or_file: str) -> Any:
        """For the command line only, since it opens any path."""
        return _find(game, "gang", name_or_file, self.gangs(game), _skirmish(game, "gangs").gang_type)

    def find_map(self, game: AnyGame, name_or_file: str) -> StreetMap:
        """For the command line only, since it opens any path."""
        check_map = _skirmish(game, "maps").check_map
        street: StreetMap = _find(game, "map", name_or_file, self.kit(game).maps, StreetMap)
        try:
            check_map(street)
        except ValueError as error:
            raise FileError(name_or_file, "", str(error)) from error
        return street


def _skirmish(game: AnyGame, things: str) -> Skirmish:
    if game.skirmish is None:
        raise BadRequest(f"{catalog.listing(game.id).title} is played without {things}.")
    return game.skirmish


def _find(game: AnyGame, noun: str, name_or_file: str, known: Sequence[Any], kind: Any) -> Any:
    if named := find_named(name_or_file, known):
        return named
    path = Path(name_or_file)
    if not path.suffix and len(path.parts) < 2:
        names = [item.name for item in known]
        hint = suggestion(name_or_file, names) or f" Choose from: {', '.join(names)}."
        raise BadRequest(f'There is no {noun} named "{name_or_file}".{hint}')
    document = parse_toml(read_text(path), name_or_file)
    if document.get("game", game.id) != game.id:
        raise FileError(name_or_file, "game", f'this {noun} is for "{document["game"]}", not "{game.id}"')
    return convert(document, kind, name_or_file)


def default_map(kit: AnyKit, seats: int) -> StreetMap | None:
    """The first map if it holds the seats, else the smallest that does."""
    fitting: list[StreetMap] = [street for street in kit.maps if street.gangs >= seats]
    if not fitting or fitting[0] is kit.maps[0]:
        return next(iter(kit.maps), None)
    return min(fitting, key=lambda street: street.grid.width * street.grid.height)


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
    spare = [gang for gang in kit.gangs if gang not in gangs] or kit.gangs
    fill = [spare[index % len(spare)] for index in range(seats - len(gangs))] if spare else []
    values = read_options(game.options, options or {})
    return game.prepare(
        kit, Request(seats, values, street or default_map(kit, seats), (*gangs, *fill), shift)
    )
