"""The only way from one state of a season to the next. No dice, no validation, no rule arithmetic."""

from typing import Any, assert_never

from msgspec.structs import replace

from turfwar_rules.campaign import events as ev
from turfwar_rules.campaign.city import LOCALS, Turf
from turfwar_rules.campaign.fights import Fight
from turfwar_rules.campaign.gangs import Fighter
from turfwar_rules.campaign.state import Night, Scene, State
from turfwar_rules.core.game import with_item


def evolve(state: State, event: ev.Event) -> State:
    scene, orders = state.scene, state.orders
    match event:
        case ev.NightFell():
            night = Night(event.night, event.points, event.prize, scene.turf)
            scene = replace(scene, nights=(*scene.nights, night), phase="dusk", ordered=())
        case ev.Offered():
            scene = _gang(scene, event.seat, recruits=event.recruits, wares=event.wares)
        case ev.Ordered():
            scene = replace(scene, ordered=(*scene.ordered, event.seat))
            orders = with_item(orders, event.seat, event.order)
        case ev.OrdersRevealed():
            scene = replace(_night(scene, orders=event.orders, fights=event.fights), phase="fights")
            orders = (None,) * len(orders)
        case ev.Accepted():
            scene = _fight(scene, replace(scene.tonight.fights[event.fight], awaits_reply=False))
        case ev.Sent():
            scene = _side(scene, event.fight, event.seat, crew=event.crew)
        case ev.HandedOver():
            scene = _side(scene, event.fight, event.seat, handed_over=True)
        case ev.Reported():
            scene = _fight(scene, replace(scene.tonight.fights[event.fight], result=event.result))
        case ev.FeudsChanged():
            scene = _gang(scene, event.seat, feuds=event.feuds)
        case ev.DayBroke():
            scene = _night(scene, after=scene.turf, rep=tuple(gang.rep for gang in scene.gangs))
            scene = replace(scene, turf=event.turf, phase="dawn")
        case ev.Ended():
            scene = replace(scene, outcome=event.outcome, phase="over")
        case _:
            scene = _night(_after_news(scene, event), news=(*scene.tonight.news, event))
    return State(scene, orders)


def _after_news(scene: Scene, event: ev.News) -> Scene:
    match event:
        case ev.Recruited() | ev.Dismissed() | ev.Treated() | ev.Bought() | ev.Advanced() | ev.Promoted():
            return _after_dusk(scene, event)
        case ev.Refused():
            return _fight(_earn(scene, event.seat, rep=-event.rep), event.instead)
        case ev.BlockTaken():
            turf = replace(scene.turf[event.block], holder=event.seat)
            return replace(scene, turf=with_item(scene.turf, event.block, turf))
        case ev.BlockBurnt():
            scene = replace(scene, turf=with_item(scene.turf, event.block, Turf(event.loser, event.dawns)))
            return _earn(scene, event.seat, rep=event.rep)
        case ev.BlockHeld() | ev.Missed():
            return scene
        case ev.DowntownWon():
            for seat in event.seats:
                scene = _earn(scene, seat, rep=event.rep)
            return scene
        case ev.Paid():
            return _earn(_earn(scene, event.seat, cash=event.cash), event.payer, cash=-event.cash)
        case ev.Scored():
            return _earn(scene, event.seat, rep=event.rep)
        case ev.Succeeded():
            # An advance that it had yet to take is offered afresh, for its new rank.
            scene = _fighter(scene, event.fighter, card=event.card, promotions=event.promotions, choices=())
            return _gang(scene, event.seat, leader=event.fighter)
        case _:
            return _put(scene, event.seat, _after_night(scene.find(event.fighter)[1], event))


def _after_dusk(scene: Scene, event: ev.AtDusk) -> Scene:
    gang = scene.gangs[event.seat]
    match event:
        case ev.Recruited():
            (recruit,) = (each for each in gang.recruits if each.id == event.fighter)
            others = tuple(each for each in gang.recruits if each is not recruit)
            scene = _gang(scene, event.seat, fighters=(*gang.fighters, recruit), recruits=others)
        case ev.Dismissed():
            return _fighter(scene, event.fighter, health="gone", choices=())
        case ev.Treated():
            scene = _fighter(scene, event.fighter, health="fit")
        case ev.Bought(fighter=None):
            wares = tuple(ware for ware in gang.wares if ware != event.ware)
            scene = _gang(scene, event.seat, events=(event.ware, *gang.events), wares=wares)
        case ev.Bought():
            assert event.fighter is not None
            scene = _fighter(scene, event.fighter, weapon=event.ware)
        case ev.Advanced() | ev.Promoted():
            fighter = scene.find(event.fighter)[1]
            if isinstance(event, ev.Advanced):
                fighter = replace(fighter, traits=(*fighter.traits, event.trait))
            else:
                fighter = replace(fighter, card=event.card, promotions=fighter.promotions + 1)
            return _put(scene, event.seat, replace(fighter, advances=fighter.advances + 1, choices=()))
    return _earn(scene, event.seat, cash=-event.price)


_Personal = (
    ev.Recovered | ev.Fought | ev.Injured | ev.GrudgeBorn | ev.GrudgeEnded | ev.Nicknamed | ev.AdvanceEarned
)


def _after_night(fighter: Fighter, event: _Personal) -> Fighter:
    match event:
        case ev.Recovered():
            return replace(fighter, health=event.health)
        case ev.Fought():
            return replace(
                fighter,
                fights=fighter.fights + event.fights,
                takeouts=fighter.takeouts + event.takeouts,
                falls=fighter.falls + event.falls,
                experience=fighter.experience + event.experience,
            )
        case ev.Injured(health="gone"):
            return replace(fighter, health="gone", choices=())
        case ev.Injured():
            scars = (*fighter.scars, event.scar) if event.scar else fighter.scars
            return replace(fighter, health=event.health, scars=scars)
        case ev.GrudgeBorn():
            return replace(fighter, grudge=event.against)
        case ev.GrudgeEnded():
            return replace(fighter, grudge=None)
        case ev.Nicknamed():
            return replace(fighter, nickname=event.nickname)
        case ev.AdvanceEarned():
            return replace(fighter, choices=event.choices)
        case _:
            assert_never(event)


def _night(scene: Scene, **changes: Any) -> Scene:
    return replace(scene, nights=(*scene.nights[:-1], replace(scene.tonight, **changes)))


def _fight(scene: Scene, fight: Fight) -> Scene:
    return _night(scene, fights=with_item(scene.tonight.fights, fight.number, fight))


def _side(scene: Scene, number: int, seat: int, **changes: Any) -> Scene:
    fight = scene.tonight.fights[number]
    sides = tuple(replace(side, **changes) if side.seat == seat else side for side in fight.sides)
    return _fight(scene, replace(fight, sides=sides))


def _gang(scene: Scene, seat: int, **changes: Any) -> Scene:
    return replace(scene, gangs=with_item(scene.gangs, seat, replace(scene.gangs[seat], **changes)))


def _earn(scene: Scene, seat: int, *, cash: int = 0, rep: int = 0) -> Scene:
    if seat == LOCALS:
        return scene
    gang = scene.gangs[seat]
    return _gang(scene, seat, cash=gang.cash + cash, rep=gang.rep + rep)


def _put(scene: Scene, seat: int, fighter: Fighter) -> Scene:
    fighters = tuple([fighter if each.id == fighter.id else each for each in scene.gangs[seat].fighters])
    return _gang(scene, seat, fighters=fighters)


def _fighter(scene: Scene, number: int, **changes: Any) -> Scene:
    seat, fighter = scene.find(number)
    return _put(scene, seat, replace(fighter, **changes))
