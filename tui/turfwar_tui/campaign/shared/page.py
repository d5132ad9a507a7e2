"""The page of a shared season. The server moves it on, and the page follows."""

from turfwar_rules.campaign.fights import Fight
from turfwar_rules.core.errors import TurfwarError
from turfwar_rules.host import season_news, wording
from turfwar_rules.host.membership import Membership
from turfwar_rules.storage.terms import MINUTE
from turfwar_tui.campaign.paper.page import PaperStage
from turfwar_tui.campaign.season import SeasonPage
from turfwar_tui.campaign.shared.server import server_of
from turfwar_tui.campaign.stage import Stage
from turfwar_tui.drawing.lines import Line, Span, spans

_NEAR = 2 * MINUTE


class SharedSeasonPage(SeasonPage[Membership]):
    _time_shown = Span("")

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
