"""What each Wild in the Streets trait is worth, in points a figure, by simulation with `normal` bots.

A ready gang without traits plays its twin, in which every second figure has the one trait. The missions and
the sides take turns. An extra card for the twin, in place of a trait, shows what a point buys.

Run it as `uv run python -m benchmarks.wild_traits`.
"""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from benchmarks.arguments import simulation
from turfwar_rules.bots.arena import play_out, win_rate
from turfwar_rules.bots.wild.policy import normal
from turfwar_rules.content.library import make_setup
from turfwar_rules.wild.game import GAME
from turfwar_rules.wild.gang import Crew, Gang, Veteran
from turfwar_rules.wild.traits import Trait, built_in

MISSIONS = [mission.id for mission in GAME.kit().missions if mission.seats[0] == 2]


def with_trait(trait: Trait, crew: Crew) -> tuple[Crew, int]:
    """Also the number of figures that have it."""
    veterans = tuple(Veteran(figure, traits=(trait,)) for figure in range(0, crew.figures, 2))
    return replace(crew, veterans=veterans), len(veterans)


def with_card(crew: Crew) -> tuple[Crew, int]:
    """Also the points added."""
    return replace(crew, cards=(*crew.cards, crew.cards[-1])), crew.cards[-1].cost


def edge(gang: Gang, improve: Callable[[Crew], tuple[Crew, int]], games: int, seed: int) -> float:
    """The share of wins, above a half, that each unit of an improvement buys."""
    outcomes, units = [], 1
    for number in range(games):
        options = {"mission": MISSIONS[number // 2 % len(MISSIONS)], "traits": "false", "points": "200"}
        setup = make_setup(GAME, 2, gangs=(gang, gang), options=options, shift=number % 2)
        better, units = improve(setup.crews[0])
        setup = replace(setup, crews=(better, setup.crews[1]))
        outcomes.append(play_out(GAME, setup, (normal, normal), (seed << 32) + number)[0])
    return (win_rate(outcomes, 0).share - 0.5) / units


def main() -> None:
    asked, gangs = simulation(__doc__, games=70, fewest=2, per="trait and gang"), GAME.kit().gangs
    point = sum(edge(gang, with_card, 2 * asked.games, asked.seed) for gang in gangs) / len(gangs)
    print(f"A point buys {point:.1%} of wins.")
    print(f"{'':14}cost  worth" + "".join(f"{gang.name:>13}" for gang in gangs))
    for number, trait in enumerate(built_in(), asked.seed * 100):
        worths = [edge(gang, partial(with_trait, trait), asked.games, number) / point for gang in gangs]
        mean = sum(worths) / len(worths)
        print(f"{trait.name:14}{trait.cost:4}{mean:7.1f}" + "".join(f"{w:13.1f}" for w in worths), flush=True)


if __name__ == "__main__":
    main()
