"""What `expert` makes of a position as a turn begins, and of each event that it could add to that turn.

It is the judgement, corrected for each mission by a closer survey of the street.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import exp
from operator import mul

from msgspec import Struct

from turfwar_rules.bots.judgement import shares
from turfwar_rules.bots.wild.expert.instinct import Instinct
from turfwar_rules.bots.wild.expert.profiles import USUAL_DODGE
from turfwar_rules.bots.wild.expert.survey import Survey, survey
from turfwar_rules.bots.wild.expert.weights import likeness
from turfwar_rules.core.files import load_data
from turfwar_rules.core.game import Outcome
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild.cards import EventCard
from turfwar_rules.wild.odds import hazard_chance
from turfwar_rules.wild.state import Scene


class Fitted(Struct, frozen=True):
    """For one mission. scripts/fit_wild_expert.py writes them."""

    survey: dict[str, tuple[float, float]]
    """For each number, its weight at the start of an endless game, and in the last turn."""
    events: dict[str, tuple[float, ...]]
    """For each kind of event, the weights of its `occasion`."""


@cache
def _fitted() -> dict[str, Fitted]:
    return load_data("turfwar_rules.bots.wild", "prospects.toml", dict[str, Fitted])


@lru_cache(maxsize=128)
def _weights(mission_id: str, left: int) -> list[float]:
    pairs = _fitted()[mission_id].survey
    return [early + (last - early) / left for early, last in map(pairs.__getitem__, Survey._fields)]


def _turns_left(scene: Scene) -> int:
    return scene.setup.turns - scene.turn + 1


def _survey(scene: Scene, instinct: Instinct) -> list[Survey | None]:
    return survey(scene, instinct.agenda(scene, 0), instinct.profiles)


def chance(scene: Scene, seat: int, instinct: Instinct) -> float:
    """Of winning."""
    if isinstance(scene.pending, Outcome):
        return shares(scene.pending)[seat]
    weights = _weights(likeness(scene.setup.staged.mission).id, _turns_left(scene))
    strengths = {
        each: sum(map(mul, row, weights)) for each, row in enumerate(_survey(scene, instinct)) if row
    }
    top = max(strengths.values())
    return exp(strengths[seat] - top) / sum([exp(strength - top) for strength in strengths.values()])


def kind_of(card: EventCard) -> tuple[str, float]:
    """The name under which an event's weights are kept, and how strong it is of its kind."""
    match card.effect:
        case fx.Hazard(attack=attack):
            return "hazard", hazard_chance(attack - USUAL_DODGE)
        case fx.Mood(stat=stat, amount=amount, who=who):
            return f"{who}-{stat}", (abs(amount) / 5) ** 0.5
        case fx.Edge(roll=roll):
            return f"edge-{roll}", 1.0
    return type(card.effect).__name__.lower(), 1.0


def occasion(own: Survey, rivals: Sequence[Survey], left: int) -> tuple[float, ...]:
    """What decides whether a turn is the one for an event."""
    hunting = max([rival.pressure_now for rival in rivals])
    attacks = own.strikes + own.ambushes
    return 1, 1 / left, attacks, own.exposure, own.wounds, own.pressure_now**0.5, hunting**0.5


def event_worths(scene: Scene, seat: int, instinct: Instinct) -> dict[str, float]:
    """By name, what adding each of a seat's events now does to the logarithm of its odds."""
    surveys, tables = _survey(scene, instinct), _fitted()[likeness(scene.setup.staged.mission).id].events
    own, worths = surveys[seat], {}
    assert own
    numbers = occasion(own, [each for each in surveys if each and each is not own], _turns_left(scene))
    for card in scene.stash[seat]:
        kind, strength = kind_of(card)
        worths[card.name] = sum(map(mul, tables["any"], numbers))
        worths[card.name] += strength * sum(map(mul, tables.get(kind, ()), numbers))
    return worths
