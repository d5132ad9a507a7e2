"""The guided first game of Wild in the Streets."""

from turfwar_rules import catalog
from turfwar_rules.content.library import make_setup
from turfwar_rules.street.maps import Sign, StreetMap
from turfwar_rules.wild import commands as do
from turfwar_rules.wild.gang import Gang
from turfwar_tui.play.tutorial import Beat, Lesson

_PLAN = """
#########################
#########################
#########################
,,S,,,,,,,,,,d,,,,,,,,S,,
.........................
-.-.-.-.-.-.-.-.-.-.-.-.-
.........................
,,,,,,,,,,,,,,,,,,,,,,,,,
#########################
#########################
"""
_DON, _MAGGIE, _DAVE = range(3)


def lesson() -> Lesson:
    street = StreetMap("wild", "Side Street", 2, 3, _PLAN, (Sign(4, 1, "NIGHT SCHOOL"), Sign(17, 1, "CHIPS")))
    gangs = (
        Gang(name="Boots", leader="Don", cards=("Don", "Maggie"), events=("Cheap Shot",)),
        Gang(name="Goths", leader="Dave", cards=("Dave",)),
    )
    at = street.grid.cell
    beats = [
        Beat(do.Place(at(22, 5)), dice=(1,)),
        Beat(
            do.Place(at(4, 5)),
            "To win, take out more points of enemies than they do. Don's card came up, so he sets up, on a "
            "dotted cell. Press {confirm} to take this one.",
            (1,),
        ),
        Beat(
            do.Place(at(8, 5)),
            "Your figures are capital letters, and theirs are small. For Maggie, take the cursor to "
            "the {spot} with the arrows or the mouse, and press {confirm}.",
            star=at(8, 5),
        ),
        Beat(
            do.Pass(),
            "Before each turn you may slip one event card into the deck. Each works only once, so save this "
            "one: press {pass}.",
            (1,),
        ),
        Beat(
            do.Move(at(2, 3)),
            "Don is drawn. The inner shading is his walk, the outer his run. Point at the {spot}, a subway "
            "station, and press {confirm} to ride.",
            (1,),
            at(2, 3),
        ),
        Beat(
            do.Move(at(12, 4)),
            "Nobody can attack a figure that hides. Point at the {spot}, a dumpster, and press {confirm}: "
            "Maggie finds her own way there.",
            star=at(13, 3),
        ),
        Beat(do.Hide(at(13, 3)), dice=(1,), star=at(13, 3)),
        Beat(do.Move(at(18, 5))),
        Beat(
            do.AddEvent("Cheap Shot"),
            "A new turn begins. {danger} shows where Dave can attack. He is close: press "
            "{confirm} to add Cheap Shot to the deck.",
            (4, 2),
        ),
        Beat(
            do.Emerge(at(14, 4)),
            "You drew your event, and hold it. Next is Maggie, who must come out. Choose the {spot}, and "
            "press {confirm}.",
            star=at(14, 4),
        ),
        Beat(
            do.Stay(),
            "{next} goes through her attacks, with their odds on the right. Press it until the line below "
            'says "throw", then {confirm}.',
            nudge='Press {next} until this line says "throw".',
        ),
        Beat(do.Throw(_DAVE), dice=(9, 3, 2)),
        Beat(
            do.Move(at(15, 5)),
            "Each side adds a d10, and the attacker must beat the defender. Dave is hurt, but acts next, "
            "and his Loner trait adds 3 with no friend near.",
        ),
        Beat(do.Fight(_MAGGIE), dice=(4, 6, 1)),
        Beat(
            do.Move(at(16, 4)),
            "Don gets off at the other station, and can run and still fight. Press {use_event} to arm Cheap "
            "Shot with his attack, and {confirm} to charge.",
        ),
        Beat(do.Fight(_DAVE)),
        Beat(
            do.PlayEvent(),
            "At its last chance, a held event is offered even if it was not armed. Press {confirm}, and "
            "watch the dice: a 10 is rolled again and added.",
            (10, 4, 9),
        ),
    ]
    return Lesson(make_setup(catalog.load("wild"), 2, gangs=gangs, street=street), (3,), beats, marker="spot")
