"""Nightfall, and what a gang may do with its cash and its advances before it gives its order."""

from msgspec.structs import replace

from turfwar_rules.campaign import commands as do
from turfwar_rules.campaign import events as ev
from turfwar_rules.campaign.city import live, rep_from
from turfwar_rules.campaign.crews import MOST_FIGHTERS
from turfwar_rules.campaign.gangs import PROMOTION, Fighter
from turfwar_rules.campaign.names import Register
from turfwar_rules.campaign.state import Scene, SeasonStep
from turfwar_rules.core.errors import Refusal

POINTS_A_NIGHT = 5
RECRUITS = 2
MOST_RECRUITS = 4
PRIZE_A_NIGHT = 2
"""Downtown is worth at least this much for each night of the season."""
DOCTOR = {"hurt": 6, "out": 10}

Purchase = do.Recruit | do.Dismiss | do.Treat | do.Buy | do.Advance

_OFFER_IDS = 1000
"""A recruit's id is made from its night and seat, and lies above every founder's."""


def fall(step: SeasonStep) -> None:
    scene = step.state.scene
    night = len(scene.nights) + 1
    points = scene.setup.points + POINTS_A_NIGHT * (night - 1)
    step.emit(ev.NightFell(night, points, _prize(scene) if night == scene.setup.nights else 0))
    for seat in scene.seats:
        _offer(step, seat)


def finishes(scene: Scene) -> list[int]:
    """On the last night, each gang's final rep if it does not win Downtown."""
    city = scene.setup.city
    return [gang.rep + rep_from(city, live(scene.turf, seat)) for seat, gang in enumerate(scene.gangs)]


def _prize(scene: Scene) -> int:
    """Enough for whoever would finish second to pass the leader."""
    *_, second, first = sorted(finishes(scene))
    return max(PRIZE_A_NIGHT * scene.setup.nights, first - second + 1)


def _offer(step: SeasonStep, seat: int) -> None:
    scene, dice = step.state.scene, step.dice
    rules, night, register = scene.setup.rules, scene.tonight.number, Register(scene.gangs, dice)
    gang = replace(scene.gangs[seat], recruits=())
    for number in range(min(MOST_RECRUITS, RECRUITS + scene.count(seat, "draw"))):
        is_choice = number >= RECRUITS
        recruit = replace(rules.recruit(gang, dice, choice=is_choice), joined=night)
        if is_choice and (learnable := rules.learnable(recruit)):
            recruit = replace(recruit, traits=(dice.pick(learnable),))
        recruit = register.enter(recruit, _OFFER_IDS * night + MOST_RECRUITS * seat + number)
        gang = replace(gang, recruits=(*gang.recruits, recruit))
    step.emit(ev.Offered(seat, gang.recruits, rules.wares(dice)))


def recruit_price(scene: Scene, fighter: Fighter) -> int:
    return scene.setup.rules.cost(fighter)


def doctor_price(fighter: Fighter) -> int:
    """Nothing, for somebody who needs no doctor."""
    return DOCTOR.get(fighter.health, 0)


def ware_price(scene: Scene, name: str) -> int:
    return scene.setup.rules.ware_price(name)


def why_not(scene: Scene, seat: int, command: Purchase) -> Refusal | None:
    try:
        event_for(scene, seat, command)
    except Refusal as refusal:
        return refusal
    return None


def event_for(scene: Scene, seat: int, command: Purchase) -> ev.Event:
    """Or else a Refusal."""
    match command:
        case do.Recruit():
            return _recruited(scene, seat, command.fighter)
        case do.Buy():
            return _bought(scene, seat, command)
        case do.Advance():
            return _advanced(scene, seat, _member(scene, seat, command.fighter), command.choice)
        case do.Dismiss():
            fighter = _member(scene, seat, command.fighter)
            if fighter.id == scene.gangs[seat].leader:
                raise Refusal("cash", f"{fighter.name} leads the gang, and cannot be dismissed.")
            return ev.Dismissed(seat, fighter.id)
        case do.Treat():
            fighter = _member(scene, seat, command.fighter)
            if fighter.health == "fit":
                raise Refusal("injuries", f"{fighter.name} needs no doctor.")
            return ev.Treated(seat, fighter.id, _afforded(scene, seat, "The doctor", doctor_price(fighter)))


def _member(scene: Scene, seat: int, number: int | None) -> Fighter:
    for fighter in scene.gangs[seat].members:
        if fighter.id == number:
            return fighter
    raise Refusal("gangs", "There is no such fighter in your gang.")


def _afforded(scene: Scene, seat: int, what: str, price: int) -> int:
    if price > (cash := scene.gangs[seat].cash):
        raise Refusal("cash", f"{what} costs ${price}, and you have ${cash}.")
    return price


def _recruited(scene: Scene, seat: int, number: int) -> ev.Recruited:
    gang = scene.gangs[seat]
    recruit = next((each for each in gang.recruits if each.id == number), None)
    if recruit is None:
        raise Refusal("cash", "There is no such recruit on offer.")
    if len(gang.members) >= MOST_FIGHTERS:
        raise Refusal("gangs", f"A gang has at most {MOST_FIGHTERS} fighters: dismiss one first.")
    return ev.Recruited(seat, number, _afforded(scene, seat, recruit.name, recruit_price(scene, recruit)))


def _bought(scene: Scene, seat: int, command: do.Buy) -> ev.Bought:
    if command.ware not in scene.gangs[seat].wares:
        raise Refusal("cash", "That is not on offer tonight.")
    if scene.setup.rules.arms_fighters:
        fighter = _member(scene, seat, command.fighter)
        if fighter.weapon == command.ware:
            raise Refusal("cash", f"{fighter.name} already has that weapon.")
    elif command.fighter is not None:
        raise Refusal("cash", "An event card belongs to the whole gang.")
    price = _afforded(scene, seat, command.ware, ware_price(scene, command.ware))
    return ev.Bought(seat, command.ware, command.fighter, price)


def _advanced(scene: Scene, seat: int, fighter: Fighter, choice: str) -> ev.Advanced | ev.Promoted:
    if choice not in fighter.choices:
        offer = f"may take {' or '.join(fighter.choices)}" if fighter.choices else "has no advance to take"
        raise Refusal("experience", f"{fighter.name} {offer}.")
    if choice != PROMOTION:
        return ev.Advanced(seat, fighter.id, choice)
    promoted = scene.setup.rules.promoted(fighter)
    assert promoted
    return ev.Promoted(seat, fighter.id, promoted.card, scene.setup.rules.rank(promoted))
