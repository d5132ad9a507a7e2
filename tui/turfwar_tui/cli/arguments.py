"""The arguments that several commands share, and how they are read."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from turfwar_rules.core.errors import BadRequest, suggestion
from turfwar_tui.cli import complain

if TYPE_CHECKING:
    from turfwar_rules.content.library import Library
    from turfwar_rules.core.game import AnyGame, AnyKit
    from turfwar_rules.street.maps import StreetMap


def check_seed(seed: int | None) -> int | None:
    if seed is not None and abs(seed) >= 10**100:
        raise BadRequest("--seed: it has more than 100 digits.")
    return seed


GameId = Annotated[str, typer.Argument(metavar="GAME", help="wild, mean or streetwar.")]
Gangs = Annotated[
    list[str] | None, typer.Option("--gang", metavar="NAME_OR_FILE", help="A gang for the next seat.")
]
MapName = Annotated[str | None, typer.Option("--map", metavar="NAME_OR_FILE", help="The map to play on.")]
Options = Annotated[
    list[str] | None, typer.Option("--option", metavar="KEY=VALUE", help="A table option, such as turns=6.")
]
Seed = Annotated[int | None, typer.Option(callback=check_seed, metavar="N", help="Makes the dice repeat.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value.")]
Ascii = Annotated[bool, typer.Option("--ascii", help="Draw with ASCII only.")]
ThemeName = Annotated[str | None, typer.Option("--theme", metavar="NAME", help="The colours to use.")]
NoMouse = Annotated[bool, typer.Option("--no-mouse", help="Leave the mouse to the terminal.")]


class Wish(NamedTuple):
    """A game as the command line asks for it, with names and files looked up."""

    game: "AnyGame"
    kit: "AnyKit"
    gangs: tuple[Any, ...]
    street: "StreetMap | None"
    options: dict[str, str]


def open_library() -> "Library":
    from turfwar_rules.content.library import Library
    from turfwar_tui.player.folders import home_folder

    library = Library(home_folder())
    for problem in library.packs.contents().problems:
        complain(str(problem))
    return library


def read_input(file: str) -> tuple[bytes, str]:
    """A gang or pack file, or for "-" standard input, and what to call it."""
    from turfwar_rules.core.files import MAX_BYTES, read_bytes

    if file == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b"", "standard input"
    return read_bytes(Path(file), MAX_BYTES), file


def read_seats(text: str, allowed: Sequence[str]) -> tuple[str, ...]:
    seats = tuple(seat.strip().casefold() for seat in text.split(","))
    for seat in seats:
        if seat not in allowed:
            raise BadRequest(f'--seats: "{seat}" is none of {", ".join(allowed)}.{suggestion(seat, allowed)}')
    return seats


def read_pairs(flag: str, given: list[str] | None) -> dict[str, str]:
    pairs = [text.partition("=") for text in given or ()]
    for key, equals, _ in pairs:
        if not equals:
            raise BadRequest(f'{flag}: "{key}" has no value. Write it as KEY=VALUE.')
    return {key: value for key, _, value in pairs}


def read_wish(game_id: str, gangs: list[str] | None, street: str | None, options: list[str] | None) -> Wish:
    from turfwar_rules import catalog

    game, library = catalog.load(game_id), open_library()
    values = read_pairs("--option", options)
    return Wish(
        game,
        library.kit(game),
        tuple(library.find_gang(game, name) for name in gangs or ()),
        None if street is None else library.find_map(game, street),
        values,
    )


def print_json(value: object) -> None:
    import json

    import msgspec

    # The standard encoder escapes everything outside ASCII, so the output survives any locale.
    print(json.dumps(msgspec.to_builtins(value)))
