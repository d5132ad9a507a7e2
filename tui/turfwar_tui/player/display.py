"""What a player's terminal can show."""

from typing import NamedTuple


class Display(NamedTuple):
    """What the command line and the terminal say. It overrides the settings, and is not saved."""

    ascii_only: bool = False
    theme: str | None = None
    no_mouse: bool = False
    no_colour: bool = False
    few_colours: bool = False
    true_colour: bool = True
