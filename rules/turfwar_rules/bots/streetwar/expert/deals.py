"""The best combo that a hand can expect, once cards that nobody has seen are added to it.

Every plan is tried against the same deals, and against all of them at once. A set of deals is the bits of an
int. A score for each deal is a stack of such sets, in which layer n holds the deals that score more than n:
so `|` takes the better of two scores in every deal, and counting the bits adds the scores up.
"""

from collections import defaultdict
from functools import cache, lru_cache
from random import Random
from statistics import fmean

from turfwar_rules.bots.streetwar.expert.recipes import MOST_HELPERS, MOST_ROOM, Recipe, Recipes, Share
from turfwar_rules.streetwar.cards import EFFECTS, FULL_HAND
from turfwar_rules.streetwar.state import EXXTA, Setup

DEALS = 180
LAYERS = 56
LONGEST_DEAL = 10
"""With what its draw cards bring."""
USUAL_VALUE = 2.5
"""In a deck of dearer cards than this, a layer stands for more than one point."""
SWAP_COST = 2
"""The points that a swap would have earned in some other way."""

_UP_TO = tuple((1 << DEALS * layers) - 1 for layers in range(LAYERS + 1))
_EVERY_DEAL = _UP_TO[1]
_EVERYTHING = _UP_TO[LAYERS]
_EVERY_LAYER = _EVERYTHING // _EVERY_DEAL
_COUNTS = max(MOST_ROOM, MOST_HELPERS + 1) + 1


@cache
def _orders(cards: int) -> list[list[int]]:
    """For each place in the order and each of so many cards, the deals that have that card there.

    They never change, so that a plan looks the same from one command of a turn to the next. Each shuffle is
    cut in several places, so that the cards come up about equally often.
    """
    rng, order = Random(cards), list(range(cards))
    places = [[0] * cards for _ in range(min(LONGEST_DEAL, cards))]
    for deal in range(DEALS if cards else 0):
        if not (cut := deal % max(1, cards // FULL_HAND) * FULL_HAND):
            rng.shuffle(order)
        for place, card in zip(places, order[cut:] + order[:cut], strict=False):
            place[card] |= 1 << deal
    return places


class Unseen:
    """The cards that a player has not seen, dealt in many orders."""

    def __init__(self, setup: Setup, cards: tuple[int, ...]) -> None:
        self.setup = setup
        self.unit = max(1.0, fmean(setup.values) / USUAL_VALUE)
        by_colour: list[list[int]] = [[] for _ in setup.colours]
        for card in cards:
            by_colour[setup.colour_of[card]].append(setup.values[card])
        self.typical = [fmean(values) if values else 0 for values in by_colour]
        self.mean_value = sum(map(sum, by_colour)) / max(1, len(cards))
        effects = [setup.cards[card].effect for card in cards]
        self.shares = {effect: effects.count(effect) / max(1, len(cards)) for effect in EFFECTS}
        colours = sorted(setup.colour_of[card] for card in cards)
        self.places: list[list[int]] = []
        """For each place in the order and each colour, the deals that have that colour there."""
        for place in _orders(len(cards)):
            self.places.append([0] * len(by_colour))
            for colour, deals in zip(colours, place, strict=True):
                self.places[-1][colour] |= deals
        self.dealt = [Deals(self, count) for count in range(FULL_HAND + 1)]
        """By the number of cards dealt."""


@lru_cache(maxsize=4)
def unseen_cards(setup: Setup, cards: tuple[int, ...]) -> Unseen:
    return Unseen(setup, cards)


def _tally(at_least: list[int], deals: int) -> None:
    """Counts one more card in these deals."""
    for count in range(len(at_least) - 1, 0, -1):
        at_least[count] |= at_least[count - 1] & deals


class Deals:
    """Some unseen cards, and those that the draw cards among them bring."""

    def __init__(self, unseen: Unseen, count: int) -> None:
        self._unit, self._typical, self._effects = unseen.unit, unseen.typical, unseen.setup.effects
        none = [_EVERY_DEAL] + [0] * _COUNTS
        colours = [none.copy() for _ in self._effects]
        helpers = {effect: none.copy() for effect in ("draw", "swap", "revive")}
        for number, place in enumerate(unseen.places):
            reached = helpers["draw"][min(_COUNTS, max(0, (number - count) // 2 + 1))]
            for at_least, effect, deals in zip(colours, self._effects, place, strict=True):
                _tally(at_least, deals & reached)
                if effect in helpers:
                    _tally(helpers[effect], deals & reached)
        self._swaps, self._revives, *self._colours = (
            [deals * _EVERY_LAYER for deals in at_least]
            for at_least in (helpers["swap"], helpers["revive"], *colours)
        )
        self._known: dict[tuple[Share, bool], dict[Recipe | frozenset[Recipe], int]] = defaultdict(dict)

    def best_combo(self, recipes: Recipes, hand: tuple[Share, ...]) -> float:
        """The mean over the deals."""
        best, exxta_to_take = 0, recipes.exxta_to_take
        for of_colour, share in zip(recipes.by_colour, hand, strict=True):
            if not of_colour:
                continue
            known = self._known[share, exxta_to_take]
            if (scores := known.get(of_colour)) is None:
                scores = 0
                for recipe in of_colour:
                    if (more := known.get(recipe)) is None:
                        more = known[recipe] = self._scores(recipe, share, exxta_to_take)
                    if more:
                        scores |= more
                known[of_colour] = scores
            if scores:
                best |= scores
        return best.bit_count() * self._unit / DEALS

    def _scores(self, recipe: Recipe, share: Share, exxta_to_take: bool) -> int:
        least, most, swaps, revives, value, exxta = recipe
        colour, held, held_value, held_swaps, held_revives, held_exxta = share
        with_cards, unit = self._colours[colour], self._unit
        if least > held and not with_cards[least - held]:
            return 0
        able = self._swaps[swaps - held_swaps] if swaps > held_swaps else _EVERYTHING
        if revives > held_revives:
            able &= self._revives[revives - held_revives]
        if not able:
            return 0
        in_place = _EVERYTHING if exxta == "live" else 0
        if exxta == "burnt":
            in_place = self._revives[max(0, revives + 1 - held_revives)]
        placed = _EVERYTHING if held_exxta else in_place | self._colours[EXXTA][1]
        if exxta_to_take and self._effects[colour] != "swap":
            placed |= self._swaps[max(0, swaps + 1 - held_swaps)]
        best, cost = 0, SWAP_COST * swaps / unit
        for cards in range(max(least, min(held, most)), most + 1):
            if cards > held:
                deals, own = with_cards[cards - held], held_value + (cards - held) * self._typical[colour]
                if not deals:
                    break
            else:
                deals, own = _EVERYTHING, held_value * cards / held if held else 0
            points = (value + own) / unit
            doubled = placed if cards < most or cards + swaps >= MOST_ROOM else in_place
            best |= deals & (_layers(points - cost) | doubled & _layers(2 * points - cost))
        return best & able


def _layers(points: float) -> int:
    return _UP_TO[LAYERS if points > LAYERS else int(points + 0.5) if points > 0 else 0]
