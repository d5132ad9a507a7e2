"""Watching a fight between bots unfold, with nothing on the screen to say how long it lasts or who wins."""

from turfwar_rules.core.game import Outcome
from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.play.replay import Replay
from turfwar_tui.play.screen import AnyGameScreen
from turfwar_tui.player.keymap import Control


class Ringside(Replay):
    def attach(self, screen: AnyGameScreen) -> None:
        super().attach(screen)
        self._toggle(screen)

    def waiting(self, screen: AnyGameScreen) -> Line:
        if isinstance(screen.now.pending, Outcome):
            return "It is over. The paper will have the story."
        return [Span("Ringside", "bold accent"), "" if self._ticker else "  Paused."]

    def controls(self, screen: AnyGameScreen) -> list[Control]:
        others = (control for control in super().controls(screen) if control.action != "confirm")
        return [Control("confirm", "the campaign", screen.app.leave_game), *others]
