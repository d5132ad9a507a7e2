"""A turn played on through the real rules, and what it is worth so far."""

from random import Random
from typing import NamedTuple

from turfwar_rules.bots.streetwar.expert.outlook import Draw, Outlook, Weights, weigh
from turfwar_rules.bots.streetwar.expert.recipes import Recipes, recipes
from turfwar_rules.bots.streetwar.expert.stakes import Stakes
from turfwar_rules.bots.streetwar.leaning import care_in, leaning
from turfwar_rules.bots.streetwar.prospects import hand_points
from turfwar_rules.bots.style import PLAIN, Style
from turfwar_rules.core.dice import RandomDice
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.city import CITY
from turfwar_rules.streetwar.referee import TurnChoices, rehearse
from turfwar_rules.streetwar.secrecy import sample
from turfwar_rules.streetwar.state import Scene, State, View

AHEAD = 0.9
"""The share that counts of the points that a hand seems to have left in it."""
DRAW_AHEAD = 5.0
"""Roughly what a draw card will bring when it is played."""
SWAP_AHEAD = 1.0
"""What a swap gains by having a draw card to take as well as gold."""
GRIDLOCK_AHEAD = 15.0
"""Roughly what it is worth to leave the next player a city that is full of live cards."""
UNSETTLED = 0.3
"""The share of the city's worth that counts while a combo is still to come, and will change it."""
SETTLED = 0.7
SLACK = 1.5
"""How much one play can usually improve the city."""


class Line(NamedTuple):
    """One way to play on from the present, and where it leads."""

    commands: tuple[do.Command, ...]
    state: State
    hand: tuple[int, ...]
    """The known cards, in order: those that a draw would bring are left out."""
    points: int = 0
    hope: float = 0.0
    """What the cards drawn are expected to add."""
    draws: tuple[Draw, ...] = ()

    @property
    def position(self) -> object:
        scene = self.state.scene
        return scene.blocks, scene.burnt, self.hand, scene.turn.combo_burnt

    @property
    def may_end(self) -> bool:
        scene = self.state.scene
        return not scene.turn.targets and not (
            scene.turn.obliged and do.EndTurn() not in TurnChoices(scene, self.hand)
        )


class Weighed(NamedTuple):
    """A line, with what its city, its hand and the player's style add to it."""

    line: Line
    recipes: Recipes
    city: float
    hand: float
    liking: float
    worth: float
    """If the turn ended here."""


class Rough(NamedTuple):
    """A line whose city has yet to be weighed, which is the slow part."""

    at_best: float
    promise: float
    """Without the city."""
    share: float
    """How much of the city's worth counts."""
    idea: object
    """All but where the cards lie."""
    line: Line


class Scales:
    """Plays lines on from one view, and weighs them."""

    def __init__(self, view: View, weights: Weights, rng: Random, style: Style = PLAIN) -> None:
        self.stakes = Stakes(view)
        shown = [card for seat, card in view.scene.taken if seat == self.stakes.next_player]
        self.outlook = Outlook(view, shown)
        self.root = Line((), sample(view, rng), tuple(sorted(view.hand)))
        self._view, self._weights, self._style, self._dice = view, weights, style, RandomDice(rng)
        self._care, self._plain = care_in(style), style == PLAIN

    def then(self, line: Line, command: do.Command) -> Line:
        step = rehearse(line.state, (command,), self._dice)
        commands, _, hand, points, hope, draws = line
        if type(command) is do.Place:
            hand = tuple([card for card in hand if card != command.card])
        for event in step.events:
            if type(event) is ev.HandScored or type(event) is ev.ComboBurnt:
                points += event.points
            elif type(event) is ev.Swapped:
                hand = tuple(sorted((*hand, event.taken)))
            elif type(event) is ev.Drew:
                draw = self.outlook.draw(
                    step.state.scene, hand, len(step.state.hands[event.seat]), event.count
                )
                hope, draws = hope + max(0.0, weigh(draw, self._weights.draw)), (*draws, draw)
        return Line((*commands, command), step.state, hand, points, hope, draws)

    def _liking(self, line: Line) -> float:
        return 0.0 if self._plain else leaning(self._style, self._view, line.commands, line.hand)

    def weigh(self, line: Line) -> Weighed:
        scene, outlook, weights = line.state.scene, self.outlook, self._weights
        found = recipes(scene)
        city = self._care * weigh(outlook.city(scene, found), weights.city)
        hand = weigh(outlook.hand(line.hand, found), weights.hand)
        liking = self._liking(line)
        worth = line.points + line.hope + liking + self.stakes.worth(scene, city, hand)
        return Weighed(line, found, city, hand, liking, worth)

    def size_up(self, line: Line, parent: Weighed) -> Rough:
        """A first look, which takes the city to be worth what it was before the last play."""
        outlook, scene = self.outlook, line.state.scene
        shares, holding = outlook.known(line.hand)
        golds = outlook.having("hand", scene.live_by_colour).bit_count()
        size = len(line.state.hands[scene.turn.seat])
        others = hand_points(holding, golds, scene.setup.limited, size) + DRAW_AHEAD * holding.draws
        if holding.swaps and (holding.draws or outlook.having("draw", scene.live_by_colour)):
            others += holding.swaps * (SWAP_AHEAD if golds or holding.golds else DRAW_AHEAD)
        combo = 0.0
        if not scene.turn.combo_burnt:
            combo = outlook.unseen.dealt[0].best_combo(recipes(scene, shares), shares)
        share = UNSETTLED if combo else SETTLED
        later = self.stakes.worth(scene, parent.city, 0)
        liking = self._liking(line)
        promise = line.points + line.hope + liking + AHEAD * (combo + others)
        if not scene.turn.gridlock and _could_fill(scene, line.hand):
            promise += max(0, GRIDLOCK_AHEAD - combo)
        idea = line.hand, line.points, len(line.draws), combo, scene.turn.combo_burnt
        return Rough(promise + share * (later + SLACK), promise, share, idea, line)

    def promise(self, rough: Rough, weighed: Weighed) -> float:
        """What a line may be worth if the turn goes on."""
        return rough.promise + rough.share * self.stakes.worth(rough.line.state.scene, weighed.city, 0)


def _could_fill(scene: Scene, hand: tuple[int, ...]) -> bool:
    """Whether these cards are enough to put a live card on every block."""
    lacking = (CITY & ~scene.live).bit_count()
    if lacking > 2 * len(hand):
        return False
    effects = [scene.setup.cards[card].effect for card in hand]
    revivals = min(effects.count("revive"), scene.burnt.bit_count())
    return lacking <= len(hand) - effects.count("burn") + revivals
