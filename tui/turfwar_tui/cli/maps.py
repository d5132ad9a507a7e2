"""`turfwar map`."""

import sys
from random import randrange
from typing import TYPE_CHECKING, Annotated

import typer

from turfwar_rules.core.text import printable
from turfwar_tui.cli import BAD_CALL, complain
from turfwar_tui.cli import arguments as arg

if TYPE_CHECKING:
    from turfwar_rules.content.library import Library
    from turfwar_rules.street.maps import StreetMap
    from turfwar_rules.street.terrain import Terrain

app = typer.Typer(help="Generate maps, and check your own.", rich_markup_mode=None)

MOST_FAULTS = 200


@app.command()
def new(
    game: Annotated[str, typer.Argument(metavar="GAME", help="wild or mean.")],
    seed: Annotated[
        int | None, typer.Option(callback=arg.check_seed, metavar="N", help="Makes the map repeat.")
    ] = None,
    district: Annotated[
        str | None, typer.Option(metavar="NAME", help="shops, docks, park, tenements, rail-yard or market.")
    ] = None,
    gangs: Annotated[int, typer.Option(metavar="N", help="How many it is for, from 2 to 6.")] = 2,
) -> None:
    """Print a generated map, as a file for --map or your packs folder."""
    from turfwar_rules.content.streets import STREETS, Address, map_file

    print(map_file(Address(game, randrange(STREETS) if seed is None else seed, district, gangs)), end="")


@app.command()
def show(
    name: Annotated[
        str, typer.Argument(metavar="NAME_OR_FILE", help="A map or a pack; - is standard input.")
    ],
    ascii_only: arg.Ascii = False,
) -> None:
    """Draw a map, list its faults, and say which missions it cannot host."""
    library = arg.open_library()
    sound = [_show(library, street, name, ascii_only) for street in _find(library, name)]
    if not all(sound):
        raise typer.Exit(BAD_CALL)


def _show(library: "Library", street: "StreetMap", source: str, ascii_only: bool) -> bool:
    """Whether the map has no faults."""
    from turfwar_rules import catalog
    from turfwar_rules.content.streets import skirmish_of
    from turfwar_rules.street.missions.staging import why_not

    skirmish = skirmish_of(street.game, "maps")
    faults = list(skirmish.map_faults(street))
    size = f"{street.grid.width}x{street.grid.height}"
    room = f"up to {street.gangs} gangs and {street.figures} figures"
    print(printable(f"{street.name} ({catalog.listing(street.game).title}): {size}, {room}"))
    if faults or ascii_only or not sys.stdout.isatty():
        _print_plan(street)
    else:
        _print_picture(street, skirmish.terrain(street))
    if faults:
        sys.stdout.flush()
        for fault in faults[:MOST_FAULTS]:
            complain(f"{source}: {fault}")
        if len(faults) > MOST_FAULTS:
            complain(f"{source}: and {len(faults) - MOST_FAULTS} more")
        return False
    missions = library.kit(catalog.load(street.game)).missions
    terrain = skirmish.terrain(street)
    reasons = [reason for each in missions if (reason := why_not(each, terrain, each.seats[0]))]
    print(
        "No faults." if reasons else "No faults, and it hosts every mission.",
        *map(printable, reasons),
        sep="\n",
    )
    return True


def _find(library: "Library", name: str) -> "list[StreetMap]":
    """One by its name, or all that a file holds."""
    from msgspec.structs import replace

    from turfwar_rules import catalog
    from turfwar_rules.content.library import names_a_file
    from turfwar_rules.core.errors import BadRequest, FileError, suggestion
    from turfwar_rules.core.lenient_toml import convert_typed, decode_pasted, lower_keys, parse_typed
    from turfwar_rules.core.text import find_named, fold
    from turfwar_rules.street.maps import StreetMap

    games = [game for game in (catalog.load(entry.id) for entry in catalog.GAMES) if game.skirmish]
    maps: list[StreetMap] = [street for game in games for street in library.kit(game).maps]
    if street := find_named(name, maps):
        return [street]
    if name != "-" and not names_a_file(name):
        names = [street.name for street in maps]
        hint = suggestion(name, names) or f" Choose from: {', '.join(names)}."
        raise BadRequest(f'There is no map named "{name}".{hint}')
    data, source = arg.read_input(name)
    document = parse_typed(decode_pasted(data, source), source)
    tables = document.get("maps") or [document]
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise FileError(source, "maps", "each one is a table, headed [[maps]]")
    maps = [convert_typed(lower_keys(table, source), StreetMap, source) for table in tables]
    maps = [replace(street, game=fold(street.game)) for street in maps]
    ids = [game.id for game in games]
    for street in maps:
        if street.game not in ids:
            raise FileError(source, "game", f'"{street.game}" is none of {", ".join(ids)}')
    return maps


def _print_plan(street: "StreetMap") -> None:
    """In its own symbols, with rows and columns counted as its faults count them."""
    columns = range(1, street.grid.width + 1)
    print("   " + "".join(f"{column:>10}" for column in columns if column % 10 == 0))
    print("   " + "".join(str(column % 10) for column in columns))
    for number, row in enumerate(street.rows, 1):
        print(f"{number:2} {printable(row)}")


def _print_picture(street: "StreetMap", terrain: "Terrain") -> None:
    from rich.console import Console
    from rich.text import Text

    from turfwar_rules.street.grid import cells_of
    from turfwar_rules.street.missions.sides import drawn_sides
    from turfwar_themes.palette import built_in
    from turfwar_tui.drawing.lines import Span, spans
    from turfwar_tui.drawing.look import Look, side
    from turfwar_tui.games.registry import tiles_of
    from turfwar_tui.widgets.map_picture import map_picture

    console = Console()
    rich_colour = console.color_system in ("truecolor", "256") and not console.no_color
    if not rich_colour or console.options.ascii_only or console.width < street.grid.width:
        _print_plan(street)
        return
    look = Look(built_in("neon"), "night", true_colour=console.color_system == "truecolor")
    marks = dict.fromkeys(cells_of(terrain.tag_walls), Span(look.marks["star"], "warn"))
    for number, cells in enumerate(drawn_sides(terrain)):
        marks |= dict.fromkeys(cells_of(cells), Span(str(number + 1), side(number)))
    for line in map_picture(
        look, street.grid, tiles_of(look, street), marks, console.width, street.grid.height
    ):
        console.print(Text.assemble(*((span.text, look.style(span.style)) for span in spans(line))))
