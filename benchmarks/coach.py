"""Whether the coach's verdicts are true.

Run it as `uv run python -m benchmarks.coach wild`, `mean` or `streetwar`. The first seat is coached after
games against `normal`. With `--plant`, it idles through its first good chance to score in each game.
Every verdict is then put to a test that owes nothing to the judgement: `normal` bots play the game out from
both the choice and its alternative, many times, and the wins are counted.
"""

import argparse
import time
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any

from scripts.self_play import SETUPS
from turfwar_rules import catalog
from turfwar_rules.analysis.coach.choices import choices
from turfwar_rules.analysis.coach.study import Study, finish
from turfwar_rules.analysis.coach.tutors import AnyTutor, tutor_of
from turfwar_rules.bots import LEVELS, Bot, bot
from turfwar_rules.bots.arena import play_out
from turfwar_rules.bots.judgement import shares
from turfwar_rules.core.dice import RandomDice
from turfwar_rules.table.record import FORMAT, AnyEntry, Header, Player, Record

WORTH_HAVING = {"wild": 5, "mean": 0.9, "streetwar": 25}
"""The points at once that make a chance too good to miss."""
TRIES = 6
IN_DOUBT = 0.35
"""A lapse costs nothing in a game that is further than this from even, so none is planted there."""


def points_on_offer(tutor: AnyTutor, view: Any, rng: Random) -> float:
    """What `normal` can expect to score in the rest of this activation or turn."""
    game, gains = tutor.game, []
    for _ in range(TRIES):
        state = start = game.sample(view, rng)
        while (asked := tutor.question(state)) and tutor.actor(state) == tutor.actor(start):
            command = bot(game.id, "normal")(game.view(state, asked.seat), rng)
            state = game.decide(state, command, RandomDice(rng)).state
        gains.append(game.standing(state).scores[0] - game.standing(start).scores[0])
    return fmean(gains)


def lapsing(tutor: AnyTutor, usual: Bot, lapse: list[Any]) -> Bot:
    """Does nothing with its first good chance to score, and leaves that activation's name in `lapse`."""

    def play(view: Any, rng: Random) -> Any:
        state = tutor.game.sample(view, rng)
        actor, is_open = tutor.actor(state), not lapse and abs(tutor.chance(state, 0) - 0.5) < IN_DOUBT
        idle = [command for command in tutor.game.legal(view) if command in tutor.IDLE]
        if is_open and actor and idle and points_on_offer(tutor, view, rng) >= WORTH_HAVING[tutor.game.id]:
            lapse.append(actor)
        return idle[0] if idle and actor in lapse else usual(view, rng)

    return play


def two_seat_setup(game: str, rng: Random) -> Any:
    while True:
        setup, seats = SETUPS[game](catalog.load(game), rng)
        if seats == 2:
            return setup


def played_out(tutor: AnyTutor, view: Any, commands: tuple[Any, ...], seed: str) -> float:
    """The first seat's share of the win, after some commands and then ordinary play."""
    game, rng = tutor.game, Random(seed)
    state, normal = game.sample(view, rng), bot(game.id, "normal")
    for command in commands:
        state = game.decide(state, command, RandomDice(rng)).state
    while asked := tutor.question(state):
        state = game.decide(state, normal(game.view(state, asked.seat), rng), RandomDice(rng)).state
    return shares(game.pending(state))[0]  # type: ignore[arg-type]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=SETUPS)
    parser.add_argument("--level", choices=LEVELS, default="hard")
    parser.add_argument("--plant", action="store_true")
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--playouts", type=int, default=20, help="from each side of each verdict")
    asked = parser.parse_args()
    tutor, normal = tutor_of(asked.game), bot(asked.game, "normal")
    claimed, found, seconds, judged, caught, lapses = [], [], 0.0, 0, 0, 0
    for number in range(asked.games):
        setup, lapse, log = (
            two_seat_setup(asked.game, Random(f"coach/{number}")),
            list[Any](),
            list[AnyEntry](),
        )
        first = bot(asked.game, asked.level)
        play_out(
            tutor.game, setup, [lapsing(tutor, first, lapse) if asked.plant else first, normal], number, log
        )
        header = Header(FORMAT, asked.game, tutor.game.revision, (Player("bot", "normal"),) * 2, setup)
        study, began = Study(Record(header, tuple(log))), time.process_time()
        mistakes = finish(study.mistakes(0))
        seconds += time.process_time() - began
        judged += len(list(choices(tutor, study.frames, 0)))
        planted = [tutor.actor(study.frames[mistake.step].state) in lapse for mistake in mistakes]
        caught, lapses = caught + any(planted), lapses + len(lapse)
        for mistake, is_planted in zip(mistakes, planted, strict=True):
            view = tutor.game.view(study.frames[mistake.step].state, 0)
            gaps = [
                played_out(tutor, view, mistake.better_commands, seed)
                - played_out(tutor, view, mistake.commands, seed)
                for seed in (f"{number}/{mistake.step}/{playout}" for playout in range(asked.playouts))
            ]
            claimed.append(mistake.loss)
            found += gaps
            print(
                f"{number:3} {'planted' if is_planted else '':8}{mistake.loss:4.0%}  {mistake.played.words}"
            )
            print(f"{'':18}{mistake.better.words}. {mistake.reason}", flush=True)
    print(f"Blamed {len(claimed)} of {judged} choices, in {seconds / asked.games:.1f} s of CPU a seat.")
    if asked.plant:
        print(f"Blamed {caught} of {lapses} planted lapses.")
    if len(found) > 1:
        error = stdev(found) / sqrt(len(found))
        print(f"Mean loss claimed {fmean(claimed):.1%}; played out {fmean(found):.1%}, error {error:.1%}.")


if __name__ == "__main__":
    main()
