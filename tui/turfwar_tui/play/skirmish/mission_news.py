"""What happens to a mission's objectives, in words and as cues. Both games have the same events for it."""

from collections.abc import Iterable, Iterator
from typing import Any

from turfwar_rules.core.text import counted
from turfwar_rules.street.missions import events as ev
from turfwar_rules.street.missions.progress import Contest
from turfwar_rules.street.missions.scoring import grab_of
from turfwar_tui.drawing.lines import Line, Span, joined
from turfwar_tui.play.skirmish.cues import Cue, Flash, Sparkle
from turfwar_tui.play.skirmish.position import GRAVE, NOTABLE, SERIOUS, News
from turfwar_tui.widgets.figures import Names

_KEPT = {"loot": "their loot", "tags": "their tags", "marked": "the marked figure", "figures": "who is left"}


def _points(points: int) -> Span:
    return Span(f" ({points:+})" if points else "", "bold objective")


def news(naming: Names[Any], contest: Contest, event: object, *, past: bool) -> Iterator[News]:
    """In the past tense for a recap, and in the present for the log."""
    who, gang = naming.who, naming.gang

    def verb(present: str, done: str) -> str:
        return f" {done if past else present} "

    def loot(index: int) -> Span:
        return Span(grab_of(contest, index).name, "objective")

    match event:
        case ev.Held(seat=seat, place=place, points=points):
            name = Span(contest.layout.places[place].name, "objective")
            yield News([gang(seat), verb("hold", "held"), name, _points(points)], SERIOUS)
        case ev.Kept(seat=seat, what=what, points=points):
            score = f"{counted(points, 'point')} for {_KEPT[what]}"
            yield News([gang(seat), verb("score", "scored"), score], SERIOUS)
        case ev.LootTaken(figure=figure, loot=index, victim=None):
            yield News([who(figure), verb("picks up", "picked up"), loot(index)], SERIOUS)
        case ev.LootTaken(figure=figure, loot=index, victim=int(victim)):
            yield News([who(figure), verb("snatches", "snatched"), loot(index), " from ", who(victim)], GRAVE)
        case ev.LootDropped(figure=figure, loot=index):
            yield News([who(figure), verb("drops", "dropped"), loot(index)], SERIOUS)
        case ev.LootDelivered(figure=figure, loot=index, points=points):
            yield News([who(figure), verb("delivers", "delivered"), loot(index), _points(points)], GRAVE)
        case ev.LootReturned(loot=index, cell=cell):
            places = contest.layout.at(grab_of(contest, index).at)
            where = next(place.name for place in places if place.spot == cell)
            yield News([f"At {where}, ", loot(index), verb("turns", "turned"), "up again"], NOTABLE)
        case ev.Tagged(figure=figure, over=None, points=points):
            yield News([who(figure), verb("tags", "tagged"), "a wall", _points(points)], SERIOUS)
        case ev.Tagged(figure=figure, over=int(over), points=points):
            yield News([who(figure), verb("paints over", "painted over"), gang(over), _points(points)], GRAVE)
        case ev.GotHome(figure=figure, points=points):
            yield News([who(figure), verb("gets", "got"), Span("away", "bold good"), _points(points)], GRAVE)
        case ev.MarkDown(figure=figure, seat=seat, points=points, heir=heir):
            scorer: Line = [] if seat is None else [": ", gang(seat), _points(points)]
            passed: Line = [] if heir is None else [". Now it is ", who(heir)]
            yield News([who(figure), " was the target", *scorer, *passed], GRAVE)


def sentences(naming: Names[Any], contest: Contest, event: object) -> list[Line]:
    """For the log."""
    return [[*item.line, "."] for item in news(naming, contest, event, past=False)]


def preview(contest: Contest, events: Iterable[object]) -> Line:
    """What a move would do for the mission, for a prompt. Empty if nothing."""
    deeds: list[Line] = []
    for event in events:
        match event:
            case ev.LootTaken(loot=index):
                deeds.append([Span(f"pick up {grab_of(contest, index).name}", "bold objective")])
            case ev.LootDelivered(loot=index, points=points):
                deeds.append(
                    [Span(f"deliver {grab_of(contest, index).name}", "bold objective"), _points(points)]
                )
            case ev.GotHome(points=points):
                deeds.append([Span("get away", "bold objective"), _points(points)])
    return joined(deeds, " and ")


def cues(naming: Names[Any], event: object) -> Iterator[Cue]:
    match event:
        case ev.Tagged(cell=cell) | ev.LootDropped(cell=cell) | ev.LootReturned(cell=cell):
            yield Sparkle(cell)
        case ev.LootTaken(figure=figure) | ev.LootDelivered(figure=figure):
            yield Flash(figure, naming.marks["loot"] * 2)
