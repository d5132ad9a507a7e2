"""`turfwar puzzles`."""

from turfwar_tui.cli import arguments as arg


def puzzles(
    ascii_only: arg.Ascii = False, theme: arg.ThemeName = None, no_mouse: arg.NoMouse = False
) -> None:
    """Solve one-turn puzzles from all three games."""
    from turfwar_tui.cli.launch import launch
    from turfwar_tui.screens.app import Route

    launch(lambda app: app.open(Route.PUZZLES), ascii_only=ascii_only, theme=theme, no_mouse=no_mouse)
