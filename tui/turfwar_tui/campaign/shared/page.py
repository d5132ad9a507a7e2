"""The page of a shared season. The server moves it on, and the page follows."""

from turfwar_rules.campaign.fights import Fight
from turfwar_rules.core.errors import TurfwarError
from turfwar_rules.host import season_news, wording
from turfwar_rules.host.membership import Membership
from turfwar_rules.storage.terms import MINUTE
from turfwar_tui.campaign.city import CityStage
from turfwar_tui.campaign.naming import bosses
from turfwar_tui.campaign.paper.page import PaperStage
from turfwar_tui.campaign.season import SeasonPage
from turfwar_tui.campaign.shared.company import LastWord, roll_call
from turfwar_tui.campaign.shared.server import server_of
from turfwar_tui.campaign.stage import Stage, indented
from turfwar_tui.campaign.tonight import TonightStage
from turfwar_tui.drawing.lines import Line, Span, fit, spans
from turfwar_tui.player.keymap import Control

_NEAR = 2 * MINUTE
_TALL = 30


class SharedSeasonPage(SeasonPage[Membership]):
    def __init__(self, live: Membership) -> None:
        super().__init__(live)
        self._time_shown = Span("")
        self._last_word = LastWord(server_of(self.app), live)

    def close(self) -> None:
        """The page has shown all that its news would say."""
        super().close()
        server_of(self.app).lobby.seasons.dismiss_news(self.app.profile.owner, self.live.id)

    def _before_the_order(self, seat: int) -> list[Stage]:
        """Dusk falls as soon as dawn has broken, so the paper comes with it."""
        paper = [PaperStage(self, seat)] if len(self.live.scene.nights) > 1 else []
        return [*super()._before_the_order(seat), *paper]

    def _open_to_play(self, fight: Fight) -> bool:
        fight = self._as_it_stands(fight)
        if fight.result or set(self.live.seats).isdisjoint(self.live.scene.players_of(fight)):
            return True
        if (game := self.live.game_of(fight)) is not None:
            self.app.resume(game)
        return game is not None

    def _open_to_watch(self, fight: Fight) -> bool:
        if self._as_it_stands(fight).result or (game := self.live.game_of(fight)) is None:
            return super()._open_to_watch(fight)
        server = server_of(self.app)
        try:
            server.lobby.watch(server.visitor, game)
        except TurfwarError as error:
            self.app.tell("You cannot watch it", str(error))
        return True

    def controls(self) -> list[Control]:
        controls = super().controls()
        at = [control.action for control in controls].index("help")
        return [*controls[:at], Control("chat", "talk", server_of(self.app).talk), *controls[at:]]

    def _meanwhile(self, fight: Fight) -> Line:
        scene = self.live.scene
        others = [side.seat for side in fight.sides if side.crew is None]
        if not others:
            return super()._meanwhile(fight)
        return ["Your crew is there. The fight opens when ", *bosses(scene, others), " can come."]

    def _draw_prompt(self, width: int, height: int) -> list[Line]:
        """A small window has a row to spare only while the player waits, or chooses a fight."""
        server, stage, rows = server_of(self.app), self.stage, super()._draw_prompt(width, height)
        is_waiting = isinstance(stage, CityStage) and not stage.owes_an_order
        if not (is_waiting or isinstance(stage, TonightStage) or self.app.size.height >= _TALL):
            return rows
        company = self._last_word.line(), roll_call(server, self.live, width - 2)
        return [*indented((fit(line, width - 2) for line in company if line), 1), *rows]

    def remark_on_input(self, remark: str) -> None:
        """The lobby's call to this very page is no news here."""
        if remark != f"{season_news.owed(self.live.scene, self.live.seats)}.":
            super().remark_on_input(remark)

    def _time_left(self) -> Span:
        """Once the crews are in, a slow fight has only its own clock."""
        left, scene = self.live.time_left, self.live.scene
        has_people = any(scene.players_of(fight) for fight in scene.tonight.fights if fight.ready)
        if left is None or not (scene.waiting or (has_people and self.live.plan.fights.pace == "live")):
            return Span("")
        if left <= _NEAR:
            return Span(f"  {wording.countdown(left)} left", "bold bad")
        return Span(f"  {wording.span(left)} left", "dim")

    def heading(self) -> tuple[Line, Line]:
        left, right = super().heading()
        self._time_shown = self._time_left()
        return [*spans(left), self._time_shown], right

    def _tick(self) -> None:
        super()._tick()
        if self.is_current and self._time_left() != self._time_shown:
            self.redraw()
