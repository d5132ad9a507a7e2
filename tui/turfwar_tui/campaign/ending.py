"""The end of a season: the city changing hands night by night, and what became of everyone."""

from functools import partial

from turfwar_rules.campaign.city import LOCALS
from turfwar_rules.campaign.state import Scene
from turfwar_rules.core.game import Standing
from turfwar_tui.campaign import standings
from turfwar_tui.campaign.biography import fate, record
from turfwar_tui.campaign.chronicle import Format, chronicle, honours, save_chronicle, verdict
from turfwar_tui.campaign.city_map import BlockSize, CityMap
from turfwar_tui.campaign.naming import gang_name, letters, ranked
from turfwar_tui.campaign.paper.page import PaperStage
from turfwar_tui.campaign.paper.stories import editions
from turfwar_tui.campaign.stage import ScrollingStage, SeasonView, Stage, columns, ruled
from turfwar_tui.drawing.lines import Line, Span, fit, paragraphs, styled, width_of
from turfwar_tui.drawing.look import side
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.dialogs import Choice, Option
from turfwar_tui.widgets.chart import score_chart

_ROWS_BELOW = 5
_CHART_ROWS = 8


class EndingStage(Stage):
    rule = "season"

    def __init__(self, page: SeasonView, seat: int) -> None:
        super().__init__(page, seat)
        self._editions = editions(self.scene)
        self._playing = page.app.settings.pace != "instant"
        self._night = 0 if self._playing else len(self._editions)

    def title(self) -> str:
        return "The season is over"

    def tick(self) -> bool:
        moves = self._playing and self._night < len(self._editions)
        self._night += moves
        return moves

    def controls(self) -> list[Control]:
        page = self.page
        return [
            Control("confirm", "the fighters", lambda: page.visit(RollCallStage(page, self.seat))),
            Control("chronicle", "export", self._offer_export),
            Control("left", "earlier", lambda: self._show(self._night - 1)),
            Control(
                "right",
                "later" if self._night < len(self._editions) else "",
                lambda: self._show(self._night + 1),
            ),
            Control("paper", "paper", lambda: page.visit(PaperStage(page, self.seat, max(1, self._night)))),
        ]

    def wheel(self, by: int) -> None:
        self._show(self._night + by)

    def _show(self, night: int) -> None:
        self._playing, self._night = False, max(0, min(night, len(self._editions)))

    def _offer_export(self) -> None:
        formats: dict[Format, str] = {"html": "A web page (HTML)", "markdown": "Markdown"}
        choices: list[Option] = [(label, partial(self._export, form)) for form, label in formats.items()]
        self.page.app.push_screen(Choice("Export the chronicle", choices))

    def _export(self, form: Format) -> None:
        app = self.page.app
        if app.profile.remote:
            app.copy_to_clipboard(chronicle(self.scene, form))
            app.tell("Copied", "The chronicle is on your clipboard, if your terminal allows that.")
        else:
            app.tell("Exported", str(save_chronicle(self.scene, form, app.profile.folder)))

    def prompt(self) -> Line:
        outcome = self.scene.outcome
        is_yours = outcome and self.own_seats == list(outcome.winners)
        return [Span("You take the city! " if is_yours else "", "bold good"), *styled(verdict(self.scene))]

    def draw(self, width: int, height: int) -> list[Line]:
        scene, size = self.scene, BlockSize.within(width, height - _ROWS_BELOW)
        turf = scene.nights[self._night - 1].after if self._night else scene.setup.turf
        before = scene.nights[self._night - 1].before if self._night else turf
        taken = [block for block, plot in enumerate(turf) if plot.holder != before[block].holder]
        winner = scene.tonight.fights[0].winner if self._night == len(scene.nights) else None
        flags = dict.fromkeys(taken, Span(self.look.marks["objective"], "bold cursor"))
        city = CityMap(scene, turf, self.look, flags=flags, downtown=winner.seat if winner else LOCALS).lines(
            size
        )
        stories = self._editions[self._night - 1].stories if self._night else []
        headlines: list[Line] = [["   ", *fit(story.headline, width - 4)] for story in stories]
        top = columns(
            city, self._sidebar(min(44, width - size.columns - 2), len(city))[: len(city)], size.columns
        )
        return [*top, "", self._timeline(), *headlines]

    def _timeline(self) -> Line:
        line: list[Span | str] = [" "]
        for night in range(len(self._editions) + 1):
            reps = self.scene.nights[night - 1].rep
            ink = side(ranked(reps)[0]) if night else "dim"
            text = f" Night {night} " if night == self._night > 0 else f" {night or 'Start'} "
            line.append(
                Span(text, f"bold ink on {ink}" if night == self._night else ink, partial(self._show, night))
            )
        return line

    def _sidebar(self, width: int, height: int) -> list[Line]:
        scene, marks, nobody = self.scene, self.look.marks, [0] * len(self.scene.gangs)
        table = (
            standings.at_dawn(scene, self._night, width)
            if self._night
            else standings.table(scene, nobody, nobody, width)
        )
        lines: list[Line] = ["", ruled("Rep", width, marks), *table, ""]
        for title, who in honours(scene):
            line = [Span(f"{title}: ", "dim"), *styled(who)]
            lines += [line] if width_of(line) <= width else [[Span(title, "dim")], [" ", *styled(who)]]
        so_far = [
            *(Standing(each.number, each.rep) for each in scene.nights[: self._night]),
        ]
        if (rows := height - len(lines) - 1) >= _CHART_ROWS and self._night:
            lines += ["", *score_chart(so_far, letters(scene), "night", width, rows, marks)]
        return lines


class RollCallStage(ScrollingStage):
    rule = "gangs"

    def title(self) -> str:
        return "What became of everyone"

    def controls(self) -> list[Control]:
        return [*self.scrolling(), Control("confirm", "", self.page.go_back)]

    def prompt(self) -> Line:
        return verdict(self.scene)

    def text(self, width: int, height: int) -> list[Line]:
        scene = self.scene
        order = sorted(ranked(scene.tonight.rep), key=lambda seat: seat not in self.own_seats)
        return [line for seat in order for line in self._gang(scene, seat, width)]

    def _gang(self, scene: Scene, seat: int, width: int) -> list[Line]:
        gang = scene.gangs[seat]
        lines: list[Line] = [
            "",
            ruled([gang_name(scene, seat), Span(f"  {gang.rep} rep", "text")], width, self.look.marks),
        ]
        for fighter in sorted(gang.fighters, key=lambda each: -each.experience):
            is_gone = fighter.health == "gone"
            name = Span(fighter.title, "dim" if is_gone else side(seat))
            start: Line = [
                Span(f"{self.look.marks['fallen']} " if is_gone else "  ", "bad"),
                *fit([name], 24),
                " ",
            ]
            milestones = fate(scene, seat, fighter)
            told: Line = [Span(record(fighter), "dim"), f"; {milestones}" if milestones else ""]
            lines += columns([start], paragraphs([told], width - 27), 27, "")
        return lines
