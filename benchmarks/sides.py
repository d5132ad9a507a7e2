"""How much the starting side decides a skirmish, by simulation with `normal` bots.

Run it as `uv run python -m benchmarks.sides wild --gangs 3`, or `mean`. Missions with roles are left out,
since a side then comes with a role.
"""

from collections.abc import Sequence
from functools import partial

from benchmarks.skirmishes import Trial, read_trials, run
from turfwar_rules import catalog
from turfwar_rules.bots import bot
from turfwar_rules.bots.arena import play_out, win_rate
from turfwar_rules.core.game import Outcome


def play(trial: Trial, number: int) -> Outcome:
    bots = [bot(trial.game, "normal")] * trial.gangs
    return play_out(catalog.load(trial.game), trial.setup(number), bots, trial.dice(number))[0]


def row(title: str, outcomes: Sequence[Outcome], sides: int) -> str:
    rates = [win_rate(outcomes, side) for side in range(sides)]
    margin = max(rate.high - rate.low for rate in rates) / 2
    return f"{title:14}" + "".join(f"{rate.share:5.0%}" for rate in rates) + f"   +-{margin:.0%}"


def main() -> None:
    trials, asked = read_trials(__doc__, games=120)
    print(f"Wins of each side: {asked.gangs} gangs on {asked.map} streets (95% interval)")
    everything: list[Outcome] = []
    for trial in trials:
        if trial.setup(0).staged.defender is None:
            outcomes = run(partial(play, trial), asked.games, asked.jobs)
            everything += outcomes
            print(row(trial.mission, outcomes, asked.gangs), flush=True)
    if everything:
        print(row("All", everything, asked.gangs))


if __name__ == "__main__":
    main()
