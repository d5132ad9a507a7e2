"""Whether each mission is worth playing, by simulation with `normal` bots.

Run it as `uv run python -m benchmarks.missions wild`, or `mean`. One series of games gives every figure but
the first, for which half as many are played with one bot that sees no objectives.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from benchmarks.skirmishes import Trial, read_trials, run
from turfwar_rules import catalog
from turfwar_rules.bots import bot
from turfwar_rules.core.dice import SeededDice
from turfwar_rules.core.game import Outcome
from turfwar_rules.mean import events as mean
from turfwar_rules.street.grid import holds
from turfwar_rules.street.missions.progress import Progress
from turfwar_rules.wild import events as wild


class Played(NamedTuple):
    outcome: Outcome
    leader: int | None
    """The one seat that was ahead at half-time, if the game got so far."""
    defender: int | None
    used: frozenset[str]

    def share(self, seat: int) -> float:
        return 1 / len(self.outcome.winners) if seat in self.outcome.winners else 0


def blinkered(view: Any) -> Any:
    """The same position, as if it were a rumble."""
    setup = view.scene.setup
    mission = replace(setup.staged.mission, objectives=(), takeouts=100)
    setup = replace(setup, layout=replace(setup.staged, mission=mission))
    return replace(view, scene=replace(view.scene, setup=setup, progress=Progress()))


def terrain_used(board: Any, event: Any) -> Iterator[str]:
    if isinstance(event, wild.Boarded):
        yield "Transit"
    elif isinstance(event, mean.Opened):
        yield "Doors" if holds(board.doors, event.cell) else "Windows"
    elif isinstance(event, mean.Moved) and holds(board.roofs, event.path[-1]):
        yield "Roofs"


def play(trial: Trial, number: int, ignoring: int | None = None) -> Played:
    """The seat `ignoring` plays for take-outs alone, once it has set up where the mission says."""
    game, setup, seed = catalog.load(trial.game), trial.setup(number), trial.dice(number)
    normal, rng = bot(game.id, "normal"), Random(seed)
    step, decisions = game.start(setup, SeededDice(seed, 0)), 0
    half_time: Sequence[int] = ()
    used: set[str] = set()
    while not isinstance(pending := game.pending(step.state), Outcome):
        view, standing = game.view(step.state, pending.seat), game.standing(step.state)
        if standing.round > setup.turns // 2 and not half_time:
            half_time = standing.scores
        command = normal(blinkered(view), rng) if pending.seat == ignoring and standing.round else None
        if command is None or command not in game.legal(view):
            command = normal(view, rng)
        decisions += 1
        step = game.decide(step.state, command, SeededDice(seed, decisions))
        used.update(kind for event in step.events for kind in terrain_used(setup.board, event))
    leaders = [seat for seat, score in enumerate(half_time) if score == max(half_time)]
    return Played(pending, leaders[0] if len(leaders) == 1 else None, setup.staged.defender, frozenset(used))


def share_when_ignoring(trial: Trial, number: int) -> float:
    """Each line-up is played once, and the seats take turns to be the one that ignores the mission."""
    seat = number % trial.gangs
    return play(trial, number * trial.gangs, seat).share(seat)


def measure(trial: Trial, games: int, jobs: int) -> dict[str, Sequence[float]]:
    """For each heading, a value a game."""
    played = run(partial(play, trial), games, jobs)
    has_objectives = trial.setup(0).has_objectives
    figures: dict[str, Sequence[float]] = {
        "Ignoring": run(partial(share_when_ignoring, trial), games // 2, jobs) if has_objectives else [],
        "Half-time": [game.share(game.leader) for game in played if game.leader is not None],
        "Defender": [game.share(game.defender) for game in played if game.defender is not None],
        "Shared": [len(game.outcome.winners) > 1 for game in played],
        "Any": [bool(game.used) for game in played],
    }
    kinds = ("Transit",) if trial.game == "wild" else ("Doors", "Windows", "Roofs")
    return figures | {kind: [kind in game.used for game in played] for kind in kinds}


def main() -> None:
    trials, asked = read_trials(__doc__, games=200)
    terrain = ("Transit",) if asked.game == "wild" else ("Doors", "Windows", "Roofs", "Any")
    headings = ("Ignoring", "Half-time", "Defender", "Shared", *terrain)
    print(f"{asked.gangs} gangs on {asked.map} streets. Wins, then the games in which terrain was used.")
    print(f"{'Mission':14}" + "".join(f"{heading:>10}" for heading in headings) + "  Led at half-time")
    for trial in trials:
        figures = measure(trial, asked.games, asked.jobs)
        shares = [figures[heading] for heading in headings]
        cells = "".join(f"{sum(share) / len(share):10.0%}" if share else f"{'-':>10}" for share in shares)
        print(f"{trial.mission:14}{cells}  {len(figures['Half-time'])} of {asked.games}", flush=True)


if __name__ == "__main__":
    main()
