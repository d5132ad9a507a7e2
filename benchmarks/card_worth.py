"""What each Wild in the Streets card is worth in play, by regressing wins on random legal gangs.

Run it as `uv run python -m benchmarks.card_worth`.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from benchmarks.arguments import simulation
from turfwar_rules.bots.arena import play_out, win_rate
from turfwar_rules.bots.wild.policy import normal
from turfwar_rules.content.library import make_setup
from turfwar_rules.wild.cards import EventCard, Personality
from turfwar_rules.wild.game import GAME
from turfwar_rules.wild.gang import FREE_EVENT_COST, Gang, judge, muster

BUDGETS = range(80, 101)
"""Gangs of different sizes show what a point is worth, which gangs of one size could not."""
ALLY_ODDS = 0.15
TRIES = 25
SWEEPS = 2000
FEWEST_GAMES = 100


def random_gang(rng: Random) -> Gang:
    cards, budget = GAME.kit().cards, rng.choice(BUDGETS)
    free = [card for card in cards if isinstance(card, EventCard) and card.cost == FREE_EVENT_COST]
    leader = rng.choice([card for card in cards if isinstance(card, Personality)])
    bought = [card for card in cards if card not in free]
    odds = [1 if getattr(card, "faction", None) == leader.faction else ALLY_ODDS for card in bought]
    gang = Gang(name="Random", leader=leader.name, cards=(leader.name,))
    for card in rng.choices(bought, odds, k=TRIES):
        larger = replace(gang, cards=(*gang.cards, card.name))
        if not judge(muster(larger, cards), budget).problems:
            gang = larger
    events = rng.choices(free, k=rng.randint(0, len(muster(gang, cards).cards)))
    return replace(gang, events=tuple(event.name for event in events))


def least_squares(rows: Sequence[Counter[str]], results: Sequence[float]) -> dict[str, float]:
    """The weights that best give each result from its row, by Gauss-Seidel on the normal equations."""
    names = sorted({name for row in rows for name, count in row.items() if count})
    gram: dict[str, Counter[str]] = {name: Counter() for name in names}
    moment = dict.fromkeys(names, 0.0)
    for row, result in zip(rows, results, strict=True):
        for name in filter(row.get, row):
            moment[name] += row[name] * result
            gram[name].update({other: row[name] * row[other] for other in filter(row.get, row)})
    weights = dict.fromkeys(names, 0.0)
    for name in names * SWEEPS:
        explained = sum(product * weights[other] for other, product in gram[name].items())
        weights[name] += (moment[name] - explained) / gram[name][name]
    return weights


def card_worths(games: int, seed: int) -> tuple[dict[str, float], float]:
    """Each card's worth in points, and the share of wins that one point buys on the average figure card."""
    rows, results = [], []
    for number in range(games):
        rng = Random(f"gangs/{seed}/{number}")
        first, second = random_gang(rng), random_gang(rng)
        setup = make_setup(GAME, 2, gangs=(first, second))
        outcome, _ = play_out(GAME, setup, (normal, normal), rng.getrandbits(64))
        row = Counter(first.cards + first.events)
        row.subtract(second.cards + second.events)
        rows.append(row)
        results.append(win_rate([outcome], 0).share - 0.5)
    weights = least_squares(rows, results)
    figures = [card for card in GAME.kit().cards if card.name in weights and not isinstance(card, EventCard)]
    point = sum(weights[card.name] for card in figures) / sum(card.cost for card in figures)
    return {name: weight / point for name, weight in weights.items()}, point


def main() -> None:
    asked = simulation(__doc__, games=8000, fewest=FEWEST_GAMES)
    worths, point = card_worths(asked.games, asked.seed)
    print(f"{asked.games} games between random legal gangs. A point buys {point:.1%} of wins.")
    print(f"  {'':18}cost  worth")
    for card in GAME.kit().cards:
        if card.name in worths:
            print(f"  {card.name:18}{card.cost:4}{worths[card.name]:7.1f}")


if __name__ == "__main__":
    main()
