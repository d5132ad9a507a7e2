"""How a bot runs a gang. It is given a view, so it knows no order but its own."""

from collections.abc import Callable, Iterator
from random import Random

from turfwar_rules.campaign import commands as do
from turfwar_rules.campaign import crews, dusk, orders
from turfwar_rules.campaign.city import held, rep_of_block
from turfwar_rules.campaign.fights import Fight
from turfwar_rules.campaign.gangs import PROMOTION, Fighter
from turfwar_rules.campaign.odds import chances
from turfwar_rules.campaign.planning import CASH, choose_order, dawns_ahead
from turfwar_rules.campaign.state import Scene, View

Strategy = Callable[[View, Random], do.Command]


def decide(view: View, rng: Random) -> do.Command:
    """For a seat that the season is waiting for."""
    scene, seat = view.scene, view.viewer
    assert seat is not None
    if scene.phase == "dusk":
        affordable = (each for each in _wants(scene, seat, rng) if not dusk.why_not(scene, seat, each))
        return next(affordable, None) or choose_order(scene, seat, rng)
    if owed := scene.replies_owed(seat):
        return do.Reply(owed[0].number, _accepts(scene, seat, owed[0]))
    fight = scene.crews_owed(seat)[0]
    return do.Send(fight.number, _crew(scene, seat, fight))


def _wants(scene: Scene, seat: int, rng: Random) -> Iterator[dusk.Purchase]:
    """What it would do at dusk, the most pressing first."""
    rules, gang = scene.setup.rules, scene.gangs[seat]
    for fighter in gang.members:
        if fighter.choices:
            yield do.Advance(fighter.id, _advance(scene, seat, fighter, rng))
    fit = [fighter for fighter in gang.members if fighter.health == "fit"]
    room = scene.tonight.points - crews.cost(rules, fit)
    for fighter in sorted(gang.members, key=rules.cost, reverse=True):
        is_needed = fighter.id == gang.leader or room >= rules.cost(fighter) / 2
        if is_needed and rules.cost(fighter) > dusk.doctor_price(fighter) > 0:
            yield do.Treat(fighter.id)
    for recruit in sorted(gang.recruits, key=rules.cost, reverse=True):
        if room >= rules.cost(recruit) / 2:
            yield do.Recruit(recruit.id)
    if not rules.arms_fighters and len(gang.events) < len(gang.members) * 2 // 3:
        yield from (do.Buy(ware) for ware in gang.wares if gang.cash > 3 * rules.ware_price(ware))


def _advance(scene: Scene, seat: int, fighter: Fighter, rng: Random) -> str:
    if scene.setup.bosses[seat].kind in ("easy", "random"):
        return rng.choice(fighter.choices)
    if PROMOTION in fighter.choices:
        return PROMOTION
    return max(fighter.choices, key=scene.setup.rules.trait_cost)


def _accepts(scene: Scene, seat: int, fight: Fight) -> bool:
    """Unless its better chance on the street is worth the stake and the loss of face."""
    loss = rep_of_block(scene.setup.city, held(scene.turf, seat), fight.block)
    better = chances(scene, orders.after_refusal(scene, fight))[-1] - chances(scene, fight)[-1]
    return better * loss * dawns_ahead(scene) < orders.REFUSAL_REP + CASH * fight.stake


def _crew(scene: Scene, seat: int, fight: Fight) -> tuple[int, ...]:
    """It risks the hurt when the crew would be much the weaker without them."""
    safe, bold = (crews.suggested(scene, fight, seat, risk_the_hurt=risk) for risk in (False, True))
    if bold == safe:
        return safe
    place = fight.place_of(seat) or 0
    gained = chances(scene, fight, {seat: bold})[place] - chances(scene, fight, {seat: safe})[place]
    return bold if gained > (0 if scene.is_last_night else 0.05) else safe
