"""Choosing who goes to a fight."""

from collections.abc import Callable, Sequence

from turfwar_rules.campaign import crews
from turfwar_rules.campaign.fights import Fight
from turfwar_rules.campaign.gangs import Fighter
from turfwar_rules.campaign.odds import chances
from turfwar_tui.campaign.biography import HEALTH
from turfwar_tui.campaign.fighter_card import card
from turfwar_tui.campaign.naming import block_name, kind_of
from turfwar_tui.campaign.stage import SeasonView, Spot, Stage, columns, window
from turfwar_tui.drawing.lines import Line, Span, bar, fit, percent, spread
from turfwar_tui.player.keymap import Control


class CrewStage(Stage):
    rule = "crews"

    def __init__(
        self,
        page: SeasonView,
        seat: int,
        fight: Fight,
        picked: Sequence[int],
        keep: Callable[[tuple[int, ...]], object],
    ) -> None:
        super().__init__(page, seat)
        self._fight = fight
        self._picked = list(picked)
        self._keep = keep
        gang = self.scene.gangs[seat]
        self._members = sorted(gang.members, key=lambda fighter: fighter.id != gang.leader)

    def title(self) -> str:
        return "Who goes"

    @property
    def _leader(self) -> int | None:
        own = self.scene.gangs[self.seat].leader
        return own if own in self._picked else next(iter(self._picked), None)

    def controls(self) -> list[Control]:
        fighter = self._members[self.cursor]
        goes = fighter.id in self._picked
        controls = [
            Control("pass", "stays home" if goes else "goes", self._toggle),
            Control("confirm", "done", self._finish),
        ]
        if goes and self._leader not in (fighter.id, self.scene.gangs[self.seat].leader):
            controls.append(Control("acting_leader", "leads", self._lead))
        return [*controls, *self.list_controls(len(self._members))]

    def click(self, spot: Spot) -> None:
        self.cursor = spot.number
        self._toggle()

    def _toggle(self) -> None:
        fighter = self._members[self.cursor]
        if fighter.id in self._picked:
            self._picked.remove(fighter.id)
        elif fighter.can_fight:
            self._picked.append(fighter.id)
        else:
            self.page.refuse(str(crews.why_not(self.scene, self._fight, self.seat, [fighter.id])))

    def _lead(self) -> None:
        self._picked.sort(key=lambda number: number != self._members[self.cursor].id)

    def _finish(self) -> None:
        if refusal := crews.why_not(self.scene, self._fight, self.seat, self._picked):
            self.page.refuse(str(refusal))
        else:
            self._keep(tuple(self._picked))
            self.page.go_back()

    def prompt(self) -> Line:
        scene, fight, seat = self.scene, self._fight, self.seat
        if refusal := crews.why_not(scene, fight, seat, self._picked):
            return [Span(str(refusal), "warn")]
        chance = chances(scene, fight, {seat: tuple(self._picked)})[fight.place_of(seat) or 0]
        extra = len(crews.lined_up(scene, fight, seat, self._picked)) - len(self._picked)
        hurt = any(each.health == "hurt" and each.id in self._picked for each in self._members)
        return [
            "Who goes to ",
            block_name(scene, fight.block),
            f"? With these, your chance is about {percent(chance)}.",
            f" Hangers-on add {extra}." if extra else "",
            Span(" Anyone hurt who falls may be lost for good." if hurt else "", "warn"),
        ]

    def draw(self, width: int, height: int) -> list[Line]:
        left, marks, rules = min(54, width * 12 // 25), self.look.marks, self.scene.setup.rules
        spent = crews.cost(rules, (each for each in self._members if each.id in self._picked))
        limit = crews.side_of(self._fight, self.seat).points
        tone = "good" if spent <= limit else "bad"
        total: Line = [
            "   ",
            *bar(spent / limit, left - 23, tone, marks),
            Span(f" {spent} of {limit} points", tone),
        ]
        rows = [self.row(at, self._summary(each, left - 4), left) for at, each in enumerate(self._members)]
        size = min(64, width - left - 2), height
        about = card(self.scene, self.seat, self._members[self.cursor], size, marks)
        return columns([total, *window(rows, self.cursor, height - 1, marks)], about, left)

    def _summary(self, fighter: Fighter, width: int) -> Line:
        goes, marks = fighter.id in self._picked, self.look.marks
        mark = marks["star"] if fighter.id == self._leader else "x" if goes else " "
        name = fit([Span(fighter.name, "" if goes else "dim")], (width - 12) // 2)
        start: Line = [
            Span(f"[{mark}] ", "good" if goes else "dim"),
            *name,
            " ",
            Span(kind_of(self.scene, fighter), "dim"),
        ]
        return spread(start, [HEALTH[fighter.health], f"{self.scene.setup.rules.cost(fighter):3}"], width)
