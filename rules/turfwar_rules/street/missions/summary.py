"""A mission as a screen shows it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from turfwar_rules.street.missions import scoring
from turfwar_rules.street.missions.parts import Escape, Grab, Hold, Tag
from turfwar_rules.street.missions.progress import Contest


class Marker(NamedTuple):
    """Something to draw on the map. "next" is a place to hold that does not count yet."""

    kind: Literal["hold", "next", "loot", "drop-off", "exit", "wall"]
    name: str
    spot: int
    cells: int
    seat: int | None
    """Who holds it, whose tag it shows, or whose alone it is to use."""
    points: int
    from_turn: int | None = None
    """When it starts to score, if it does so as each turn ends."""


class Badge(NamedTuple):
    """Something to draw on a figure."""

    kind: Literal["marked", "carrier"]
    name: str
    figure: int


class Summary(NamedTuple):
    title: str
    goal: str
    """The viewer's, in at most 55 characters."""
    markers: tuple[Marker, ...]
    badges: tuple[Badge, ...]
    income: tuple[int, ...]
    """What each seat would score if the turn ended now."""


def summarise(contest: Contest, viewer: int | None) -> Summary:
    layout, earned = contest.layout, scoring.earnings(contest)
    seats = range(len(contest.scores))
    income = tuple(sum(event.points for event in earned if event.seat == seat) for seat in seats)
    markers = (*_places(contest), *_ways_out(contest), *_walls(contest), *_loot(contest))
    return Summary(layout.mission.title, layout.goal(viewer), markers, tuple(_badges(contest)), income)


def _places(contest: Contest) -> Iterator[Marker]:
    for hold in scoring.objectives(contest.layout, Hold):
        live = scoring.live_places(contest, hold) if scoring.is_open(contest, hold) else []
        for place in live:
            seat = scoring.holder(contest, place)
            yield Marker("hold", place.name, place.spot, place.mask, seat, scoring.worth(contest, hold, seat))
        for turn in range(max(contest.turn + 1, scoring.first_turn(contest, hold)), contest.turns + 1):
            then = contest._replace(turn=turn)
            if coming := [place for place in scoring.live_places(then, hold) if place not in live]:
                points = scoring.worth(then, hold)
                yield from (
                    Marker("next", one.name, one.spot, one.mask, None, points, turn) for one in coming
                )
                break


def _ways_out(contest: Contest) -> Iterator[Marker]:
    layout = contest.layout
    for objective in layout.mission.objectives:
        if isinstance(objective, Grab | Escape):
            kind: Literal["drop-off", "exit"] = "drop-off" if isinstance(objective, Grab) else "exit"
            for place in layout.at(objective.to):
                if place.seat is None or layout.plays(place.seat, objective.role):
                    points = scoring.worth(contest, objective, place.seat)
                    yield Marker(kind, place.name, place.spot, place.mask, place.seat, points)


def _walls(contest: Contest) -> Iterator[Marker]:
    for tag in scoring.objectives(contest.layout, Tag):
        for wall in contest.layout.at(["walls"]):
            seat = contest.progress.tagger(wall.spot)
            yield Marker("wall", wall.name, wall.spot, 1 << wall.spot, seat, tag.points)


def _loot(contest: Contest) -> Iterator[Marker]:
    for index, loot in enumerate(contest.progress.loot):
        if loot.cell is not None:
            grab = scoring.grab_of(contest, index)
            points, from_turn = (
                scoring.worth(contest, grab),
                None if grab.to else scoring.first_turn(contest, grab),
            )
            yield Marker("loot", grab.name, loot.cell, 1 << loot.cell, None, points, from_turn)


def _badges(contest: Contest) -> Iterator[Badge]:
    if mark := contest.layout.mission.mark:
        yield from (Badge("marked", mark.name, figure) for figure in contest.progress.marked)
    for index, loot in enumerate(contest.progress.loot):
        if loot.carrier is not None:
            yield Badge("carrier", scoring.grab_of(contest, index).name, loot.carrier)
