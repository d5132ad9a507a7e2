"""Golden playthroughs: a seeded game told in short lines, and compared with a file that a person can read.

After a change that is meant to alter one, run the test with UPDATE_GOLDEN=1 and read the diff.
"""

import os
from pathlib import Path

from turfwar_rules.bots import bot
from turfwar_rules.bots.arena import play_out


def playthrough(game, setup, seats, seed, tell):
    """`tell(event, state)` is given the state before the event, and returns its line, or None to skip it."""
    log, lines, state = [], [], game.initial(setup)
    play_out(game, setup, [bot(game.id, "normal")] * seats, seed, log)
    for event in (event for entry in log for event in entry.events):
        lines.append(tell(event, state))
        state = game.evolve(state, event)
    return "".join(f"{line}\n" for line in lines if line is not None)


def check_golden(game, setup, seats, seed, tell):
    path = Path(__file__).with_name("playthroughs") / f"{game.id}.txt"
    told = playthrough(game, setup, seats, seed, tell)
    if os.environ.get("UPDATE_GOLDEN"):
        path.write_text(told, encoding="utf-8")
    assert told.splitlines() == path.read_text(encoding="utf-8").splitlines()
