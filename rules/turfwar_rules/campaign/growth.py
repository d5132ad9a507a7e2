"""What a night teaches: experience, nicknames and advances."""

from collections.abc import Iterator
from typing import NamedTuple

from turfwar_rules.campaign import events as ev
from turfwar_rules.campaign.fights import Fight, Result, Side
from turfwar_rules.campaign.gangs import PROMOTION, Fighter
from turfwar_rules.campaign.names import names
from turfwar_rules.campaign.state import Scene, SeasonStep

FOR_TURNING_UP, FOR_A_TAKEOUT, FOR_A_FEAT = 1, 2, 1
MOST_FOR_FEATS = 2
"""In one fight."""
CHOICES = 3
ADVANCES_A_NIGHT = 2
"""For one gang, which keeps dusk short. The others wait their turn."""
RAMPAGE = ERRANDS = SURVIVOR = 3
"""The take-outs or feats in one fight, or the falls in a season, that earn a nickname."""


class _Outing(NamedTuple):
    """One fighter in one fight."""

    fighter: Fighter
    fight: Fight
    result: Result
    place: int

    @property
    def side(self) -> Side:
        return self.fight.sides[self.place]

    @property
    def victims(self) -> list[int]:
        """Its own friends, whom a stray throw can hit, do not count."""
        friends = [each.id for each in self.side.crew or ()]
        blows = self.result.blows
        return [blow.victim for blow in blows if blow.by == self.fighter.id and blow.victim not in friends]

    @property
    def fell(self) -> bool:
        return any(blow.victim == self.fighter.id for blow in self.result.blows)

    @property
    def feats(self) -> int:
        return self.result.feats.count(self.fighter.id)


def next_advance(scene: Scene, fighter: Fighter) -> int | None:
    """The experience that its next advance needs, unless it has had them all."""
    return next(iter(scene.setup.rules.tables.advances[fighter.advances :]), None)


def deal(step: SeasonStep) -> None:
    scene = step.state.scene
    for seat, gang in enumerate(scene.gangs):
        outings = [
            _Outing(fighter, fight, fight.result, place)
            for fight in scene.tonight.fights
            if fight.result and (place := fight.place_of(seat)) is not None
            for fighter in fight.sides[place].crew or ()
            if gang.fighter(fighter.id)
        ]
        for fighter in gang.fighters:
            if own := [outing for outing in outings if outing.fighter.id == fighter.id]:
                takeouts, falls = sum(len(each.victims) for each in own), sum(each.fell for each in own)
                step.emit(ev.Fought(seat, fighter.id, len(own), takeouts, falls, _experience(own)))
        _nickname(step, seat, outings)
        if not scene.is_last_night:
            _offer_advances(step, seat)


def _experience(outings: list[_Outing]) -> int:
    seen_through = [outing for outing in outings if outing.place not in outing.result.conceded]
    for_deeds = sum(
        FOR_A_TAKEOUT * len(outing.victims) + min(MOST_FOR_FEATS, FOR_A_FEAT * outing.feats)
        for outing in seen_through
    )
    return FOR_TURNING_UP + for_deeds if seen_through else 0


def _deeds(scene: Scene, outing: _Outing) -> Iterator[ev.Deed]:
    fighter, crew, rules = outing.fighter, outing.side.crew or (), scene.setup.rules
    leaders = [side.crew[0] for side in outing.fight.sides if side.crew]
    if any(each.id in outing.victims and rules.cost(each) >= 2 * rules.cost(fighter) for each in leaders):
        yield "giant-killer"
    if fighter.grudge in outing.victims:
        yield "revenge"
    if len(outing.victims) >= RAMPAGE:
        yield "rampage"
    fallen = {blow.victim for blow in outing.result.blows}
    standing = [each for each in crew if each.id not in fallen]
    if outing.side == outing.fight.winner and standing == [fighter] and len(crew) > 1:
        yield "last-standing"
    if outing.feats >= ERRANDS:
        yield "errands"
    if outing.fell and fighter.falls >= SURVIVOR and fighter.scars:
        yield "survivor"


def _nickname(step: SeasonStep, seat: int, outings: list[_Outing]) -> None:
    """One a gang a night, for the best deed, so that a nickname stays worth having."""
    scene = step.state.scene
    unnamed = {fighter.id for fighter in scene.gangs[seat].members if not fighter.nickname}
    taken = {fighter.nickname for gang in scene.gangs for fighter in gang.fighters}
    done = [(deed, each) for each in outings if each.fighter.id in unnamed for deed in _deeds(scene, each)]
    for deed, nicknames in names().nicknames.items():
        doer = next((outing for did, outing in done if did == deed), None)
        if doer and (free := [nickname for nickname in nicknames if nickname not in taken]):
            step.emit(ev.Nicknamed(seat, doer.fighter.id, doer.fight.number, deed, step.dice.pick(free)))
            return


def _offer_advances(step: SeasonStep, seat: int) -> None:
    scene = step.state.scene
    rules = scene.setup.rules
    due = [
        fighter
        for fighter in scene.gangs[seat].members
        if not fighter.choices and (needed := next_advance(scene, fighter)) and fighter.experience >= needed
    ]
    due.sort(key=lambda fighter: (fighter.advances, -fighter.experience))
    for fighter in due[:ADVANCES_A_NIGHT]:
        traits = rules.learnable(fighter)
        choices = [PROMOTION] if fighter.advances and rules.promoted(fighter) else []
        while traits and len(choices) < CHOICES:
            choices.append(traits.pop(step.dice.roll(len(traits)) - 1))
        if choices:
            step.emit(ev.AdvanceEarned(seat, fighter.id, tuple(choices)))
