"""What each Mean Streets trait and weapon is worth, by regressing wins on random legal gangs.

`normal` bots play every mission in turn. All of a gang's leaders carry the same weapon and traits, and so do
all its followers, which shows one copy's worth in a fifth of the games that mixed gangs would take.
Run it as `uv run python -m benchmarks.mean_traits`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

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
STATIONS = {"Boss": "leader", "Warchief": "leader", "Punk": "follower", "Wimp": "follower"}


class Played(NamedTuple):
    mission: str
    gangs: tuple[Gang, Gang]
    won: float
    """By the first."""


def _outfit(rank: str, rng: Random) -> tuple[str, tuple[str, ...]]:
    """Gangs differ in how many traits they have, or only the gaps between traits could be measured."""
    offered = [card.name for card in traits(KIT.cards) if rank in card.ranks]
    count = rng.choice((0, *[MAX_TRAITS] * 3))
    return rng.choice(weapons(KIT.cards)).name, tuple(rng.sample(offered, count))


def random_gang(name: str, rng: Random) -> Gang:
    while True:
        outfits = {"leader": _outfit("Boss", rng), "follower": _outfit("Punk", rng)}
        others = rng.choices(("Warchief", "Punk", "Wimp"), (2, 4, 1), k=rng.randint(3, 5))
        figures = tuple(Member(rank, rank, *outfits[STATIONS[rank]]) for rank in ("Boss", *others))
        gang = Gang(name=name, figures=figures)
        bare = judge(without_traits(gang), KIT.cards, LIMIT).points
        if bare in RANKS_COST and not judge(gang, KIT.cards, LIMIT).problems:
            return gang


def play(number: int, seed: int) -> Played:
    rng, mission = Random(f"gangs/{seed}/{number}"), KIT.missions[number % len(KIT.missions)].id
    gangs = random_gang("One", rng), random_gang("Other", rng)
    street = street_at(Address("mean", seed * STREETS + rng.randrange(STREETS)))
    setup = make_setup(GAME, 2, gangs=gangs, street=street, options={"mission": mission, "points": LIMIT})
    outcome, _ = play_out(GAME, setup, (normal, normal), rng.getrandbits(64))
    return Played(mission, gangs, win_rate([outcome], 0).share)


def _features(gang: Gang, by_station: bool) -> Iterator[str]:
    for member in gang.figures:
        yield member.rank
        if member.weapon != YARDSTICK:
            yield member.weapon
        for trait in member.traits:
            yield f"{trait}/{STATIONS[member.rank]}" if by_station else trait


def weights(games: Iterable[Played], *, by_station: bool) -> dict[str, float]:
    """The share of wins that each copy of a card adds."""
    rows, results = [], []
    for game in games:
        rows.append(Counter(_features(game.gangs[0], by_station)))
        rows[-1].subtract(_features(game.gangs[1], by_station))
        results.append(game.won - 0.5)
    return least_squares(rows, results)


def report(games: Sequence[Played]) -> Iterator[str]:
    found = weights(games, by_station=True)
    bought = [rank for rank in ranks(KIT.cards) if rank.name in found]
    point = sum(found[rank.name] for rank in bought) / sum(rank.cost for rank in bought)
    missions = {
        mission.id: weights([game for game in games if game.mission == mission.id], by_station=False)
        for mission in KIT.missions
    }

    def worth(feature: str, among: dict[str, float]) -> str:
        return f"{among[feature] / point:9.1f}" if feature in among else f"{'-':>9}"

    yield f"{len(games)} games between random legal gangs. A point buys {point:.1%} of wins."
    yield f"{'':12}cost    worth"
    for card in (*bought, *weapons(KIT.cards)):
        yield f"{card.name:12}{card.cost:4}{worth(card.name, found)}"
    yield f"{'':12}cost" + "".join(f"{heading:>9}" for heading in ("leader", "follower", *missions))
    for trait in traits(KIT.cards):
        stations = [worth(f"{trait.name}/{station}", found) for station in ("leader", "follower")]
        cells = [*stations, *(worth(trait.name, among) for among in missions.values())]
        yield f"{trait.name:12}{trait.cost:4}{''.join(cells)}"


def main() -> None:
    asked = simulation(__doc__, games=3600, fewest=FEWEST_GAMES)
    print(*report([play(number, asked.seed) for number in range(asked.games)]), sep="\n")


if __name__ == "__main__":
    main()
