"""How a mission stands, and how each of its events changes that."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, assert_never

from msgspec import Struct
from msgspec.structs import replace

from turfwar_rules.core.game import with_item
from turfwar_rules.street.missions import events as ev
from turfwar_rules.street.missions.layout import Layout
from turfwar_rules.street.missions.parts import Grab

IN_PLAY = ("waiting", "street", "hidden", "riding")


class Piece(Protocol):
    """What missions need of a figure. Its `cell` counts only while `where` is "street"."""

    @property
    def id(self) -> int: ...
    @property
    def seat(self) -> int: ...
    @property
    def cell(self) -> int: ...
    @property
    def where(self) -> str: ...
    @property
    def worth(self) -> int:
        """What it cost."""


class Loot(Struct, frozen=True):
    """It lies on `cell`, or has a `carrier`, or with neither has been delivered."""

    objective: int
    origin: int
    cell: int | None
    carrier: int | None = None


class Progress(Struct, frozen=True):
    loot: tuple[Loot, ...] = ()
    tags: tuple[tuple[int, int], ...] = ()
    """Each painted wall's cell, with the seat whose tag it shows."""
    marked: tuple[int, ...] = ()
    settled: bool = False

    def tagger(self, wall: int) -> int | None:
        return dict(self.tags).get(wall)

    def carried_by(self, figure: int) -> int | None:
        """Which loot a figure has. It can carry one."""
        for index, loot in enumerate(self.loot):
            if loot.carrier == figure:
                return index
        return None


class Contest(NamedTuple):
    """All that objectives are judged on. A game makes one from its scene; `figures` is indexed by id."""

    layout: Layout
    progress: Progress
    figures: Sequence[Piece]
    scores: tuple[int, ...]
    turn: int
    turns: int


def begin(layout: Layout, figures: Sequence[Piece], leaders: Sequence[int]) -> Progress:
    """The progress before any event. `leaders` are the ids of the gangs' leaders."""
    loot = [
        Loot(index, place.spot, place.spot)
        for index, objective in enumerate(layout.mission.objectives)
        if isinstance(objective, Grab)
        for place in layout.at(objective.at)
    ]
    marked = []
    if mark := layout.mission.mark:
        for seat in sorted({figure.seat for figure in figures if layout.plays(figure.seat, mark.role)}):
            gang = [figure for figure in figures if figure.seat == seat]
            if mark.figure == "leader":
                marked.append(max(gang, key=lambda figure: (figure.id in leaders, figure.worth)).id)
            else:
                marked.append(min(gang, key=lambda figure: (figure.id in leaders, figure.worth)).id)
    return Progress(tuple(loot), marked=tuple(marked))


def advanced(progress: Progress, event: ev.MissionEvent, figures: Sequence[Piece]) -> Progress:
    match event:
        case ev.LootTaken():
            return _moved(progress, event.loot, None, figures[event.figure].id)
        case ev.LootDropped() | ev.LootReturned():
            return _moved(progress, event.loot, event.cell, None)
        case ev.LootDelivered():
            return _moved(progress, event.loot, None, None)
        case ev.Tagged():
            tags = dict(progress.tags) | {event.cell: figures[event.figure].seat}
            return replace(progress, tags=tuple(tags.items()))
        case ev.MarkDown():
            others = tuple(figure for figure in progress.marked if figure != event.figure)
            return replace(progress, marked=others if event.heir is None else (*others, event.heir))
        case ev.Settled():
            return replace(progress, settled=True)
        case ev.Held() | ev.Kept() | ev.GotHome():
            return progress
    assert_never(event)


def scored(scores: tuple[int, ...], event: ev.MissionEvent, figures: Sequence[Piece]) -> tuple[int, ...]:
    match event:
        case ev.Held() | ev.Kept() | ev.MarkDown():
            return _plus(scores, event.seat, event.points)
        case ev.LootDelivered() | ev.GotHome():
            return _plus(scores, figures[event.figure].seat, event.points)
        case ev.Tagged():
            return _plus(_plus(scores, figures[event.figure].seat, event.points), event.over, -event.points)
    return scores


def _moved(progress: Progress, index: int, cell: int | None, carrier: int | None) -> Progress:
    loot = replace(progress.loot[index], cell=cell, carrier=carrier)
    return replace(progress, loot=with_item(progress.loot, index, loot))


def _plus(scores: tuple[int, ...], seat: int | None, points: int) -> tuple[int, ...]:
    return scores if seat is None else with_item(scores, seat, scores[seat] + points)
