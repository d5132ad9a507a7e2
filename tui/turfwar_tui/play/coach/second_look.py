"""A mistake on the board, as its seat saw it, with the better play drawn in."""

from collections.abc import Sequence
from functools import partial

from turfwar_rules.analysis.coach.findings import Mistake, Play
from turfwar_rules.table.record import Record
from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.play.replay import Replay
from turfwar_tui.play.screen import AnyGameScreen
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.dialogs import Option


class SecondLook(Replay):
    banner_rows = 2

    def __init__(self, record: Record, mistakes: Sequence[Mistake], index: int) -> None:
        super().__init__(record)
        self._mistakes, self._index = mistakes, index
        self._better_shown = True

    @property
    def _mistake(self) -> Mistake:
        return self._mistakes[self._index]

    @property
    def _play(self) -> Play:
        return self._mistake.better if self._better_shown else self._mistake.played

    def attach(self, screen: AnyGameScreen) -> None:
        screen.watch_as(self._mistake.seat, self._mistake.step)
        screen.call_after_refresh(self._point, screen)

    def _point(self, screen: AnyGameScreen) -> None:
        if self._play.target is not None:
            screen.look_at(self._play.target, *self._play.trail[-1:])
        screen.redraw()

    def trail(self) -> tuple[int, ...]:
        return self._play.trail

    def banner(self, screen: AnyGameScreen) -> list[Line]:
        mistake = self._mistake
        if self._better_shown:
            return [
                [Span("Better: ", "bold good"), f"{mistake.better.words}."],
                [Span(mistake.reason, "good")],
            ]
        cost = Span(f"It gave away {mistake.loss:.0%} of the chance of winning, before any luck.", "warn")
        return [[Span("Played: ", "bold bad"), f"{mistake.played.words}."], [cost]]

    def waiting(self, screen: AnyGameScreen) -> Line:
        mistake = self._mistake
        place = Span(f"Choice {self._index + 1} of {len(self._mistakes)}", "bold accent")
        return [place, Span(f"  It cost {mistake.loss:.0%}, judged on what was known then.", "dim")]

    def controls(self, screen: AnyGameScreen) -> list[Control]:
        other = "as played" if self._better_shown else "the better"
        controls = [
            Control("confirm", "try again from here", partial(self.play_on, screen, self._mistake.seat)),
            Control("pass", other, partial(self._flip, screen)),
        ]
        if len(self._mistakes) > 1:
            controls += [
                Control("next", "next choice", partial(self._turn_to, screen, 1)),
                Control("previous", "", partial(self._turn_to, screen, -1)),
            ]
        return [*controls, Control("back", "back", screen.close)]

    def menu(self, screen: AnyGameScreen) -> list[Option]:
        return []

    def _flip(self, screen: AnyGameScreen) -> None:
        self._better_shown = not self._better_shown
        self._point(screen)

    def _turn_to(self, screen: AnyGameScreen, by: int) -> None:
        self._index, self._better_shown = (self._index + by) % len(self._mistakes), True
        self.attach(screen)
