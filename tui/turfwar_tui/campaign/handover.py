"""Hides the city while the keyboard changes hands."""

from turfwar_tui.campaign import standings
from turfwar_tui.campaign.naming import gang_name
from turfwar_tui.campaign.stage import Stage
from turfwar_tui.drawing.lines import Line, Span, fit, framed
from turfwar_tui.drawing.look import side
from turfwar_tui.player.keymap import Control


class HandoverStage(Stage):
    rule = "orders"

    def title(self) -> str:
        return "Dusk"

    def controls(self) -> list[Control]:
        return [Control("confirm", f"I am {self.scene.setup.bosses[self.seat].name}", self.page.go_back)]

    def prompt(self) -> Line:
        return "Orders are secret until every gang has given one."

    def draw(self, width: int, height: int) -> list[Line]:
        scene = self.scene
        words: list[Line] = [
            "",
            [
                f"Pass the keyboard to {scene.setup.bosses[self.seat].name} (",
                gang_name(scene, self.seat),
                ").",
            ],
            [Span("Everyone else, look away.", "dim")],
            "",
        ]
        card = [fit(line, 62, "centre") for line in words]
        box = framed(card, 64, self.look.marks["frame"], side(self.seat), tap=self.page.go_back)
        lines: list[Line] = [*box, "", *standings.outlook(scene, 36, with_combos=False)]
        return [*[""] * ((height - len(lines)) // 2), *(fit(line, width, "centre") for line in lines)]
