"""What a night does to those who fought it: healing, injuries, grudges, and the loss of a leader."""

from collections.abc import Iterator

from turfwar_rules.campaign import events as ev
from turfwar_rules.campaign.games.shared import INJURY_DIE, InjuryTable
from turfwar_rules.campaign.gangs import Fighter, Health
from turfwar_rules.campaign.state import Night, Scene, SeasonStep

MOST_SCARS = 2

_LEAVES: dict[ev.Injury, Health] = {
    "shaken": "fit",
    "hurt": "hurt",
    "out": "out",
    "scar": "hurt",
    "gone": "gone",
}


def table_for(scene: Scene, fighter: Fighter) -> InjuryTable:
    """Only somebody who went out hurt can be lost."""
    tables = scene.setup.rules.tables
    return tables.injuries_if_hurt if fighter.health == "hurt" else tables.injuries


def read_table(table: InjuryTable, roll: int) -> ev.Injury:
    return [injury for injury, faces in table.items() for _ in range(faces)][roll - 1]


def deal(step: SeasonStep, dusk: Scene) -> None:
    night = dusk.tonight
    fought = {fighter.id for fight in night.fights for side in fight.sides for fighter in side.crew or ()}
    # One roll a night, for the first fight in which it fell.
    fallen = {fighter: (fight, by) for fighter, fight, by in reversed(list(_falls(night)))}
    for seat, gang in enumerate(dusk.gangs):
        has_clinic = dusk.count(seat, "revive") > 0
        nursed = has_clinic or night.orders[seat].kind == "lie-low"
        for fighter in gang.members:
            if fighter.id in fallen:
                fight, by = fallen[fighter.id]
                _injure(step, seat, fighter, fight, by, rolls=2 if has_clinic else 1)
            elif (health := _healed(fighter, fought=fighter.id in fought, nursed=nursed)) != fighter.health:
                step.emit(ev.Recovered(seat, fighter.id, health))
    _keep_grudges(step)
    for seat in dusk.seats:
        _succeed(step, seat)


def _falls(night: Night) -> Iterator[tuple[int, int, int | None]]:
    """Each fighter who must roll, with the fight and whoever did it."""
    for fight in night.fights:
        assert fight.result
        yield from ((blow.victim, fight.number, blow.by) for blow in fight.result.blows)
        yield from ((fighter, fight.number, None) for fighter in fight.result.caught)


def _healed(fighter: Fighter, *, fought: bool, nursed: bool) -> Health:
    if nursed:
        return "fit"
    if fighter.health == "out":
        return "hurt"
    return fighter.health if fought else "fit"


def _injure(step: SeasonStep, seat: int, fighter: Fighter, fight: int, by: int | None, rolls: int) -> None:
    scene = step.state.scene
    faces = tuple(step.dice.roll(INJURY_DIE) for _ in range(rolls))
    injury, scar = read_table(table_for(scene, fighter), min(faces)), ""
    is_the_last = len(scene.gangs[seat].members) == 1
    if (injury == "gone" and is_the_last) or (injury == "scar" and len(fighter.scars) >= MOST_SCARS):
        injury = "out"
    elif injury == "scar":
        scar = step.dice.pick([name for name in scene.setup.rules.scar_names() if name not in fighter.scars])
    step.emit(ev.Injured(seat, fighter.id, fight, by, faces, injury, _LEAVES[injury], scar))


def _keep_grudges(step: SeasonStep) -> None:
    """A fighter holds one at a time, until it is settled or the other has gone."""
    scene = step.state.scene
    blows = [
        (fight.number, blow) for fight in scene.tonight.fights if fight.result for blow in fight.result.blows
    ]
    seat_of = {fighter.id: seat for seat, gang in enumerate(scene.gangs) for fighter in gang.members}
    for seat, gang in enumerate(scene.gangs):
        for fighter in gang.members:
            if (against := fighter.grudge) is not None:
                settled = [fight for fight, blow in blows if (blow.by, blow.victim) == (fighter.id, against)]
                if not settled and against in seat_of:
                    continue
                step.emit(ev.GrudgeEnded(seat, fighter.id, next(iter(settled), None), against))
            for fight, blow in blows:
                if blow.victim == fighter.id and blow.by is not None and seat_of.get(blow.by, seat) != seat:
                    step.emit(ev.GrudgeBorn(seat, fighter.id, fight, blow.by))
                    break


def _succeed(step: SeasonStep, seat: int) -> None:
    scene = step.state.scene
    rules, gang = scene.setup.rules, scene.gangs[seat]
    if all(fighter.id != gang.leader for fighter in gang.members):
        heir = rules.as_leader(max(gang.members, key=lambda each: rules.cost(each) + each.experience))
        step.emit(ev.Succeeded(seat, heir.id, gang.leader, heir.card, heir.promotions))
