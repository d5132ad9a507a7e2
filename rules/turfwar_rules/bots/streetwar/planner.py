"""Plans the rest of a turn, by a beam search over plays."""

from random import Random
from typing import NamedTuple

from turfwar_rules.bots.streetwar.judge import Judge, Line
from turfwar_rules.bots.streetwar.plays import Plays, Trial
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar.referee import TurnChoices
from turfwar_rules.streetwar.secrecy import sample
from turfwar_rules.streetwar.state import View

MOST_PLAYS = 10
"""How far a plan looks. Only a long chain of swaps comes near it."""


class Effort(NamedTuple):
    beam: int
    """How many half-played turns are carried on at each depth."""
    width: int
    """How many blocks or targets are tried for each idea."""
    oversight: float = 0.0
    """The chance of not seeing a play at all."""


def plans(view: View, judge: Judge, effort: Effort, rng: Random) -> list[Line]:
    """The ways to finish this turn that were found, best first. One with no commands ends it at once."""
    root = judge.line((), sample(view, rng), view.hand, 0)
    found = {_position(root): root}
    beam = [root]
    for _ in range(MOST_PLAYS):
        reached = []
        for line in beam:
            for trial in Plays(line, judge, effort.width, rng):
                if _position(trial) in found or _overlooked(trial, effort, rng):
                    continue
                found[_position(trial)] = new = judge.line(
                    trial.commands, trial.state, trial.hand, trial.gain
                )
                reached.append(new)
        if not reached:
            break
        best = max(reached, key=lambda line: line.worth)
        reached.sort(key=lambda line: -line.promise)
        beam = reached[: effort.beam]
        if not any(line is best for line in beam):
            beam.append(best)
    return sorted(filter(_may_end, found.values()), key=lambda line: -line.worth)


def _position(line: Line | Trial) -> object:
    scene = line.state.scene
    return scene.live_by_colour, scene.burnt, line.gain, frozenset(line.hand)


def _overlooked(trial: Trial, effort: Effort, rng: Random) -> bool:
    """Even a careless player answers an effect, and sees a combo that is already on the table."""
    return (
        effort.oversight > 0 and isinstance(trial.commands[0], do.Place) and rng.random() < effort.oversight
    )


def _may_end(line: Line) -> bool:
    scene = line.state.scene
    return not scene.turn.targets and not (
        scene.turn.obliged and do.EndTurn() not in TurnChoices(scene, line.hand)
    )
