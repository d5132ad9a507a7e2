"""What each Mean Streets trait and weapon is worth, by regressing wins on random legal gangs.

`normal` bots play every mission in turn. Run it as `uv run python -m benchmarks.mean_traits`.
"""

from collections import Counter
from random import Random

from msgspec.structs import replace

from benchmarks.arguments import simulation
from benchmarks.card_worth import FEWEST_GAMES, least_squares
from benchmarks.skirmishes import STREETS
from turfwar_rules.bots.arena import play_out, win_rate
from turfwar_rules.bots.mean.policy import normal
from turfwar_rules.content.library import make_setup
from turfwar_rules.content.streets import Address, street_at
from turfwar_rules.mean.cards import ranks, traits, weapons
from turfwar_rules.mean.game import GAME
from turfwar_rules.mean.gang import MAX_TRAITS, Gang, Member, judge, without_traits

KIT = GAME.kit()
LIMIT = 200
RANKS_COST = range(86, 101)
"""Gangs of different sizes show what a point is worth, which gangs of one size could not."""
YARDSTICK = "Chain"
"""Every figure has a weapon, so weapons can only be measured against one of them."""


def _member(rank: str, rng: Random) -> Member:
    offered = [card.name for card in traits(KIT.cards) if rank in card.ranks]
    weapon = rng.choice(weapons(KIT.cards)).name
    return Member(rank, rank, weapon, tuple(rng.sample(offered, rng.randint(1, MAX_TRAITS))))


def random_gang(rng: Random) -> Gang:
    while True:
        others = rng.choices(("Warchief", "Punk", "Wimp"), (2, 4, 1), k=rng.randint(3, 5))
        gang = Gang(name="Random", figures=tuple(_member(rank, rng) for rank in ("Boss", *others)))
        bare = judge(without_traits(gang), KIT.cards, LIMIT).points
        if bare in RANKS_COST and not judge(gang, KIT.cards, LIMIT).problems:
            return gang


def features(gang: Gang) -> Counter[str]:
    counts: Counter[str] = Counter()
    for member in gang.figures:
        station = "leader" if member.rank in ("Boss", "Warchief") else "follower"
        counts.update([member.rank, *(f"{trait}/{station}" for trait in member.traits)])
        if member.weapon != YARDSTICK:
            counts[member.weapon] += 1
    return counts


def weights(games: int, seed: int) -> dict[str, float]:
    """The share of wins that each feature adds."""
    streets = [street_at(Address("mean", seed * STREETS + number)) for number in range(STREETS)]
    rows, results = [], []
    for number in range(games):
        rng = Random(f"gangs/{seed}/{number}")
        first, second = random_gang(rng), replace(random_gang(rng), name="Other")
        options = {"mission": rng.choice(KIT.missions).id, "points": str(LIMIT)}
        setup = make_setup(
            GAME, 2, gangs=(first, second), street=rng.choice(streets), options=options, shift=number % 2
        )
        outcome, _ = play_out(GAME, setup, (normal, normal), rng.getrandbits(64))
        rows.append(features(first))
        rows[-1].subtract(features(second))
        results.append(win_rate([outcome], 0).share - 0.5)
    return least_squares(rows, results)


def main() -> None:
    asked = simulation(__doc__, games=6000, fewest=FEWEST_GAMES)
    found = weights(asked.games, asked.seed)
    bought = [rank for rank in ranks(KIT.cards) if rank.name in found]
    point = sum(found[rank.name] for rank in bought) / sum(rank.cost for rank in bought)
    print(f"{asked.games} games between random legal gangs. A point buys {point:.1%} of wins.")

    def worth(feature: str) -> str:
        return f"{found[feature] / point:10.1f}" if feature in found else f"{'-':>10}"

    print(f"  {'':14}cost     worth")
    for card in (*bought, *weapons(KIT.cards)):
        print(f"  {card.name:14}{card.cost:4}{worth(card.name)}")
    print(f"  {'':14}cost    leader  follower")
    for trait in traits(KIT.cards):
        print(
            f"  {trait.name:14}{trait.cost:4}{worth(f'{trait.name}/leader')}{worth(f'{trait.name}/follower')}"
        )


if __name__ == "__main__":
    main()
