"""`turfwar play`."""

from random import Random, getrandbits, randrange
from typing import Annotated

import typer

from turfwar_tui.cli import arguments as arg


def play(
    game: arg.GameId,
    seats: Annotated[
        str, typer.Option(metavar="LIST", help="Each seat: human, easy, normal, hard, expert or random.")
    ] = "human,normal",
    gang: arg.Gangs = None,
    street: arg.MapName = None,
    option: arg.Options = None,
    seed: arg.Seed = None,
    ascii_only: arg.Ascii = False,
    theme: arg.ThemeName = None,
    no_mouse: arg.NoMouse = False,
) -> None:
    """Go straight into a game."""
    from turfwar_rules.bots import LEVELS
    from turfwar_rules.content.library import make_setup
    from turfwar_rules.host.names import draw_rivals, name_players
    from turfwar_rules.table.record import HUMAN
    from turfwar_rules.table.table import Table
    from turfwar_tui.cli.launch import launch

    kinds = arg.read_seats(seats, (HUMAN, *LEVELS))
    wish = arg.read_wish(game, gang, street, option)
    # Lots are drawn for sides, unless a seed asks for a game that repeats.
    shift = randrange(len(kinds)) if seed is None else 0
    setup = make_setup(
        wish.game,
        len(kinds),
        kit=wish.kit,
        gangs=wish.gangs,
        street=wish.street,
        options=wish.options,
        shift=shift,
    )
    rivals = draw_rivals(kinds, Random(getrandbits(64) if seed is None else seed))
    table = Table.open(wish.game, setup, name_players(kinds, seated=rivals), seed)
    launch(lambda app: app.play(table), ascii_only=ascii_only, theme=theme, no_mouse=no_mouse)
