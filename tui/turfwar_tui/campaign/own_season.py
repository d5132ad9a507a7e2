"""The page of a season that has one owner. The bots play their fights while it is open."""

from turfwar_rules.campaign.fights import Fight
from turfwar_rules.core.errors import TurfwarError
from turfwar_rules.host.live_season import LiveSeason
from turfwar_tui.campaign.season import SeasonPage


class OwnSeasonPage(SeasonPage[LiveSeason]):
    _resolving = False

    def half_played(self) -> Fight | None:
        scene = self.live.scene
        own = (fight for fight in scene.tonight.fights if fight.ready and scene.players_of(fight))
        return next((fight for fight in own if self.live.game_of(fight) is not None), None)

    def on_mount(self) -> None:
        self._move_on()

    def _refresh_season(self) -> None:
        try:
            self.live.refresh()
        except TurfwarError as error:
            self.refuse(str(error))

    def _move_on(self) -> None:
        if self.live.unattended and not self._resolving:
            self._resolving = True
            self.spawn(self._settle_other_fights, "resolving")

    async def _settle_other_fights(self) -> None:
        try:
            while self.live.unattended:
                await self.live.resolve(lambda done, total: self.catch_up(), self.app.executor)
        except TurfwarError as error:
            self.refuse(f"The other fights could not be settled. {error}")
        finally:
            self._resolving = False
        self.catch_up()

    def _open_to_play(self, fight: Fight) -> bool:
        self.app.resume(self.live.open_fight(fight))
        return True
