"""The list of commands."""

from typing import Annotated

import typer

from turfwar_rules.core.errors import BadRequest
from turfwar_tui.cli import (
    admin,
    analyse,
    campaign,
    cards,
    daily,
    gang,
    maps,
    missions,
    odds,
    pack,
    play,
    puzzles,
    replay,
    serve,
    sim,
)
from turfwar_tui.cli.arguments import Ascii, NoMouse, ThemeName

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(play.play)
app.command()(daily.daily)
app.command()(puzzles.puzzles)
app.command()(sim.sim)
app.command()(replay.replay)
app.command()(analyse.analyse)
app.command()(cards.cards)
app.command()(missions.missions)
app.command()(serve.serve)
app.add_typer(admin.app, name="admin")
app.add_typer(campaign.app, name="campaign")
app.add_typer(odds.app, name="odds")
app.add_typer(gang.app, name="gang")
app.add_typer(maps.app, name="map")
app.add_typer(pack.app, name="pack")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"turfwar {version('turfwar')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def home(
    context: typer.Context,
    ascii_only: Ascii = False,
    theme: ThemeName = None,
    no_mouse: NoMouse = False,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Three tabletop street-gang games in the terminal. With no command, opens the home screen."""
    if context.invoked_subcommand is None:
        from turfwar_tui.cli.launch import launch

        launch(ascii_only=ascii_only, theme=theme, no_mouse=no_mouse)
    elif ascii_only or no_mouse or theme is not None:
        raise BadRequest(
            f'--ascii, --theme and --no-mouse go after "{context.invoked_subcommand}", not before it.'
        )
