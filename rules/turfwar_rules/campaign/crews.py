"""Who goes to a fight."""

from collections.abc import Iterable, Sequence

from turfwar_rules.campaign.fights import Fight, Side
from turfwar_rules.campaign.games.shared import GameRules
from turfwar_rules.campaign.gangs import Fighter, Gang
from turfwar_rules.campaign.names import Register
from turfwar_rules.campaign.state import Scene
from turfwar_rules.core.dice import SeededDice
from turfwar_rules.core.errors import Refusal

MOST_FIGHTERS = 20
"""In a gang, and so in a crew. Every generated street has room for as many."""
HANGERS_ON_SHARE = 0.8
"""They make up a crew to this share of its limit, once everyone who is fit has gone."""


def cost(rules: GameRules, fighters: Iterable[Fighter]) -> int:
    return sum(map(rules.cost, fighters))


def side_of(fight: Fight, seat: int) -> Side:
    return next(side for side in fight.sides if side.seat == seat)


def stranger_id(place: int, number: int) -> int:
    """For somebody of no gang, by their side's place in the fight and their own in its crew."""
    return -1 - place * MOST_FIGHTERS - number


def suggested(scene: Scene, fight: Fight, seat: int, *, risk_the_hurt: bool = False) -> tuple[int, ...]:
    """The crew that spends most of the limit, with the leader and, of equals, the most seasoned."""
    if fight.kind == "sit-down":
        return ()
    rules, gang, limit = scene.setup.rules, scene.gangs[seat], side_of(fight, seat).points
    able = [each for each in gang.members if each.health == "fit" or (risk_the_hurt and each.can_fight)]
    able.sort(key=lambda each: (each.id != gang.leader, -rules.cost(each), -each.experience))
    if not able:
        return ()
    # For each total, the first crew found that costs as much.
    crews: dict[int, tuple[int, ...]] = {rules.cost(able[0]): (able[0].id,)}
    for fighter in sorted(able[1:], key=lambda each: (each.health != "fit", -each.experience)):
        price = rules.cost(fighter)
        for total, crew in list(crews.items()):
            if total + price <= limit:
                crews.setdefault(total + price, (*crew, fighter.id))
    return crews[max(crews)]


def why_not(scene: Scene, fight: Fight, seat: int, ids: Sequence[int]) -> Refusal | None:
    gang = scene.gangs[seat]
    if fight.kind == "sit-down":
        return Refusal("sit-downs", "Nobody is sent to a sit-down.") if ids else None
    fighters = [fighter for fighter in gang.members if fighter.id in ids]
    if len(fighters) != len(ids):
        return Refusal("crews", "A crew is made of your own fighters, each of them once.")
    if absent := next((fighter for fighter in fighters if not fighter.can_fight), None):
        return Refusal("injuries", f"{absent.name} is out for the night.")
    if not ids and any(fighter.health == "fit" for fighter in gang.members):
        return Refusal("crews", "Somebody has to go.")
    spent, limit = cost(scene.setup.rules, fighters), side_of(fight, seat).points
    if spent > limit and len(ids) > 1:
        return Refusal("crews", f"That crew costs {spent} of {limit} points: drop {spent - limit}.")
    return None


def lined_up(scene: Scene, fight: Fight, seat: int, ids: Sequence[int]) -> tuple[Fighter, ...]:
    """A legal choice as it takes the street: whoever leads first, and with any hangers-on."""
    if fight.kind == "sit-down":
        return ()
    rules, gang = scene.setup.rules, scene.gangs[seat]
    by_id = {fighter.id: fighter for fighter in gang.members}
    crew = [by_id[number] for number in sorted(ids, key=lambda number: number != gang.leader)]
    if all(fighter.id in ids for fighter in gang.members if fighter.health == "fit"):
        crew += _hangers_on(scene, fight, seat, gang, crew)
    return tuple(rules.in_order(crew))


def _hangers_on(scene: Scene, fight: Fight, seat: int, gang: Gang, crew: Sequence[Fighter]) -> list[Fighter]:
    rules, place = scene.setup.rules, fight.place_of(seat) or 0
    kind = rules.hanger_on(gang)
    room = int(HANGERS_ON_SHARE * side_of(fight, seat).points) - cost(rules, crew)
    count = min(max(room // rules.cost(kind), 0 if crew else 1), MOST_FIGHTERS - len(crew))
    if count <= 0:
        return []
    # Only their names are left to chance, and a preview must give the same ones.
    register = Register(scene.gangs, SeededDice(fight.night, seat))
    return [register.enter(kind, stranger_id(place, number)) for number in range(count)]
