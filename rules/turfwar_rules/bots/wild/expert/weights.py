"""How much the instinct cares for each thing. scripts/fit_wild_expert.py fits these to self-play."""

from functools import cache
from typing import NamedTuple

from turfwar_rules.core.files import load_data
from turfwar_rules.street.missions.layout import Layout
from turfwar_rules.street.missions.parts import Grab, Mission
from turfwar_rules.wild.state import built_in_missions


class Weights(NamedTuple):
    """All are positive. The defaults are where a fit starts from."""

    manpower: float = 0.86
    """What a figure is worth for the turns to come, as a share of its cost."""
    finish: float = 0.4
    """The odds on which a figure's last wound, and not the others, takes its worth."""
    last_finish: float = 1.5
    """The same in the last turn."""
    denial: float = 5.5
    """Taking out a figure that has yet to act, by its chance to hit."""
    teamwork: float = 0.36
    """A point of support for a friend that has yet to act."""
    zeal: float = 0.9
    """Any attack."""
    threat_now: float = 0.56
    """An enemy that has yet to act this turn, by how much better a target it is offered."""
    threat_next: float = 0.33
    """The same for one that has acted."""
    crowding: float = 0.18
    """The share of an enemy's attack that counts even if it has as good a target already."""
    prudence: float = 0.43
    """How much warier a gang is for leading, and bolder for trailing."""
    poise: float = 2.5
    """Having an enemy within a charge, for next turn."""
    advance: float = 2.8
    """Nearing the nearest enemy."""
    company: float = 0.94
    """Nearing the rest of the gang."""
    opening_fear: float = 1.1
    """How much more an enemy's reach counts in setting up."""
    opening_company: float = 3.7
    """The same for nearing the gang."""
    cover: float = 0.55
    """Hiding."""
    ambush: float = 1.4
    """Leaving the street, to a figure that attacks better as it comes back."""
    fare: float = 1.0
    """The cost of a ride."""
    mending: float = 0.64
    """Healing a wound, beside dealing one."""
    # The rest are shares of what the mission has put at stake.
    bounty: float = 1.1
    """Taking out a marked figure or a carrier."""
    snatch: float = 0.53
    self_care: float = 0.95
    """The loss of such a figure, to itself."""
    flight: float = 0.11
    """Its being near an enemy."""
    hunt: float = 0.18
    escort: float = 0.076
    defence: float = 0.15
    """Taking out an enemy that can charge such a friend."""
    arrive: float = 0.35
    """Standing on a place, picking up loot or tagging a wall."""
    head_for: float = 0.3
    """Being a run from doing so."""
    cash_in: float = 1.3
    """Delivering loot, or getting away."""
    homeward: float = 0.68
    """Being a run from doing so."""
    guard: float = 0.13
    """Standing at the gang's own wall, or at a rival's way out."""
    rivalry: float = 0.85
    """How fast a goal loses its worth for each friend that is nearer."""
    contested: float = 0.35
    """The same for enemies that have yet to act, and can get to it."""
    latecomers: float = 0.57
    """How much a figure that can still get to a place counts beside one that is there."""
    doubt: float = 1.7
    """By how many figures the count on a place may be out."""
    robbery: float = 0.15
    """The same for loot, which they would attack its carrier for."""
    too_soon: float = 0.7
    """What loot keeps of its worth for each turn before it scores."""
    toughness: float = 0.46
    """How much the gang prefers its loot in strong hands."""


def _kinds(mission: Mission) -> set[tuple[type, bool]]:
    return {(type(part), isinstance(part, Grab) and bool(part.to)) for part in mission.objectives}


@cache
def likeness(mission: Mission) -> Mission:
    """The built-in mission whose objectives are most like those of any mission."""
    kinds = _kinds(mission)
    return min(built_in_missions(), key=lambda each: (len(kinds ^ _kinds(each)), not kinds & _kinds(each)))


def part_of(layout: Layout, seat: int) -> str:
    """The name of the part that a seat plays, under which its weights are kept."""
    like = likeness(layout.mission)
    return f"{like.id}-defender" if like.has_roles and seat == layout.defender else like.id


@cache
def fitted() -> dict[str, Weights]:
    tables = load_data("turfwar_rules.bots.wild", "instinct.toml", dict[str, dict[str, float]])
    return {part: Weights(**table) for part, table in tables.items()}
