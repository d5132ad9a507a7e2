"""What a city, a kept hand and a draw are worth, in points. scripts/fit_outlook.py fits the weights."""

from collections.abc import Sequence
from functools import cache
from operator import mul
from typing import NamedTuple

from turfwar_rules.bots.streetwar.expert.deals import unseen_cards
from turfwar_rules.bots.streetwar.expert.recipes import (
    Recipes,
    Share,
    burnt_by_colour,
    from_the_hand,
    recipes,
    shares,
)
from turfwar_rules.bots.streetwar.prospects import Holding
from turfwar_rules.core.files import load_data
from turfwar_rules.streetwar.cards import FULL_HAND, Effect
from turfwar_rules.streetwar.city import CITY, beside, blocks_of
from turfwar_rules.streetwar.flow import is_gridlocked
from turfwar_rules.streetwar.state import EXXTA, Scene, View, initial

CARDS_SEEN = 6.5
"""In a usual turn, with what is drawn."""
ROOMY = 10
"""More free blocks than this make no difference to a turn."""
CHAIN = 1.6
"""How many cards a draw card brings, on average."""


class City(NamedTuple):
    """As the next player finds it. What a swap could take is multiplied by the chance that they hold one."""

    reply: float
    """The best combo that they can expect."""
    gold_to_take: float
    draw_to_take: float
    revive_to_take: float
    burn_to_take: float
    exxta_to_take: float
    best_to_take: float
    gold_to_revive: float
    exxta_burnt: float
    room_by_exxta: float
    live_cards: float
    few_live: float
    live_value: float
    live_swaps: float
    live_anywhere: float
    burnt_value: float
    nothing_burnt: float
    one_free: float
    two_free: float
    three_free: float
    four_free: float
    five_free: float
    crowding: float
    room_to_clear: float
    """The burnt cards of a city that they can soon fill."""
    near_gridlock: float
    """They may fill it with live cards."""
    gridlock: float
    """They all but lose their turn."""
    big_reply: float
    base: float
    """Always 1. Its weight makes the usual city worth nothing."""


class Hand(NamedTuple):
    """What is kept for the next turn, against the unknown cards that would replace it."""

    cards: float
    couples: float
    """Any two cards. It offsets the numbers that count two cards of some kind."""
    value: float
    pairs: float
    pair_value: float
    golds: float
    more_golds: float
    swaps: float
    more_swaps: float
    draws: float
    more_draws: float
    burns: float
    revives: float
    exxtas: float
    more_exxtas: float
    swap_with_gold: float
    draw_with_cash: float
    combo: float
    combo_with_city: float


class Draw(NamedTuple):
    """Cards drawn in mid-turn, over what the known cards could do without them."""

    cards: float
    second_card: float
    before_combo: float
    better_combo: float
    better_again: float
    """The same, when an earlier draw of the plan has been counted on for it too."""
    gold: float
    gold_for_swaps: float
    swap: float
    swap_for_gold: float
    draw: float
    known_cards: float
    known_draws: float
    known_swaps: float
    unknown_cards: float
    crowding: float
    full_city: float


class Weights(NamedTuple):
    city: City
    hand: Hand
    draw: Draw


@cache
def fitted() -> Weights:
    tables = load_data(__package__, "outlook.toml", dict[str, dict[str, float]])
    return Weights(City(**tables["city"]), Hand(**tables["hand"]), Draw(**tables["draw"]))


def weigh(numbers: Sequence[float], weights: Sequence[float]) -> float:
    return float(sum(map(mul, numbers, weights)))


class Outlook:
    """Measures positions by what one seat knows."""

    def __init__(self, view: View, shown: Sequence[int]) -> None:
        """`shown` is the cards that the next player is known to hold."""
        self._setup = setup = view.scene.setup
        self.unseen = unseen = unseen_cards(setup, tuple(view.unseen))
        self._golds, self._swaps, self._draws = (unseen.shares[effect] for effect in ("hand", "swap", "draw"))
        self._chain = 1 / max(0.4, 1 - CHAIN * self._draws)
        self._shown, self._hidden = shares(setup, shown), unseen.dealt[FULL_HAND - len(shown)]
        holds_swap = Holding.of(setup, shown).swaps > 0
        self._rival_swap = 1 if holds_swap else 1 - (1 - self._swaps) ** (CARDS_SEEN - len(shown))
        self._no_cards, self._no_city = shares(setup, ()), from_the_hand(len(setup.colours))
        self.usual_combo = unseen.dealt[FULL_HAND].best_combo(self._no_city, self._no_cards)
        self._colours_with: dict[Effect, list[int]] = {}
        for colour, effect in enumerate(setup.effects):
            self._colours_with.setdefault(effect, []).append(colour)
        self.known = cache(self._known)
        self.kept = cache(self._kept)

    def having(self, effect: Effect, by_colour: Sequence[int]) -> int:
        """The blocks of those colours that have this effect."""
        blocks = 0
        for colour in self._colours_with.get(effect, ()):
            blocks |= by_colour[colour]
        return blocks

    def city(self, scene: Scene, found: Recipes) -> City:
        if scene.turn.gridlock and is_gridlocked(scene):
            # Every card goes back to the deck.
            scene, found = initial(self._setup).scene, self._no_city
        values, on_block, live, swap = (
            self._setup.values,
            scene.blocks,
            scene.live_by_colour,
            self._rival_swap,
        )
        # A full city is cleared as the turn ends.
        room, ashes = (scene.free, scene.burnt) if scene.free else (scene.burnt, 0)
        burnt = burnt_by_colour(scene) if ashes else [0] * len(live)
        live_values = [values[on_block[block]] for block in blocks_of(scene.live)]
        free, gold = room.bit_count(), self.having("hand", live)
        reply = self._hidden.best_combo(found, self._shown) - self.usual_combo
        return City(
            reply,
            swap if gold else 0,
            swap if self.having("draw", live) else 0,
            swap if self.having("revive", live) else 0,
            swap if self.having("burn", live) else 0,
            swap if live[EXXTA] else 0,
            swap * max(live_values, default=0),
            swap if not gold and self.having("hand", burnt) else 0,
            burnt[EXXTA] != 0,
            beside(live[EXXTA]) & room != 0,
            len(live_values),
            max(0, 3 - len(live_values)),
            sum(live_values),
            self.having("swap", live).bit_count(),
            self.having("anywhere", live).bit_count(),
            sum([values[on_block[block]] for block in blocks_of(ashes)]),
            not ashes,
            free == 1,
            free == 2,
            free == 3,
            free == 4,
            free == 5,
            max(0, ROOMY - free),
            min(ROOMY, ashes.bit_count()) if free < FULL_HAND else 0,
            0 < (CITY & ~scene.live).bit_count() <= 2,
            is_gridlocked(scene),
            reply * reply / 10,
            1,
        )

    def _known(self, hand: tuple[int, ...]) -> tuple[tuple[Share, ...], Holding]:
        return shares(self._setup, hand), Holding.of(self._setup, hand)

    def _kept(self, hand: tuple[int, ...]) -> Hand:
        """With no city."""
        setup, (parts, holding) = self._setup, self.known(hand)
        effects = [setup.cards[card].effect for card in hand]
        size, unseen = len(hand), self.unseen

        def extra(effect: Effect) -> float:
            count = effects.count(effect)
            return (min(1, count) if setup.limited else count) - size * unseen.shares[effect]

        return Hand(
            cards=size,
            couples=size * (size - 1) / 2,
            value=sum([setup.values[card] for card in hand]) - size * unseen.mean_value,
            pairs=holding.pairs,
            pair_value=sum([total for count, total in holding.suits.values() if count > 1]),
            golds=extra("hand"),
            more_golds=max(0, holding.golds - 1),
            swaps=extra("swap"),
            more_swaps=max(0, holding.swaps - 1),
            draws=extra("draw"),
            more_draws=max(0, holding.draws - 1),
            burns=extra("burn"),
            revives=extra("revive"),
            exxtas=extra("double"),
            more_exxtas=max(0, effects.count("double") - 1),
            swap_with_gold=holding.swaps if holding.golds else 0,
            draw_with_cash=holding.golds + holding.swaps if holding.draws else 0,
            combo=self.next_combo(self._no_city, parts, len(hand)) - self.usual_combo,
            combo_with_city=0,
        )

    def next_combo(self, found: Recipes, hand: tuple[Share, ...], size: int) -> float:
        """The best that these cards can expect once the hand has been filled."""
        return self.unseen.dealt[FULL_HAND - size].best_combo(found, hand)

    def hand(self, hand: tuple[int, ...], found: Recipes) -> Hand:
        parts, numbers = self.known(hand)[0], self.kept(hand)
        if not hand:
            return numbers
        edge = self.next_combo(found, parts, len(hand)) - self.next_combo(found, self._no_cards, 0)
        return Hand._make((*numbers[:-1], edge - numbers.combo))

    def draw(self, scene: Scene, hand: tuple[int, ...], size: int, count: int) -> Draw:
        """`hand` is the known cards, and `size` counts the unknown ones too, with the `count` just drawn."""
        parts, holding = self.known(hand)
        early, better = not scene.turn.combo_burnt, 0.0
        if early:
            found, dealt = recipes(scene), self.unseen.dealt
            better = dealt[count].best_combo(found, parts) - dealt[0].best_combo(found, parts)
        seen, free, unknown = count * self._chain, scene.free.bit_count(), size - count - len(hand)
        has_gold = holding.golds or self.having("hand", scene.live_by_colour)
        return Draw(
            cards=count,
            second_card=count > 1,
            before_combo=count if early else 0,
            better_combo=better,
            better_again=better if unknown else 0,
            gold=seen * self._golds * size,
            gold_for_swaps=0 if has_gold else seen * self._golds * holding.swaps,
            swap=seen * self._swaps,
            swap_for_gold=seen * self._swaps * size if has_gold else 0,
            draw=seen * self._draws,
            known_cards=count * len(hand),
            known_draws=count * holding.draws,
            known_swaps=count * holding.swaps,
            unknown_cards=count * unknown,
            crowding=count * max(0, 5 - free) if free else 0,
            full_city=0 if free else count,
        )
