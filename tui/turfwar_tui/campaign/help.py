"""The help, with the campaign's rules in place of a game's."""

from collections.abc import Sequence

from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.help import Help


class CampaignHelp(Help):
    def __init__(self, rule: str, controls: Sequence[Control], legend: Sequence[Line] = ()) -> None:
        super().__init__("campaign", rule, controls, legend)

    def heading(self) -> tuple[Line, Line]:
        return [Span("Help", "bold accent"), "  The campaign"], ""
