"""Seasons for tests, with made-up fights that take no time."""

from random import Random

from msgspec.structs import replace

from turfwar_rules.campaign import previews, rivals
from turfwar_rules.campaign.commands import NextNight, Report
from turfwar_rules.campaign.fights import Blow, Result
from turfwar_rules.campaign.founding import Entrant, found
from turfwar_rules.campaign.season import Season
from turfwar_rules.campaign.skirmishes import Job

ONE_HUMAN = ("human", "normal", "normal", "normal")


def setup(game="mean", kinds=ONE_HUMAN, seed=1, nights=8):
    return found(game, [Entrant(kind) for kind in kinds], seed, nights)


def season(game="mean", kinds=ONE_HUMAN, seed=1, nights=8):
    """At the first dusk, before any bot has acted."""
    return Season.open(setup(game, kinds, seed, nights), seed)


def made_up(job):
    """A result drawn from the previewed chances, in which the losers lose more figures than the winner."""
    fight, rng = job.fight, Random(job.seed)
    places = range(len(fight.sides))
    (winner,) = rng.choices(places, previews.chances(job.scene, fight))
    blows, feats = [], []
    for place, side in enumerate(fight.sides):
        enemies = [each for other in fight.sides if other is not side for each in other.crew]
        for fighter in side.crew:
            cost = job.scene.setup.rules.cost
            if rng.random() < (0.2 if place == winner else 0.45) * (0.5 if cost(fighter) > 20 else 1):
                (by,) = rng.choices(enemies, [cost(each) for each in enemies])
                blows.append(Blow(fighter.id, by.id, rng.randint(1, fight.turns), 1, round(rng.random(), 2)))
            feats += [fighter.id] * rng.choice((0, 0, 0, 0, 1, 2))
    scores = tuple(9 if place == winner else rng.randrange(9) for place in places)
    return Result((winner,), scores, "Most points", tuple(blows), tuple(feats))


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
