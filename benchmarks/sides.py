"""How much the starting side decides a skirmish, at each number of gangs, by simulation with `normal` bots.

Run it as `uv run python -m benchmarks.sides wild`, or `mean`.
"""

from functools import partial
from itertools import product
from multiprocessing import Pool
from random import Random

from benchmarks.arguments import simulation
from turfwar_rules import catalog
from turfwar_rules.bots import bot
from turfwar_rules.bots.arena import play_out, win_rate
from turfwar_rules.content.library import default_map, make_setup
from turfwar_rules.core.game import Outcome
from turfwar_rules.mean.missions import TITLES

MISSIONS = {"wild": [{}], "mean": [{"mission": mission} for mission in TITLES]}


def play(game_id: str, seats: int, options: dict[str, str], seed: int) -> Outcome:
    """Each seat keeps its side, and draws a ready gang."""
    game = catalog.load(game_id)
    ready = game.kit().gangs
    gangs = Random(seed).sample(ready * (1 + (seats > len(ready))), seats)
    setup = make_setup(game, seats, gangs=gangs, options=options)
    return play_out(game, setup, [bot(game_id, "normal")] * seats, seed)[0]


def main() -> None:
    asked = simulation(__doc__, games=600, fewest=1, per="row", choices=MISSIONS)
    kit, seeds = catalog.load(asked.game).kit(), [(asked.seed << 32) + n for n in range(asked.games)]
    print("Gangs  Map             Mission   Wins of each side")
    with Pool() as pool:
        for seats, options in product(catalog.listing(asked.game).seats, MISSIONS[asked.game]):
            outcomes = pool.map(partial(play, asked.game, seats, options), seeds)
            shares = " ".join(f"{win_rate(outcomes, seat).share:4.0%}" for seat in range(seats))
            street, mission = default_map(kit, seats).name, options.get("mission", "")
            print(f"{seats:5}  {street:15} {mission:8} {shares}", flush=True)


if __name__ == "__main__":
    main()
