"""A city and gangs that are the same in every test, and ways to put a night through them.

    0 A home   1 A gold 2   2 . gold 3   3 B gold 4   4 B home
    5 A red    6 A blue     7 . Exxta    8 B pink     9 B green
   10 . teal  11 . teal    12 Downtown  13 . red     14 . teal
   15 D blue  16 D pink    17 . green   18 C red     19 C green
   20 D home  21 D gold    22 . blue    23 C pink    24 C home

Seats A to D are 0 to 3, and all are human. No block has its colour's gift unless a test asks for that.
"""

from functools import cache

import pytest
from msgspec.structs import replace

from tests.rules.campaign.seasons import alter
from turfwar_rules.campaign import crews, referee
from turfwar_rules.campaign.city import LOCALS, Block, Turf
from turfwar_rules.campaign.commands import NextNight, Order, Reply, Report, Send
from turfwar_rules.campaign.fights import Result
from turfwar_rules.campaign.founding import Entrant, found
from turfwar_rules.campaign.season import Season
from turfwar_rules.core.dice import ScriptedDice
from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.game import with_item
from turfwar_rules.mean import gang as mean
from turfwar_rules.wild import gang as wild

_OWNERS = "Aa.bB" "aa.bb" "..*.." "dd.cc" "Dd.cC"  # fmt: skip
_COLOURS = """white gold gold gold white  red blue exxta pink green  teal teal - red teal
    blue pink green red green  white gold blue pink white""".split()  # noqa: SIM905
_EFFECTS = {
    "gold": "hand",
    "blue": "draw",
    "pink": "revive",
    "teal": "anywhere",
    "red": "burn",
    "green": "swap",
}
_MISSIONS = {"mean": ("snitch", "tagging"), "wild": ("last-train", "boombox")}
_RANKS = {"Ace": "boss", "Hook": "warchief", "Minnow": "punk", "Tar": "punk", "Bilge": "punk"}
_LISTS = {
    "mean": mean.Gang(name="Rats", figures=tuple(mean.Member(*each, "club") for each in _RANKS.items())),
    "wild": wild.Gang(
        name="Boots",
        leader="Don",
        cards=("Don", "Maggie", "Skinheads", "Rude Boys", "Fresh Cuts"),
        events=("Cheap Shot", "Bin Lid"),
    ),
}

LIE_LOW = Order("lie-low")


@cache
def _setup(game, gifts, nights, kinds):
    city, turf = [], []
    for number, (owner, colour) in enumerate(zip(_OWNERS, _COLOURS, strict=True)):
        kind = "downtown" if owner == "*" else "home" if owner.isupper() else "block"
        effect = _EFFECTS[colour] if colour in gifts else "none"
        value = {1: 2, 2: 3, 3: 4}.get(number, 1)
        colour_of = None if owner == "*" else colour
        city.append(Block(f"Block {number}", kind, "shops", 1, _MISSIONS[game], colour_of, effect, value))
        turf.append(Turf("abcd".index(owner.lower()) if owner.isalpha() else LOCALS))
    made = found(game, [Entrant(kind, gang=_LISTS[game]) for kind in kinds], 1, nights)
    return replace(made, city=tuple(city), turf=tuple(turf))


def staged(game="mean", *, gifts=(), nights=8, kinds=("human",) * 4):
    return Season.open(_setup(game, gifts, nights, kinds), 1)


def give(season, seat, *blocks):
    for block in blocks:
        alter(season, turf=with_item(season.scene.turf, block, Turf(seat)))


def set_gang(season, seat, **changes):
    gangs = season.scene.gangs
    alter(season, gangs=with_item(gangs, seat, replace(gangs[seat], **changes)))


def set_fighter(season, number, **changes):
    seat, fighter = season.scene.find(number)
    fighters = season.scene.gangs[seat].fighters
    set_gang(season, seat, fighters=with_item(fighters, fighters.index(fighter), replace(fighter, **changes)))


def fighter(season, number):
    return season.scene.find(number)[1]


def ids(season, seat):
    return [each.id for each in season.scene.gangs[seat].members]


def order(season, **given):
    """By the seats' letters. The others lie low. Returns the fights."""
    for seat, letter in enumerate("abcd"):
        season.submit(seat, given.get(letter, Order("downtown") if season.scene.is_last_night else LIE_LOW))
    return season.scene.tonight.fights


def send_all(season):
    """Every sit-down is accepted, and every crew still owed is the suggested one."""
    for seat in season.scene.seats:
        for fight in season.scene.replies_owed(seat):
            season.submit(seat, Reply(fight.number, accept=True))
    for seat in season.scene.seats:
        for fight in season.scene.crews_owed(seat):
            season.submit(seat, Send(fight.number, crews.suggested(season.scene, fight, seat)))
    return season.scene.tonight.fights


def report(season, fight=0, *, winners=(0,), dice=(), **facts):
    """The first faces of any dice are given, and the rest are ones."""
    sides = send_all(season)[fight].sides
    result = Result(winners, (0,) * len(sides), "Most points", **facts)
    command = Report(season.scene.tonight.number, fight, result)
    season.state = referee.decide(season.state, None, command, ScriptedDice([*dice, *[1] * 99])).state


def next_night(season):
    season.submit(0, NextNight())


def news(season, kind):
    return [event for event in season.scene.tonight.news if isinstance(event, kind)]


def refused(season, seat, command, saying):
    """Returns the id of the rule."""
    before = season.state
    with pytest.raises(Refusal, match=saying) as caught:
        season.submit(seat, command)
    assert season.state is before
    return caught.value.rule
