"""The campaign's guard rails, from whole seasons by four bots.

`python -m benchmarks.campaign GAME [--seasons N] [--first STRATEGY] [--level LEVEL] [--made-up] [--keep DIR]`
"""

import argparse
import pickle
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from math import log, sqrt
from pathlib import Path
from random import Random
from statistics import mean, stdev
from time import process_time
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks.made_up import made_up
from turfwar_rules import bots
from turfwar_rules.campaign import events as ev
from turfwar_rules.campaign import odds, orders, rivals, skirmishes
from turfwar_rules.campaign.city import LOCALS, held
from turfwar_rules.campaign.commands import Command, Order
from turfwar_rules.campaign.fights import Fight, Result
from turfwar_rules.campaign.planning import MINDS, Planner, best_order
from turfwar_rules.campaign.season import Season
from turfwar_rules.campaign.setup import DIFFICULTIES
from turfwar_rules.campaign.simulation import Series, fight_out, play_on, season_of
from turfwar_rules.campaign.state import Scene, View
from turfwar_rules.streetwar.city import blocks_of

STREETS = 2
"""For each district. A new street for every block would take two fifths of the time."""
STRATEGIES = (*MINDS, "random", "take", "raid", "sit-down", "lie-low")


class Call(NamedTuple):
    """What was said of a fight beforehand, by side, and who won it."""

    fight: Fight
    estimated: tuple[float, ...]
    judged: tuple[float, ...]
    winners: tuple[int, ...]

    @property
    def tilted(self) -> list[float]:
        """The estimate, with a quarter of the judgement's log odds added."""
        both = [each * judged**0.25 for each, judged in zip(self.estimated, self.judged, strict=True)]
        return [each / sum(both) for each in both]


class Run(NamedTuple):
    scene: Scene
    calls: list[Call]
    seconds: float


def strategy(name: str) -> rivals.Strategy:
    """A rival whose orders are a level's, or random, or always the best of one kind that it can give."""

    def decide(view: View, rng: Random) -> Command:
        command, scene, seat = rivals.decide(view, rng), view.scene, view.viewer or 0
        if not isinstance(command, Order) or scene.is_last_night:
            return command
        if name in MINDS:
            return best_order(scene, seat, MINDS[name], rng)
        open_orders = orders.open_orders(scene, seat)
        if name == "random":
            return rng.choice(open_orders)
        alike = [order for order in open_orders if order.kind == name] or [orders.LIE_LOW]
        return max(alike, key=Planner(scene, seat, MINDS["normal"]).worth)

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
    leads = [scene.gangs[0].rep - mean(gang.rep for gang in scene.gangs[1:]) for scene in scenes]
    lead = f"{mean(leads):+.1f} rep on the others (standard error {stdev(leads) / sqrt(len(leads)):.1f})"
    print(f"Seat 1 wins {share(scenes, lambda scene: [0]):.0%} of {len(scenes)}, with {lead}")
    print("Homes win", *(f"{each:.0%}" for each in homes))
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


def report_calls(calls: Sequence[Call]) -> None:
    """For the skirmishes that one side won."""
    calls = [call for call in calls if len(call.winners) == 1 and call.fight.kind != "sit-down"]
    losses = {
        "even chances": [log(len(call.estimated)) for call in calls],
        "the estimate": [-log(call.estimated[call.winners[0]]) for call in calls],
        "the judgement": [-log(call.judged[call.winners[0]]) for call in calls],
        "the estimate, tilted": [-log(call.tilted[call.winners[0]]) for call in calls],
    }
    print(
        f"Log loss in {len(calls)} fights:", *(f"{name} {mean(each):.3f};" for name, each in losses.items())
    )
    for low in (0.0, 0.2, 0.4, 0.6, 0.8):
        if band := [call for call in calls if low <= call.estimated[0] < low + 0.2]:
            shown, won = mean(call.estimated[0] for call in band), mean(call.winners == (0,) for call in band)
            print(f"Shown {shown:.0%}, won {won:.0%} of {len(band)}")


def play(series: Series, number: int, first: Mapping[int, rivals.Strategy]) -> Run:
    began, dealt, calls = process_time(), season_of(series, number), []
    city = tuple(replace(block, street=block.street % STREETS) for block in dealt.scene.setup.city)

    def fight(job: skirmishes.Job) -> Result:
        table, result = skirmishes.open_table(job.scene, job.fight, job.seed), fight_out(job)
        judged = bots.bots_of(table.game.id).judgement.chances(table.game.view(table.timeline.state, None))
        calls.append(Call(job.fight, odds.chances(job.scene, job.fight), judged, result.winners))
        return result

    season = Season.open(replace(dealt.scene.setup, city=city), dealt.seed)
    return Run(play_on(season, first, fight), calls, process_time() - began)


def kept(path: Path, make: Callable[[], Run]) -> Run:
    if not path.exists():
        path.write_bytes(pickle.dumps(make()))
    run: Run = pickle.loads(path.read_bytes())
    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=("wild", "mean"))
    parser.add_argument("--seasons", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--first", choices=STRATEGIES, help="how seat 1 gives orders")
    parser.add_argument("--level", choices=DIFFICULTIES, default="normal", help="of seat 1")
    parser.add_argument("--made-up", action="store_true", help="draw each result from its estimated chance")
    parser.add_argument("--keep", type=Path, help="a folder for played seasons, from which a run can go on")
    args = parser.parse_args()
    series = Series(args.game, (args.level, "normal", "normal", "normal"), args.seed)
    numbers, first = range(args.seasons), {0: strategy(args.first)} if args.first else {}
    if args.made_up:
        report([play_on(season_of(series, n), first, made_up) for n in numbers])
        return
    runs = []
    for number in numbers:
        make = partial(play, series, number, first)
        name = f"{args.game}-{args.seed}-{args.first}-{args.level}-{number}.pickle"
        runs.append(kept(args.keep / name, make) if args.keep else make())
    report([run.scene for run in runs])
    print(f"CPU a night: {mean(run.seconds for run in runs) / series.nights:.2f} s")
    report_calls([call for run in runs for call in run.calls])


if __name__ == "__main__":
    main()
