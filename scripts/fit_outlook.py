"""Fits what a city, a kept hand and a draw are worth, and writes the weights of Streetwar's `expert`.

Each round plays games with the weights so far, and fits again to all that it has seen. Each of the three is
measured by what it does for the best plan that the search then finds:
- A city: the next player plans with one hand in several cities that the last turn could have left.
- A hand: every turn starts from five new cards, and each part of them stands for a hand that was kept.
- A draw: the best plan once the cards are seen is set against the best plan without them.
"""

import argparse
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import combinations
from random import Random
from typing import NamedTuple

import numpy as np
import tomli_w
from msgspec.structs import replace

from turfwar_rules.bots.streetwar.expert import outlook
from turfwar_rules.bots.streetwar.expert.lines import Scales, Weighed
from turfwar_rules.bots.streetwar.expert.outlook import City, Draw, Hand, Outlook, Weights, weigh
from turfwar_rules.bots.streetwar.expert.recipes import Recipes, recipes
from turfwar_rules.bots.streetwar.expert.search import plans
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.dice import RandomDice
from turfwar_rules.core.game import with_item
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar.cards import FULL_HAND
from turfwar_rules.streetwar.decks import decks
from turfwar_rules.streetwar.game import GAME
from turfwar_rules.streetwar.referee import rehearse
from turfwar_rules.streetwar.state import State, View

TURNS = 10
"""Of each game: about as many as a game to 100 has."""
BEAM = 3
OTHER_CITIES = 3
PLAUSIBLE = 20
"""The other cities are picked from this many of the best plans."""
PULL = 60.0
"""Towards `START`, in samples of evidence."""
PASSES = 6
"""A plan's worth depends on the weights, so each fit is repeated until they settle."""


def _mostly_zero(kind, **weights):
    return kind(**dict.fromkeys(kind._fields, 0.0) | weights)


START = Weights(
    _mostly_zero(
        City, reply=-0.5, gold_to_take=0.5, revive_to_take=1.0, best_to_take=0.25, room_by_exxta=-0.4,
        live_cards=0.1, few_live=0.5, live_value=-0.1, burnt_value=-0.05, one_free=-2.0, two_free=-1.5,
        three_free=-2.0, four_free=-1.5, five_free=-1.0, crowding=0.5, room_to_clear=-0.3, near_gridlock=-3.0,
        gridlock=8.0, big_reply=-0.05, base=3.5,
    ),
    _mostly_zero(
        Hand, value=0.25, pair_value=0.1, golds=3.75, swaps=5.25, draws=7.0, more_draws=-1.0, burns=0.5,
        revives=1.0, exxtas=1.0, more_exxtas=-2.0, swap_with_gold=0.5, draw_with_cash=0.5, combo=0.1,
        combo_with_city=0.25,
    ),
    _mostly_zero(
        Draw, cards=1.0, second_card=-0.5, before_combo=0.2, better_combo=0.8, better_again=-0.2, gold=0.4,
        gold_for_swaps=1.25, swap=4.0, swap_for_gold=-0.4, draw=1.25, known_cards=0.1, known_draws=0.2,
        full_city=-0.5,
    ),
)  # fmt: skip
"""Round figures from longer runs, so that the first round is already played well."""


class Plan(NamedTuple):
    """A plan as numbers, which can be weighed again when the weights change."""

    points: int
    city: City
    hand: Hand
    draws: tuple[Draw, ...]

    @classmethod
    def of(cls, scales: Scales, found: Weighed) -> "Plan":
        line, outlook = found.line, scales.outlook
        city, hand = outlook.city(line.state.scene, found.recipes), outlook.hand(line.hand, found.recipes)
        return cls(line.points, city, hand, line.draws)

    def worth(self, weights: Weights) -> float:
        hope = sum(weigh(draw, weights.draw) for draw in self.draws)
        return self.points + hope + weigh(self.city, weights.city) + weigh(self.hand, weights.hand)


class Samples(NamedTuple):
    cities: list[list[tuple[list[float], Plan]]]
    """For each turn, the cities that it could have left, and the reply to each."""
    hands: list[tuple[np.ndarray, Plan]]
    """The numbers of every part of a hand, and the plan for the whole."""
    draws: list[tuple[Plan, Plan]]
    """The best plan from a draw onwards, before and after its cards are seen."""


def richness(known: Outlook) -> list[float]:
    """How good the unseen cards are. It is the same for both players, so it is fitted and thrown away."""
    return [known.usual_combo, *(20 * known.unseen.shares[effect] for effect in ("hand", "swap", "draw"))]


def parts_of_hand(scales: Scales, city_then: Recipes) -> np.ndarray:
    """A row for each part. It ends with what the hand is not to be credited with, and a constant."""
    known, hand = scales.outlook, scales.root.hand
    parts = [part for size in range(FULL_HAND + 1) for part in combinations(hand, size)]
    scene = scales.root.state.scene
    setting = [*richness(known), known.city(scene, recipes(scene)).reply, scene.live.bit_count(), 10]
    return np.array([[*known.hand(part, city_then), *setting] for part in parts], dtype=float)


def end_turn(state: State, rng: Random) -> State:
    """The player keeps nothing, so that the next hand is a fair sample."""
    seat = state.scene.turn.seat
    deck = tuple(sorted(state.deck + state.hands[seat]))
    emptied = State(replace(state.scene, taken=()), with_item(state.hands, seat, ()), deck)
    return rehearse(emptied, [do.EndTurn()], RandomDice(rng)).state


def play_game(weights: Weights, seed: int, number: int, samples: Samples) -> None:
    rng = Random(f"outlook/{seed}/{number}")

    def search(view: View) -> tuple[Scales, list[Weighed]]:
        scales = Scales(view, weights, rng)
        return scales, plans(scales, BEAM)

    setup = make_setup(GAME, 2, options={"deck": list(decks())[number % len(decks())], "target": 1000})
    state = rehearse(GAME.start(setup, RandomDice(rng)).state, [do.Keep()] * 2, RandomDice(rng)).state
    scales, found = search(GAME.view(state, state.scene.turn.seat))
    left = [recipes(state.scene)] * 2
    for _ in range(TURNS):
        seat, rival = scales.stakes.seat, scales.stakes.next_player
        samples.hands.append((parts_of_hand(scales, left[seat]), Plan.of(scales, found[0])))
        others = rng.sample(found[:PLAUSIBLE], min(OTHER_CITIES, len(found)))
        endings = [(Plan.of(scales, other).city, other.line.state) for other in others]
        while found[0].line.draws:
            line, before = scales.root, Plan.of(scales, found[0])
            while not line.draws:
                line = scales.then(line, found[0].line.commands[len(line.commands)])
            state = rehearse(state, line.commands, RandomDice(rng)).state
            scales, found = search(GAME.view(state, seat))
            samples.draws.append(
                (before._replace(points=before.points - line.points), Plan.of(scales, found[0]))
            )
        state, left[seat] = rehearse(state, found[0].line.commands, RandomDice(rng)).state, found[0].recipes
        # The turn that was played comes last, so that the reply to it begins the next turn.
        endings.append((Plan.of(scales, found[0]).city, state))
        samples.cities.append([])
        for city, ending in endings:
            after = end_turn(ending, rng)
            scales, found = search(View(after.scene, rival, state.hands[rival], (FULL_HAND,) * 2))
            samples.cities[-1].append(([*city, *richness(scales.outlook)], Plan.of(scales, found[0])))
        state = after


def regress(
    rows: np.ndarray, results: np.ndarray, prior: Sequence[float], evidence: float = 1
) -> list[float]:
    """`evidence` is how much of a sample each row is. Columns beyond the prior's are fitted and dropped."""
    usual = (rows**2).sum(axis=0) / np.maximum(1, (rows != 0).sum(axis=0))
    pull, start = np.zeros((2, rows.shape[1]))
    pull[: len(prior)], start[: len(prior)] = PULL / evidence * np.maximum(1, usual[: len(prior)]), prior
    found = np.linalg.solve(rows.T @ rows + np.diag(pull + 1), rows.T @ results + pull * start)
    return found[: len(prior)].round(3).tolist()


def centred(groups: Iterator[list]) -> np.ndarray:
    """Each row less the mean of its group, which leaves only what differs within a turn."""
    return np.concatenate([np.array(group, dtype=float) - np.mean(group, axis=0) for group in groups])


def fit(samples: Samples, weights: Weights) -> Weights:
    cities = centred([city for city, _ in turn] for turn in samples.cities)
    usual_city = np.mean([turn[-1][0][: len(City._fields)] for turn in samples.cities], axis=0)
    hands = np.concatenate([parts for parts, _ in samples.hands])
    parts = len(hands) // len(samples.hands)
    draws = np.array([np.sum(before.draws, axis=0) for before, _ in samples.draws])
    without = [(before._replace(draws=()), after) for before, after in samples.draws]
    for _ in range(PASSES):
        costs = centred([-reply.worth(weights) for _, reply in turn] for turn in samples.cities)
        turns = np.repeat([plan.worth(weights) for _, plan in samples.hands], parts)
        gains = np.array([after.worth(weights) - before.worth(weights) for before, after in without])
        city = City(*regress(cities, costs, START.city, evidence=2))
        weights = Weights(
            city._replace(base=round(city.base - weigh(usual_city, city), 3)),
            Hand(*regress(hands, turns, START.hand, evidence=2 / parts)),
            Draw(*regress(draws, gains, START.draw)),
        )
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--games", type=int, default=30, help="in each round")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    weights, samples = START, Samples([], [], [])
    for done in range(1, asked.rounds + 1):
        for number in range((done - 1) * asked.games, done * asked.games):
            play_game(weights, asked.seed, number, samples)
        weights = fit(samples, weights)
        command = f"scripts.fit_outlook --rounds {done} --games {asked.games} --seed {asked.seed}"
        tables = tomli_w.dumps({name: part._asdict() for name, part in weights._asdict().items()})
        (files(outlook.__package__) / "data" / "outlook.toml").write_text(f"# Written by {command}\n{tables}")
        print(f"Fitted to {done * asked.games} games", flush=True)


if __name__ == "__main__":
    main()
