"""The page of a season. It follows the season from stage to stage, and fights open over it."""

from collections.abc import Callable, Iterable
from typing import Any

from textual.widget import Widget

from turfwar_rules.campaign.commands import Command
from turfwar_rules.campaign.fights import Fight
from turfwar_rules.core.errors import Refusal, TurfwarError
from turfwar_rules.host.live_season import LiveSeason
from turfwar_rules.table.table import Overtaken
from turfwar_themes import stylesheet
from turfwar_tui.campaign.city import CityStage
from turfwar_tui.campaign.ending import EndingStage
from turfwar_tui.campaign.gang import GangStage
from turfwar_tui.campaign.handover import HandoverStage
from turfwar_tui.campaign.naming import gang_name, humans
from turfwar_tui.campaign.paper.page import PaperStage
from turfwar_tui.campaign.ringside import Ringside
from turfwar_tui.campaign.stage import Spot, Stage
from turfwar_tui.campaign.tonight import TonightStage
from turfwar_tui.drawing.lines import Line, Span, paragraphs, styled
from turfwar_tui.games.registry import screen_for
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.app import PageApp
from turfwar_tui.screens.help import CAMPAIGN, Help
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.panel import Panel, place_of

_TICK_SECONDS = 1.2


def open_season(app: PageApp, season_id: int) -> None:
    under = app.page_under_games
    if isinstance(under, SeasonPage) and under.live.id == season_id:
        app.leave_game()
        return
    page = SeasonPage(LiveSeason.resume(app.host, season_id, app.profile.owner))
    app.leave_game()
    app.push_screen(page)
    if fight := page.half_played():
        page.play(fight)


class SeasonPage(Page):
    STAYS_UNDER_GAMES = True
    DEFAULT_CSS = stylesheet("campaign")

    def __init__(self, live: LiveSeason) -> None:
        super().__init__()
        self.live = live
        self._stages: list[Stage] = []
        """The stage that the season is at, and any that are being visited over it."""
        self._moment: object = None
        self._notice: Line = ""
        self._resolving = False
        self._played = False
        """Whether the page was last covered by one of the player's fights."""
        self._to_watch: Fight | None = None
        self._body = Panel(
            self._draw_stage, id="stage", on_tap=self._tap, on_wheel=lambda by: self.stage.wheel(by)
        )
        self._follow(arriving=True)

    @property
    def stage(self) -> Stage:
        return self._stages[-1]

    def half_played(self) -> Fight | None:
        scene = self.live.scene
        own = (fight for fight in scene.tonight.fights if fight.ready and scene.players_of(fight))
        return next((fight for fight in own if self.live.game_of(fight) is not None), None)

    # Following the season.

    def on_mount(self) -> None:
        self.set_interval(_TICK_SECONDS, self._tick)
        self._resolve()

    def on_screen_resume(self) -> None:
        if self.app.screen is not self:
            return
        before = self.live.scene
        try:
            self.live.refresh()
        except TurfwarError as error:
            self.refuse(str(error))
        self._follow()
        if isinstance(self.stage, TonightStage) and (self._played or before is not self.live.scene):
            self.stage.resume()
        self._played = False
        self._resolve()

    def _follow(self, *, arriving: bool = False) -> None:
        scene = self.live.scene
        players = humans(scene) or [0]
        seat = next(iter(scene.waiting), players[0]) if scene.phase == "dusk" else players[0]
        moment = scene.phase, len(scene.nights), seat
        if moment == self._moment:
            return
        self._moment = moment
        # Dawn may break while the player is looking at something else, and need not take it away.
        reading = [each for each in self._stages[1:] if isinstance(each, GangStage | CityStage)]
        match scene.phase:
            case "dusk":
                self._stages = [CityStage(self, seat)]
                if len(scene.nights) > 1:
                    self._stages.append(GangStage(self, seat))
                if len(players) > 1:
                    self._stages.append(HandoverStage(self, seat))
            case "fights":
                self._stages = [TonightStage(self, seat)]
            case "dawn":
                self._stages = [PaperStage(self, seat), *reading]
            case "over":
                self._stages = [EndingStage(self, seat), *([] if arriving else [PaperStage(self, seat)])]

    def _resolve(self) -> None:
        if self.live.unattended and not self._resolving:
            self._resolving = True
            self.spawn(self._settle_other_fights, "resolving")

    async def _settle_other_fights(self) -> None:
        try:
            while self.live.unattended:
                await self.live.resolve(lambda done, total: self._catch_up(), self.app.executor)
        except TurfwarError as error:
            self.refuse(f"The other fights could not be settled. {error}")
        finally:
            self._resolving = False
        self._catch_up()

    def redraw(self) -> None:
        """Anything that touches the season may bring news of another window's moves."""
        self._follow()
        super().redraw()

    def _catch_up(self) -> None:
        self._follow()
        if self.is_current:
            self._watch_if_ready()
            self.redraw()

    def _tick(self) -> None:
        if self.is_current and self.app.settings.pace != "instant" and self.stage.tick():
            self.redraw()

    # What a stage asks of its page.

    def submit(self, seat: int, command: Command) -> bool:
        try:
            self.live.submit(seat, command)
        except (Refusal, Overtaken) as error:
            self.refuse(str(error))
            return False
        finally:
            self._follow()
            self._resolve()
        return True

    def refuse(self, reason: str) -> None:
        self._notice = [Span(reason, "bad")]

    def visit(self, stage: Stage) -> None:
        self._stages.append(stage)

    def go_back(self) -> None:
        if len(self._stages) > 1:
            self._stages.pop()
        else:
            self.close()

    def play(self, fight: Fight) -> None:
        self._played = True
        self.app.resume(self.live.open_fight(fight))

    def replay(self, fight: Fight, step: int = 0) -> None:
        if record := self.live.record_of(fight):
            self.app.replay(record, step)
        else:
            self.refuse("There is no record of that fight.")

    def go_ringside(self, fight: Fight) -> None:
        self._to_watch, self._notice = fight, "The gangs are on their way."
        self._watch_if_ready()

    def _watch_if_ready(self) -> None:
        fight = self._to_watch
        if fight and self.live.scene.nights[fight.night - 1].fights[fight.number].result:
            self._to_watch, self._notice = None, ""
            if record := self.live.record_of(fight):
                self.app.push_screen(screen_for(Ringside(record)))

    # Keys and clicks.

    def press(self, key: str) -> None:
        self._to_watch, self._notice = None, ""
        super().press(key)

    def _tap(self, tap: Any) -> None:
        self._notice = ""
        if isinstance(tap, Spot):
            self.stage.click(tap)
        else:
            tap()

    def controls(self) -> list[Control]:
        stage = self.stage
        is_visit = len(self._stages) > 1 and not isinstance(stage, HandoverStage)
        return [
            *stage.controls(),
            *(self._visits(stage) if len(self._stages) == 1 else ()),
            Control("help", "help", self._help),
            Control("back", "back", self.go_back) if is_visit else Control("back", "leave", self.close),
            Control("quit", "", self.close),
        ]

    def _visits(self, stage: Stage) -> list[Control]:
        def opening(kind: type[GangStage | CityStage | PaperStage]) -> Callable[[], None]:
            return lambda: self.visit(kind(self, stage.seat))

        scene, controls = self.live.scene, [Control("gang", "gang", opening(GangStage))]
        if scene.phase in ("fights", "dawn"):
            controls.append(Control("city", "city", opening(CityStage)))
        if scene.phase in ("dusk", "fights") and len(scene.nights) > 1:
            controls.append(Control("paper", "paper", opening(PaperStage)))
        return controls

    def _help(self) -> None:
        self.app.push_screen(Help(CAMPAIGN, self.stage.rule, self.controls(), self.stage.legend()))

    # Drawing.

    def widgets(self) -> Iterable[Widget]:
        yield self._body
        yield Panel(self._draw_prompt, id="prompt", ground="panel/accent/14", on_tap=self._tap)

    def heading(self) -> tuple[Line, Line]:
        scene, seat = self.live.scene, self.stage.seat
        night = Span(f"Night {len(scene.nights)} of {scene.setup.nights}", "bold accent")
        gang = scene.gangs[seat]
        own: Line = [
            gang_name(scene, seat),
            "  rep ",
            Span(str(gang.rep), "bold"),
            "  ",
            Span(f"${gang.cash}", "bold warn"),
        ]
        return [night, "  ", self.stage.title()], own if scene.phase == "dusk" or len(
            humans(scene)
        ) == 1 else ""

    def _draw_stage(self, width: int, height: int) -> list[Line]:
        lines = self.stage.draw(width, height)
        self._body.caret = place_of(Spot(self.stage.cursor), lines)
        return lines

    def _draw_prompt(self, width: int, height: int) -> list[Line]:
        lesson = self.stage.lesson() if len(self.live.scene.nights) <= self.stage.taught_until else ""
        lines = [*([styled(lesson, "neon2")] if lesson else []), self._notice or self.stage.prompt()]
        return [[" ", *row] for row in paragraphs(lines, width - 2)]
