"""The guided first game of Mean Streets."""

from msgspec import convert

from turfwar_rules import catalog
from turfwar_rules.content.library import make_setup
from turfwar_rules.mean import commands as do
from turfwar_rules.mean.gang import Gang
from turfwar_rules.street.maps import Sign, StreetMap
from turfwar_tui.play.tutorial import Beat, Lesson

_PLAN = """
#####################
#####################
#####################
,,,,,,l,,,,,,,,,,,,,,
11....l............22
11-.-.l.-.-.-.-.-.-22
11....l............22
,,,,,,l,,,,,,,,,,,,,,
#####################
#####################
"""
_ACE, _KID, _REX, _MOE, _PIP = range(5)


def _gang(name: str, *figures: str) -> Gang:
    rows = [dict(zip(("name", "rank", "weapon"), figure.split(), strict=True)) for figure in figures]
    return convert({"game": "mean", "name": name, "figures": rows}, Gang)


def lesson() -> Lesson:
    street = StreetMap("mean", "Side Street", 2, 6, _PLAN, (Sign(3, 1, "NIGHT SCHOOL"), Sign(15, 1, "CHIPS")))
    gangs = (
        _gang("Aces", "Ace boss blade", "Kid punk club"),
        _gang("Rats", "Rex boss fists", "Moe punk club", "Pip wimp fists"),
    )
    at = street.grid.cell
    beats = [
        Beat(
            do.Place(at(1, 5)),
            "To win, put the Rats out of action. Move the cursor to the {spot} with the arrows or the mouse, "
            "and press {confirm} to start Ace, your Boss, there.",
            star=at(1, 5),
        ),
        Beat(
            do.Place(at(1, 6)),
            "Your figures are capital letters, and theirs are small. Put Kid, a Punk, on the {spot}.",
            star=at(1, 6),
        ),
        Beat(do.Place(at(20, 5))),
        Beat(do.Place(at(19, 5))),
        Beat(do.Place(at(19, 6)), dice=(5, 4, 2, 3, 6, 4)),
        Beat(
            do.Assign(_ACE),
            "You won the initiative. The Boss rolls a die for each figure in his range: a 6 is three "
            "actions, a 4 or 5 two. Give Ace the 6: {confirm}.",
        ),
        Beat(
            do.Activate(_ACE),
            "Point at the {spot}. The cost in actions shows below, and Ace climbs the wall by "
            "himself. Press {confirm}.",
            star=at(10, 5),
        ),
        Beat(do.Move(at(5, 5)), star=at(10, 5)),
        Beat(do.Climb(at(7, 5)), star=at(10, 5)),
        Beat(do.Move(at(10, 5)), star=at(10, 5)),
        Beat(
            do.ReadyWeapon(), "Kid has two actions. Press {ready} to spend one on finding something to throw."
        ),
        Beat(
            do.Move(at(5, 6)),
            "Now send him to the {spot}, behind the wall. {danger} shows where the Rats could attack.",
            (4, 4, 4),
            at(5, 6),
        ),
        Beat(do.Activate(_MOE), "Each gang takes its whole turn before the next. Now it is the Rats'."),
        Beat(do.Move(at(11, 5))),
        Beat(do.Melee(_ACE), dice=(2, 5)),
        Beat(do.UseWeapon(_MOE)),
        Beat(
            do.KnockBack(),
            "In a melee both add a d6, and either can lose. Ace doubled Moe's total, so his blade cut again, "
            "and he may knock Moe back. Press {confirm}.",
        ),
        Beat(do.Activate(_PIP)),
        Beat(do.Move(at(14, 7))),
        Beat(do.EndPhase(), dice=(6, 3, 1, 2, 6, 6)),
        Beat(
            do.Activate(_ACE),
            "Each wound is -1, and a tripled loser is out. Ace's spare action adds +1; the odds are on "
            "the right. Press {confirm} to charge Moe.",
        ),
        Beat(do.Move(at(11, 5))),
        Beat(do.Melee(_MOE, 1), dice=(3, 3)),
        Beat(
            do.Missile(_PIP, 2),
            "A gang that loses its Boss, or falls below half, must test its morale. Press {throw} to aim "
            "Kid at Pip, then {confirm}.",
            (5, 2, 1),
        ),
    ]
    return Lesson(
        make_setup(catalog.load("mean"), 2, gangs=gangs, street=street, options={"traits": False}),
        (6, 5, 1, 2),
        beats,
        marker="spot",
    )
