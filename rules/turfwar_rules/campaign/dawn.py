"""Dawn: blocks change hands, and cash and rep are dealt."""

from turfwar_rules.campaign import events as ev
from turfwar_rules.campaign import growth, injuries
from turfwar_rules.campaign.city import LOCALS, Turf, best_combo, live, rep_from, rep_of_block
from turfwar_rules.campaign.fights import Fight
from turfwar_rules.campaign.state import Scene, SeasonStep
from turfwar_rules.core.game import Outcome

WAGE = 2
CASH_A_GOLD = 3
LOOT = 10
"""What a raid brings home: from the holder's purse as far as that goes, and the rest from the street."""
FEUD_FOR_TRYING, FEUD_FOR_WINNING = 2, 4
"""A feud also cools by 1 each dawn."""


def income(scene: Scene, seat: int) -> int:
    """A gang's cash at dawn, if nothing changes hands."""
    return WAGE + live(scene.turf, seat).bit_count() + CASH_A_GOLD * scene.count(seat, "hand")


def burns_for(scene: Scene, seat: int) -> int:
    return 2 if scene.count(seat, "burn") else 1


def spoils(dusk: Scene, block: int) -> int:
    """The rep that a raid brings home: what the block was worth to its holder at dusk."""
    return rep_of_block(dusk.setup.city, live(dusk.turf, dusk.turf[block].holder), block)


def break_day(step: SeasonStep) -> None:
    dusk = step.state.scene
    fights = dusk.tonight.fights
    # Stakes come first, so that no raid can empty a purse that has one to pay.
    for fight in fights:
        if fight.stake:
            step.emit(ev.Paid(fight.sides[1].seat, fight.sides[0].seat, fight.stake, "stake"))
    for fight in fights:
        _settle(step, dusk, fight)
    _keep_feuds(step)
    injuries.deal(step, dusk)
    growth.deal(step)
    for seat in dusk.seats:
        _score(step, seat)
    step.emit(ev.DayBroke(tuple(map(_cooled, step.state.scene.turf))))
    if dusk.is_last_night:
        step.emit(ev.Ended(_outcome(step.state.scene)))


def _settle(step: SeasonStep, dusk: Scene, fight: Fight) -> None:
    assert fight.result
    winner, holder = fight.winner, dusk.turf[fight.block].holder
    if fight.kind == "downtown":
        seats = tuple(fight.sides[place].seat for place in fight.result.winners)
        step.emit(ev.DowntownWon(seats, fight.number, dusk.tonight.prize // max(1, len(seats))))
    elif winner is None or winner.aim == "hold":
        step.emit(ev.BlockHeld(holder, fight.number, fight.block))
    elif winner.aim == "take":
        step.emit(ev.BlockTaken(winner.seat, fight.number, fight.block, holder))
    else:
        dawns, rep = burns_for(dusk, winner.seat), spoils(dusk, fight.block)
        step.emit(ev.BlockBurnt(winner.seat, fight.number, fight.block, holder, dawns, rep))
        stolen = min(LOOT, step.state.scene.gangs[holder].cash)
        for payer, cash in ((holder, stolen), (LOCALS, LOOT - stolen)):
            if cash:
                step.emit(ev.Paid(winner.seat, payer, cash, "loot"))


def _keep_feuds(step: SeasonStep) -> None:
    scene = step.state.scene
    for seat, gang in enumerate(scene.gangs):
        feuds = [max(0, feud - 1) for feud in gang.feuds]
        for fight in scene.tonight.fights:
            *comers, holder = fight.sides
            if holder.seat == seat and fight.kind in ("take", "raid"):
                for side in comers:
                    feuds[side.seat] += FEUD_FOR_WINNING if side == fight.winner else FEUD_FOR_TRYING
        if tuple(feuds) != gang.feuds:
            step.emit(ev.FeudsChanged(seat, tuple(feuds)))


def _score(step: SeasonStep, seat: int) -> None:
    scene = step.state.scene
    city, blocks = scene.setup.city, live(scene.turf, seat)
    combo = best_combo(city, blocks)
    of_combo = (combo.blocks, combo.exxta, combo.rep) if combo else ((), None, 0)
    step.emit(ev.Scored(seat, rep_from(city, blocks), blocks.bit_count(), *of_combo))
    step.emit(ev.Paid(seat, LOCALS, income(scene, seat), "turf"))


def _cooled(turf: Turf) -> Turf:
    return Turf(turf.holder, max(0, turf.burnt - 1), safe=turf.burnt == 1)


def _outcome(scene: Scene) -> Outcome:
    scores = tuple(gang.rep for gang in scene.gangs)
    winners = tuple(seat for seat in scene.seats if scores[seat] == max(scores))
    result = scene.tonight.fights[0].result
    assert result
    if len(winners) == 1:
        return Outcome(winners, scores, scene.setup.nights, "Most rep")
    if downtown := tuple(seat for seat in winners if seat in result.winners):
        return Outcome(downtown, scores, scene.setup.nights, "Level on rep, and holding Downtown")
    return Outcome(winners, scores, scene.setup.nights, "Level on rep")
