"""A stand-in for a campaign's fights that takes no time, for trying out the economy and for tests."""

from random import Random

from turfwar_rules.campaign import odds
from turfwar_rules.campaign.fights import Blow, Result
from turfwar_rules.campaign.skirmishes import Job


def made_up(job: Job) -> Result:
    """The winner is drawn from the previewed chances, and loses fewer figures than the others."""
    fight, rng, cost = job.fight, Random(job.seed), job.scene.setup.rules.cost
    places = range(len(fight.sides))
    (winner,) = rng.choices(places, odds.chances(job.scene, fight))
    blows, feats = [], []
    for place, side in enumerate(fight.sides):
        enemies = [each for other in fight.sides if other is not side for each in other.crew or ()]
        for fighter in side.crew or ():
            if rng.random() < (0.2 if place == winner else 0.45) * (0.5 if cost(fighter) > 20 else 1):
                (by,) = rng.choices(enemies, [cost(each) for each in enemies])
                blows.append(Blow(fighter.id, by.id, rng.randint(1, fight.turns), 1, round(rng.random(), 2)))
            feats += [fighter.id] * rng.choice((0, 0, 0, 0, 1, 2))
    scores = tuple(9 if place == winner else rng.randrange(9) for place in places)
    return Result((winner,), scores, "Most points", tuple(blows), tuple(feats))
