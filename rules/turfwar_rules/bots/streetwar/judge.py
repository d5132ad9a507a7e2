"""What a half-played turn is worth, by rule of thumb."""

from functools import partial
from statistics import median
from typing import NamedTuple

from turfwar_rules.bots.streetwar.leaning import care_in, leaning
from turfwar_rules.bots.streetwar.prospects import (
    Holding,
    Prospect,
    best_combo,
    hand_points,
    live_with,
    prospects,
)
from turfwar_rules.bots.style import PLAIN, Style
from turfwar_rules.streetwar.cards import FULL_HAND, SMALLEST_COMBO, Effect
from turfwar_rules.streetwar.commands import Command
from turfwar_rules.streetwar.odds import at_least
from turfwar_rules.streetwar.state import EXXTA, Scene, State, View

KEEPING: dict[Effect, float] = {"hand": 0.0, "swap": 0.0, "double": -2.0, "draw": -0.8}
"""Points that a card in hand is worth over the unknown card that would replace it."""
KEEPING_OTHERS = -1.2
KEEPING_PAIR = 1.0
KEEPING_FIRST_EXXTA = 2.5
CAUTION = 0.75
"""Less than 1, since what the next player cannot use may come back round."""
LAST_THREAT = 0.55
"""The share of a threat that counts in the last round, when the next player spends their hand anyway."""
AHEAD = 0.9
GREAT_TURN = 25
"""More points than most turns score."""
CARDS_A_TURN = 6
"""How many cards a player sees in a turn, on average, with what blue draws."""
SWAP_CHANCE = 0.5
"""Roughly how often the next player holds a swap, with which to take a gold card from the city."""


class Line(NamedTuple):
    """One way to play on from the present, and where it leads."""

    commands: tuple[Command, ...]
    state: State
    hand: tuple[int, ...]
    """The cards in hand that are known: those that a draw would bring are left out."""
    prospects: list[Prospect]
    gain: float
    """Points scored, with an allowance for cards drawn."""
    worth: float
    """If the turn ended here."""
    promise: float
    """If the turn went on."""


class Judge:
    """Weighs points now against the hand that is kept and the city that the next player is left."""

    def __init__(self, view: View, care: float = 1.0, thrift: float = 0.0, style: Style = PLAIN) -> None:
        """`thrift` is what each point of a card's value, over the usual, is worth while it stays in hand."""
        scene = view.scene
        setup, order = scene.setup, scene.playing
        assert view.viewer is not None
        self.seat = view.viewer
        self.rival = order[(order.index(self.seat) + 1) % len(order)]
        self._moves_last = self.seat == order[-1]
        # With more players, a gift to one of them costs less.
        self._care = care * care_in(style) / (len(order) - 1)
        self._leaning = None if style == PLAIN else partial(leaning, style, view)
        later = order[order.index(self.seat) + 1 :]
        gap = min([setup.target - scene.scores[seat] for seat in later], default=GREAT_TURN)
        self._another_turn = min(1, gap / GREAT_TURN)
        usual = median([card.value for card in setup.cards])
        self._keeping = [
            KEEPING.get(card.effect, KEEPING_OTHERS) + thrift * max(0, card.value - usual)
            for card in setup.cards
        ]
        unseen = view.unseen
        shown = [setup.colour_of[card] for seat, card in scene.taken if seat == self.rival]
        self._chances: list[list[float]] = []
        self._typical: list[float] = []
        for colour in range(len(setup.colours)):
            values = [setup.cards[card].value for card in unseen if setup.colour_of[card] == colour]
            self._typical.append(sum(values) / len(values) if values else 0)
            self._chances.append(
                [
                    at_least(need - shown.count(colour), len(values), len(unseen), CARDS_A_TURN - len(shown))
                    for need in range(SMALLEST_COMBO)
                ]
            )

    def another_turn(self, scene: Scene) -> float:
        """Roughly the chance that the game comes round to this player again."""
        return 0 if scene.last_round else self._another_turn

    def ends_game(self, scene: Scene) -> bool:
        return scene.last_round and self._moves_last

    def fear(self, scene: Scene) -> float:
        """What a point for the next player costs. Nothing, if there is no next player."""
        if self.ends_game(scene):
            return 0
        # Nothing that is left can come back round in a last turn.
        return self._care * (1 - (1 - CAUTION) * self.another_turn(scene))

    def prize(self, prospect: Prospect) -> tuple[float, float]:
        """What the next player would score from a prospect, and the chance that they can."""
        colour, need, _, _, value, doubled = prospect
        factor = 2 if doubled else 1 + self._chances[EXXTA][1]
        return (value + (need + 0.3) * self._typical[colour]) * factor, self._chances[colour][need]

    def threat(self, scene: Scene, found: list[Prospect]) -> float:
        """The points that the next player can expect from what lies in the city."""
        expected, unclaimed, counted = 0.0, 1.0, [0.0] * len(self._typical)
        for points, chance, colour in sorted(
            [(*self.prize(each), each.colour) for each in found], reverse=True
        ):
            # Prospects of one colour wait for the same cards, so only a better chance adds anything.
            if chance > counted[colour]:
                extra = (chance - counted[colour]) / (1 - counted[colour])
                expected += unclaimed * extra * points
                unclaimed *= 1 - extra
                counted[colour] = chance
        golds = live_with(scene, "hand").bit_count()
        return expected + (golds > 0) * SWAP_CHANCE * (FULL_HAND - 1) + (golds > 1) * 0.7

    def worth_of_draw(self, state: State) -> float:
        """A new card is worth more while it could still join a combo, or be gold in a large hand."""
        early = not state.scene.turn.combo_burnt
        return 0.3 * len(state.hands[self.seat]) + 0.7 * early

    def cost_of_city(self, scene: Scene, found: list[Prospect]) -> float:
        return self.threat(scene, found) * (LAST_THREAT if scene.last_round else 1)

    def worth_of_hand(self, hand: tuple[int, ...], holding: Holding) -> float:
        kept = sum([self._keeping[card] for card in hand])
        return kept + (KEEPING_PAIR * holding.pairs + KEEPING_FIRST_EXXTA * holding.exxta)

    def line(self, commands: tuple[Command, ...], state: State, hand: tuple[int, ...], gain: float) -> Line:
        scene = state.scene
        setup, found, holding = scene.setup, prospects(scene), Holding.of(scene.setup, hand)
        worth = gain + self.another_turn(scene) * self.worth_of_hand(hand, holding)
        caution = self.fear(scene)
        threat = self.cost_of_city(scene, found) if caution else 0
        golds = live_with(scene, "hand").bit_count()
        ahead = hand_points(holding, golds, setup.limited, len(state.hands[self.seat]))
        if not scene.turn.combo_burnt:
            ahead += best_combo(found, holding)[0]
        promise = (gain + worth) / 2 + AHEAD * ahead - caution * threat * 0.4 + holding.draws
        liking = self._leaning(commands, hand) if self._leaning else 0
        return Line(commands, state, hand, found, gain, worth - caution * threat + liking, promise + liking)
