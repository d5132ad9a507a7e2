"""`expert`: a wide search of the turn, whose endings are weighed by the replies and the turns that follow."""

from random import Random

from turfwar_rules.bots.streetwar import outlook
from turfwar_rules.bots.streetwar.judge import Judge, Line
from turfwar_rules.bots.streetwar.judgement import JUDGEMENT
from turfwar_rules.bots.streetwar.leaning import care_in
from turfwar_rules.bots.streetwar.levels import first_command, hard
from turfwar_rules.bots.streetwar.planner import Effort, plans
from turfwar_rules.bots.streetwar.prospects import Holding, Prospect
from turfwar_rules.bots.style import PLAIN, Style
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar.state import Scene, State, View

WIDE = Effort(beam=14, width=2, alike=1)


class Foresight(Judge):
    """Has fitted values in place of the rules of thumb."""

    def __init__(self, view: View, weights: outlook.Weights, style: Style = PLAIN) -> None:
        super().__init__(view, style=style)
        self._weights = weights
        self._cities: dict[object, float] = {}
        # A gift to the next player costs as much as they are the one to beat.
        chances = JUDGEMENT.chances(view)
        others = sum(chances) - chances[self.seat]
        self._stake = care_in(style) * (chances[self.rival] / others if others else 1)

    def worth_of_draw(self, state: State) -> float:
        early = not state.scene.turn.combo_burnt
        return super().worth_of_draw(state) + (1.2 if early else 0.4)

    def caution(self, scene: Scene) -> float:
        return 0 if self.ends_game(scene) else self._stake

    def cost_of_city(self, scene: Scene, found: list[Prospect]) -> float:
        if (key := (scene.blocks, scene.burnt)) not in self._cities:
            self._cities[key] = -outlook.weigh(outlook.city_numbers(self, scene, found), self._weights.city)
        return self._cities[key]

    def worth_of_hand(
        self, scene: Scene, hand: tuple[int, ...], holding: Holding, found: list[Prospect]
    ) -> float:
        return outlook.weigh(outlook.hand_numbers(scene, hand, holding, found), self._weights.hand)

    def wins(self, line: Line) -> bool:
        scene = line.state.scene
        rivals = [scene.scores[seat] for seat in scene.playing if seat != self.seat]
        return self.ends_game(scene) and scene.scores[self.seat] > max(rivals)


def expert(view: View, rng: Random, style: Style = PLAIN) -> do.Command:
    if view.scene.round == 0:
        return hard(view, rng, style)
    judge = Foresight(view, outlook.fitted(), style)
    lines = plans(view, judge, WIDE, rng)
    return first_command(view, [line for line in lines if judge.wins(line)] or lines)
