"""How a list fares against the ready gangs, when the same bot plays both sides."""

from zlib import crc32

from msgspec.structs import replace

from turfwar_rules import catalog
from turfwar_rules.bots.arena import Series, mirrored, play_one, setup_for
from turfwar_rules.content.gangs.fill import refitted
from turfwar_rules.content.gangs.lists import AnyGang
from turfwar_rules.core.dice import SeededDice
from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.game import AnyKit, Outcome

LEVEL = "normal"


def matchup(gang: AnyGang, rival: AnyGang, kit: AnyKit) -> Series:
    """A series against a ready gang, brought to the list's limit, on the first map that holds both."""
    game, refusals = catalog.load(gang.game), []
    gangs = (gang, refitted(rival, kit.cards, gang.points))
    seed = crc32(rival.name.encode())
    for street in kit.maps:
        series = Series(game.id, (LEVEL, LEVEL), seed, gangs, street, {"points": gang.points}, kit)
        try:
            for number in range(2):
                game.start(setup_for(series, number), SeededDice(0, 0))
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            return series
    raise refusals[-1]


def play_trial(series: Series, number: int) -> Outcome:
    """One game, told as if the list sat in seat 0. Starting sides swap every game, and seats every second."""
    if number % 4 < 2:
        return play_one(series, number).outcome
    return mirrored(play_one(replace(series, gangs=series.gangs[::-1]), number).outcome)
