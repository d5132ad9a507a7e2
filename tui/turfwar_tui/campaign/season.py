"""The page of a season. It follows the season from stage to stage, and fights open over it."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Generic, TypeVar

from textual.widget import Widget

from turfwar_rules.campaign.commands import Command
from turfwar_rules.campaign.fights import Fight
from turfwar_rules.core.errors import Refusal
from turfwar_rules.table.table import Overtaken
from turfwar_themes import stylesheet
from turfwar_tui.campaign.city import CityStage
from turfwar_tui.campaign.ending import EndingStage
from turfwar_tui.campaign.gang import GangStage
from turfwar_tui.campaign.handover import HandoverStage
from turfwar_tui.campaign.naming import gang_name
from turfwar_tui.campaign.paper.page import PaperStage
from turfwar_tui.campaign.ringside import Ringside
from turfwar_tui.campaign.stage import OpenSeason, Spot, Stage
from turfwar_tui.campaign.tonight import TonightStage
from turfwar_tui.drawing.lines import Line, Span, paragraphs, styled
from turfwar_tui.games.registry import screen_for
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.help import CAMPAIGN, Help
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.panel import Panel, place_of

_TICK_SECONDS = 1.2


SeasonT = TypeVar("SeasonT", bound=OpenSeason)


class SeasonPage(Page, Generic[SeasonT]):
    STAYS_UNDER_GAMES = True
    DEFAULT_CSS = stylesheet("campaign")

    def __init__(self, live: SeasonT) -> None:
        super().__init__()
        self.live = live
        self._stages: list[Stage] = []
        """The stage that the season is at, and any that are being visited over it."""
        self._moment: object = None
        self._notice: Line = ""
        self._played = False
        """Whether the page was last covered by one of the player's fights."""
        self._opening: Callable[[], bool] | None = None
        self._body = Panel(
            self._draw_stage, id="stage", on_tap=self._tap, on_wheel=lambda by: self.stage.wheel(by)
        )
        self._follow(arriving=True)
        self._moment_shown: object = self._moment

    @property
    def stage(self) -> Stage:
        """A shared season can move on at any time, and a stage of the night before could not be drawn."""
        self._follow()
        return self._stages[-1]

    # Following the season.

    def on_mount(self) -> None:
        self.set_interval(_TICK_SECONDS, self._tick)

    def on_screen_resume(self) -> None:
        if self.app.screen is not self:
            return
        before = self.live.scene
        self._refresh_season()
        if isinstance(self.stage, TonightStage) and (self._played or before is not self.live.scene):
            self.stage.resume()
        self._played = False
        self._move_on()
        self.redraw()

    def _refresh_season(self) -> None:
        """Has the season take in what has happened behind other screens, unless its host does that."""

    def _move_on(self) -> None:
        """Starts whatever the night needs next, unless its host does that."""

    def _follow(self, *, arriving: bool = False) -> None:
        scene, seats = self.live.scene, self.live.seats or [0]
        to_order = [seat for seat in scene.waiting if seat in seats and scene.phase == "dusk"]
        seat = (to_order or seats)[0]
        moment = scene.phase, len(scene.nights), seat, bool(to_order)
        if moment == self._moment:
            return
        self._moment = moment
        # Dawn may break while the player is looking at something else, and need not take it away.
        reading = [each for each in self._stages[1:] if isinstance(each, GangStage | CityStage)]
        match scene.phase:
            case "dusk":
                self._stages = [CityStage(self, seat), *(self._before_the_order(seat) if to_order else ())]
            case "fights":
                self._stages = [TonightStage(self, seat)]
            case "dawn":
                self._stages = [PaperStage(self, seat), *reading]
            case "over":
                self._stages = [EndingStage(self, seat), *([] if arriving else [PaperStage(self, seat)])]

    def _before_the_order(self, seat: int) -> list[Stage]:
        """The last of them is shown first."""
        stages: list[Stage] = [GangStage(self, seat)] if len(self.live.scene.nights) > 1 else []
        return [*stages, HandoverStage(self, seat)] if len(self.live.seats) > 1 else stages

    def redraw(self) -> None:
        self._follow()
        self._moment_shown = self._moment
        super().redraw()

    def catch_up(self) -> None:
        """The season has moved on without a key being pressed."""
        if self.is_current:
            self._try_opening()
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
            self._move_on()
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
        self._wait_for(partial(self._open_to_play, fight), self._meanwhile(fight))

    def _meanwhile(self, fight: Fight) -> Line:
        return "Your crew is there. The fight is about to open."

    def go_ringside(self, fight: Fight) -> None:
        self._wait_for(partial(self._open_to_watch, fight), "The gangs are on their way.")

    def replay(self, fight: Fight, step: int = 0) -> None:
        if record := self.live.record_of(fight):
            self.app.replay(record, step)
        else:
            self.refuse("There is no record of that fight.")

    def _wait_for(self, opening: Callable[[], bool], meanwhile: Line) -> None:
        """Tries `opening` whenever the season moves on, until it works or a key is pressed."""
        self._opening, self._notice = opening, meanwhile
        self._try_opening()

    def _try_opening(self) -> None:
        if self._opening and self._opening():
            self._opening, self._notice = None, ""

    @abstractmethod
    def _open_to_play(self, fight: Fight) -> bool:
        """Whether there is nothing more to wait for."""

    def _open_to_watch(self, fight: Fight) -> bool:
        is_over = self._as_it_stands(fight).result is not None
        if is_over and (record := self.live.record_of(fight)):
            self.app.push_screen(screen_for(Ringside(record)))
        return is_over

    def _as_it_stands(self, fight: Fight) -> Fight:
        return self.live.scene.nights[fight.night - 1].fights[fight.number]

    # Keys and clicks.

    def press(self, key: str) -> None:
        self._opening, self._notice = None, ""
        if not self._was_overtaken():
            super().press(key)

    def _was_overtaken(self) -> bool:
        """Whether the season has moved on since the screen that a key or a click was meant for."""
        self._follow()
        return self._moment_shown != self._moment

    def _tap(self, tap: Any) -> None:
        self._notice = ""
        if self._was_overtaken():
            return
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
        is_one_gangs = scene.phase == "dusk" or len(self.live.seats) == 1
        return [night, "  ", self.stage.title()], own if is_one_gangs else ""

    def _draw_stage(self, width: int, height: int) -> list[Line]:
        lines = self.stage.draw(width, height)
        self._body.caret = place_of(Spot(self.stage.cursor), lines)
        return lines

    def _draw_prompt(self, width: int, height: int) -> list[Line]:
        lesson = self.stage.lesson() if len(self.live.scene.nights) <= self.stage.taught_until else ""
        lines = [*([styled(lesson, "neon2")] if lesson else []), self._notice or self.stage.prompt()]
        return [[" ", *row] for row in paragraphs(lines, width - 2)]
