"""Seasons for tests, with made-up fights that take no time."""

from random import Random

from msgspec.structs import replace

from benchmarks.made_up import made_up
from turfwar_rules.campaign import rivals
from turfwar_rules.campaign.commands import NextNight, Report
from turfwar_rules.campaign.founding import Entrant, found
from turfwar_rules.campaign.season import Season
from turfwar_rules.campaign.skirmishes import Job

ONE_HUMAN = ("human", "normal", "normal", "normal")


def setup(game="mean", kinds=ONE_HUMAN, seed=1, nights=8):
    return found(game, [Entrant(kind) for kind in kinds], seed, nights)


def season(game="mean", kinds=ONE_HUMAN, seed=1, nights=8):
    """At the first dusk, before any bot has acted."""
    return Season.open(setup(game, kinds, seed, nights), seed)


def play_until(played, night, phase):
    """Every seat is played as a bot would play it, until that night's phase begins or the season ends."""
    while (scene := played.scene).phase != "over" and (scene.tonight.number, scene.phase) != (night, phase):
        if scene.phase == "dawn":
            played.submit(0, NextNight())
        elif scene.waiting:
            seat = scene.waiting[0]
            rng = Random(f"{played.seed}/{scene.tonight.number}/{seat}")
            played.submit(seat, rivals.decide(played.view(seat), rng))
        else:
            fight = next(fight for fight in scene.tonight.fights if fight.ready)
            result = made_up(Job(scene, fight, played.seed_of(fight)))
            played.submit(None, Report(fight.night, fight.number, result))
    return played


def finished(game="mean", kinds=ONE_HUMAN, seed=1, nights=8):
    return play_until(season(game, kinds, seed, nights), nights, "over")


def alter(played, **changes):
    """Changes the scene behind the log's back, to stage a case."""
    played.state = replace(played.state, scene=replace(played.scene, **changes))
