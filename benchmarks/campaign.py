"""The campaign's guard rails, from whole seasons by four `normal` bots.

`python -m benchmarks.campaign GAME [--seasons N] [--first STRATEGY] [--made-up]`
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from random import Random
from statistics import mean
from time import process_time

from benchmarks.made_up import made_up
from turfwar_rules.campaign import events as ev
from turfwar_rules.campaign import orders, previews, rivals
from turfwar_rules.campaign.city import LOCALS, held
from turfwar_rules.campaign.commands import Command, Order
from turfwar_rules.campaign.fights import Result
from turfwar_rules.campaign.simulation import Series, fight_out, play_on, season_of
from turfwar_rules.campaign.skirmishes import Job
from turfwar_rules.campaign.state import Scene, View
from turfwar_rules.streetwar.city import blocks_of

STRATEGIES = ("sensible", "random", "take", "raid", "sit-down", "lie-low")


def strategy(name: str) -> rivals.Strategy:
    """As a `normal` rival, but with orders at random, or always the best of one kind that it can give."""

    def decide(view: View, rng: Random) -> Command:
        command, scene, seat = rivals.decide(view, rng), view.scene, view.viewer or 0
        if not isinstance(command, Order) or name == "sensible" or scene.is_last_night:
            return command
        open_orders = orders.open_orders(scene, seat)
        if name == "random":
            return rng.choice(open_orders)
        alike = [order for order in open_orders if order.kind == name] or [orders.LIE_LOW]
        return max(alike, key=lambda order: rivals.worth(scene, seat, order, rivals.MINDS["normal"]))

    return decide


def share(scenes: Sequence[Scene], seats_of: Callable[[Scene], Sequence[int]]) -> float:
    """How often one of some seats, drawn by lot, wins."""
    wins = []
    for scene in scenes:
        assert scene.outcome
        seats, winners = seats_of(scene), scene.outcome.winners
        wins.append(sum(seat in winners for seat in seats) / len(seats) / len(winners))
    return mean(wins)


def leaders_after_four(scene: Scene) -> list[int]:
    rep = scene.nights[3].rep
    return [seat for seat in scene.seats if rep[seat] == max(rep)]


def at_home(number: int, scene: Scene) -> list[int]:
    """The seat with one of the homes, counted in reading order."""
    homes = [place for place, block in enumerate(scene.setup.city) if block.kind == "home"]
    return [scene.setup.turf[homes[number]].holder]


def spread(items: Iterable[object]) -> str:
    counts = Counter(items)
    return ", ".join(f"{item} {count / counts.total():.0%}" for item, count in counts.most_common())


def report(scenes: Sequence[Scene]) -> None:
    nights = [night for scene in scenes for night in scene.nights]
    news = [event for night in nights for event in night.news]
    homes = [share(scenes, partial(at_home, number)) for number in range(4)]
    print(f"Seat 1 wins {share(scenes, lambda scene: [0]):.0%}; homes", *(f"{each:.0%}" for each in homes))
    print(f"The leader after night four wins {share(scenes, leaders_after_four):.0%}")
    print("Orders:", spread(order.kind for night in nights if not night.prize for order in night.orders))
    combos = [
        scene.setup.city[event.combo[0]].colour
        for scene in scenes
        for night in scene.nights
        for event in night.news
        if isinstance(event, ev.Scored) and event.combo
    ]
    print(f"Combos, on {len(combos) / len(nights) / 4:.0%} of dawns:", spread(combos))
    print("Injuries:", spread(event.injury for event in news if isinstance(event, ev.Injured)))
    fights = [fight for night in nights for fight in night.fights]
    counts = Counter(type(event).__name__ for event in news)
    counts["Fights"] = len(fights)
    counts["With locals"] = sum(fight.sides[-1].seat == LOCALS for fight in fights)
    counts["Gone"] = sum(isinstance(event, ev.Injured) and event.injury == "gone" for event in news)
    shown = ("Fights", "With locals", "Injured", "Gone", "Advanced", "Promoted", "Nicknamed", "Recruited")
    print("A season:", ", ".join(f"{name} {counts[name] / len(scenes):.1f}" for name in (*shown, "Treated")))
    ends = [sorted(scene.gangs, key=lambda gang: -gang.rep) for scene in scenes]
    print("Final rep:", *(round(mean(end[place].rep for end in ends)) for place in range(4)), end="; ")
    print("cash", round(mean(gang.cash for end in ends for gang in end)), end="; ")
    print(
        "fewest blocks", min(len(blocks_of(held(scene.turf, seat))) for scene in scenes for seat in range(4))
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=("wild", "mean"))
    parser.add_argument("--seasons", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--first", choices=STRATEGIES, default="sensible", help="how seat 1 gives orders")
    parser.add_argument("--made-up", action="store_true", help="draw each result from its previewed chance")
    args = parser.parse_args()
    calls: list[tuple[float, bool]] = []

    def fight(job: Job) -> Result:
        result = made_up(job) if args.made_up else fight_out(job)
        calls.append((previews.chances(job.scene, job.fight)[0], result.winners == (0,)))
        return result

    series, began = Series(args.game, ("normal",) * 4, args.seed), process_time()
    scenes = [play_on(season_of(series, n), {0: strategy(args.first)}, fight) for n in range(args.seasons)]
    report(scenes)
    print(f"CPU a night: {(process_time() - began) / args.seasons / series.nights:.2f} s")
    for low, high in ((0.0, 0.35), (0.35, 0.5), (0.5, 0.65), (0.65, 1.0)):
        if band := [call for call in calls if low <= call[0] < high]:
            shown, won = (mean(column) for column in zip(*band, strict=True))
            print(f"Shown {shown:.0%}, won {won:.0%} of {len(band)}")


if __name__ == "__main__":
    main()
