"""The rules of the objectives. A game calls these at its moments, and emits the events that they return."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, TypeVar

from turfwar_rules.street.grid import holds
from turfwar_rules.street.missions import events as ev
from turfwar_rules.street.missions.layout import Layout, Place
from turfwar_rules.street.missions.parts import Escape, Grab, Hold, Part, Prize, Survive, Tag, TakeDown, Who
from turfwar_rules.street.missions.progress import IN_PLAY, Contest, Piece

PartT = TypeVar("PartT", bound=Part)


def objectives(layout: Layout, kind: type[PartT], seat: int | None = None) -> list[PartT]:
    """The mission's objectives of one kind: all of them, or those that a seat can score."""
    return [
        objective
        for objective in layout.mission.objectives
        if isinstance(objective, kind) and (seat is None or layout.plays(seat, objective.role))
    ]


def first_turn(contest: Contest, prize: Prize) -> int:
    """A game too short to reach it scores on its last turn instead."""
    turn = prize.first_turn if prize.first_turn >= 0 else contest.turns + 1 + prize.first_turn
    return min(max(1, turn), contest.turns)


def is_open(contest: Contest, prize: Prize) -> bool:
    return contest.turn >= first_turn(contest, prize)


def worth(contest: Contest, prize: Prize, seat: int | None = None) -> int:
    """What an objective scores this turn, or will when it opens."""
    behind = seat is not None and contest.scores[seat] < max(contest.scores)
    risen = prize.rise * max(0, contest.turn - first_turn(contest, prize))
    return prize.points + risen + (prize.comeback if behind else 0)


def takeout_points(layout: Layout, points: int) -> int:
    """What the mission makes of the usual points for a figure, a half rounding up."""
    return (points * layout.mission.takeouts + 50) // 100


def live_places(contest: Contest, hold: Hold) -> list[Place]:
    """The places that count this turn, or that will when the objective opens."""
    places = contest.layout.at(hold.at)
    if not hold.moves_every or not places:
        return places
    moves = max(0, contest.turn - first_turn(contest, hold)) // hold.moves_every
    return [places[moves % len(places)]]


def crowd(contest: Contest, place: Place) -> Counter[int]:
    """How many figures each seat has on a place."""
    cells = place.mask
    return Counter(
        [figure.seat for figure in contest.figures if figure.where == "street" and holds(cells, figure.cell)]
    )


def holder(contest: Contest, place: Place) -> int | None:
    """The seat with more figures there than any other."""
    match crowd(contest, place).most_common(2):
        case [(seat, _)]:
            return seat
        case [(seat, most), (_, second)] if most > second:
            return seat
    return None


def is_meant(contest: Contest, figure: Piece, who: Who) -> bool:
    return who == "all" or figure.id in contest.progress.marked


def grab_of(contest: Contest, loot: int) -> Grab:
    objective = contest.layout.mission.objectives[contest.progress.loot[loot].objective]
    assert isinstance(objective, Grab)
    return objective


def can_carry(contest: Contest, figure: Piece, loot: int) -> bool:
    empty_handed = contest.progress.carried_by(figure.id) is None
    return empty_handed and contest.layout.plays(figure.seat, grab_of(contest, loot).role)


def escapes(contest: Contest, figure: Piece) -> list[Escape]:
    """The ways out that are meant for a figure, open yet or not."""
    ways = objectives(contest.layout, Escape, figure.seat)
    return [escape for escape in ways if is_meant(contest, figure, escape.who)]


def escape_points(contest: Contest, escape: Escape, figure: Piece) -> int:
    by_cost = round(figure.worth / escape.cost_a_point) if escape.cost_a_point else 0
    return worth(contest, escape, figure.seat) + by_cost


def arrived(contest: Contest, figure: Piece, cell: int) -> list[ev.MissionEvent]:
    """A figure ends a move on a cell. It need not be there yet, so previews and bots can ask too."""
    layout, progress = contest.layout, contest.progress
    events: list[ev.MissionEvent] = []
    carried = progress.carried_by(figure.id)
    for index, loot in enumerate(progress.loot):
        if carried is None and loot.cell == cell and can_carry(contest, figure, index):
            carried = index
            events.append(ev.LootTaken(figure.id, index))
    if carried is not None:
        grab = grab_of(contest, carried)
        if is_open(contest, grab) and holds(layout.cells(grab.to, figure.seat), cell):
            events.append(ev.LootDelivered(figure.id, carried, worth(contest, grab, figure.seat)))
            carried = None
    for escape in escapes(contest, figure):
        if is_open(contest, escape) and holds(layout.cells(escape.to, figure.seat), cell):
            if carried is not None:
                events.append(ev.LootDropped(figure.id, carried, cell))
            events.append(ev.GotHome(figure.id, escape_points(contest, escape, figure)))
            return events + _settled(layout, escape)
    return events


def wounded(contest: Contest, figure: Piece, by: Piece) -> list[ev.MissionEvent]:
    """A figure is wounded, or about to be taken out, by an enemy that it touches."""
    loot = contest.progress.carried_by(figure.id)
    if loot is not None and grab_of(contest, loot).snatch and can_carry(contest, by, loot):
        return [ev.LootTaken(by.id, loot, figure.id)]
    return []


def dropped(contest: Contest, figure: Piece) -> list[ev.MissionEvent]:
    """A figure is about to go where loot cannot, such as into hiding."""
    loot = contest.progress.carried_by(figure.id)
    return [] if loot is None else [ev.LootDropped(figure.id, loot, figure.cell)]


def bounty(contest: Contest, figure: Piece, seat: int | None) -> TakeDown | None:
    """The objective that a seat would score by taking a figure out now."""
    if seat is None or seat == figure.seat or figure.id not in contest.progress.marked:
        return None
    return next((hit for hit in objectives(contest.layout, TakeDown, seat) if is_open(contest, hit)), None)


def fell(contest: Contest, figure: Piece, by: int | None) -> list[ev.MissionEvent]:
    """A figure is about to be taken out, or to flee. `by` is the seat that has the credit."""
    events = dropped(contest, figure)
    if figure.id not in contest.progress.marked:
        return events
    gang = [other for other in contest.figures if other.seat == figure.seat and other.id != figure.id]
    left = [other for other in gang if other.where in IN_PLAY]
    passes = any(hit.passes for hit in objectives(contest.layout, TakeDown))
    heir = max(left, key=lambda other: other.worth).id if left and passes else None
    if hit := bounty(contest, figure, by):
        down = ev.MarkDown(figure.id, by, worth(contest, hit, by), heir)
        return [*events, down, *_settled(contest.layout, hit)]
    return [*events, ev.MarkDown(figure.id, None, 0, heir)]


def taggable(contest: Contest, seat: int) -> list[Place]:
    """The walls that a gang could score by painting. A figure paints a wall's `spot` from its `cells`."""
    if not objectives(contest.layout, Tag, seat):
        return []
    return [wall for wall in contest.layout.at(["walls"]) if contest.progress.tagger(wall.spot) != seat]


def walls_from(contest: Contest, seat: int, cell: int) -> list[int]:
    """The cells of those walls that can be painted from one cell."""
    return [wall.spot for wall in taggable(contest, seat) if holds(wall.mask, cell)]


def tagged(contest: Contest, figure: Piece, wall: int) -> ev.Tagged:
    [tag] = objectives(contest.layout, Tag)
    return ev.Tagged(figure.id, wall, contest.progress.tagger(wall), tag.points)


def turn_ended(contest: Contest) -> list[ev.MissionEvent]:
    """What is scored as a turn ends, all from the same position. Nothing is, in the set-up."""
    if contest.turn < 1:
        return []
    returned = [
        ev.LootReturned(index, loot.origin)
        for index, loot in enumerate(contest.progress.loot)
        if loot.cell is None and loot.carrier is None and grab_of(contest, index).returns
    ]
    return [*earnings(contest), *(returned if contest.turn < contest.turns else [])]


def earnings(contest: Contest) -> list[ev.Held | ev.Kept]:
    """What the position would score if the turn ended now."""
    events: list[ev.Held | ev.Kept] = []
    for index, objective in enumerate(contest.layout.mission.objectives):
        if isinstance(objective, Prize) and not is_open(contest, objective):
            continue
        match objective:
            case Hold():
                events += _held(contest, objective)
            case Grab(to=()):
                carriers = [loot.carrier for loot in contest.progress.loot if loot.objective == index]
                figures = [contest.figures[carrier] for carrier in carriers if carrier is not None]
                events += _kept(contest, objective, "loot", figures)
            case Survive(who=who):
                figures = [figure for figure in contest.figures if is_meant(contest, figure, who)]
                events += _kept(contest, objective, "figures" if who == "all" else "marked", figures)
            case Tag(each_turn=points) if points:
                walls = Counter(seat for _, seat in contest.progress.tags)
                events += [ev.Kept(seat, "tags", count, count * points) for seat, count in walls.items()]
    return events


def _held(contest: Contest, hold: Hold) -> Iterator[ev.Held]:
    layout = contest.layout
    for place in live_places(contest, hold):
        seat = holder(contest, place)
        if seat is not None and layout.plays(seat, hold.role) and place.seat in (None, seat):
            yield ev.Held(seat, layout.places.index(place), worth(contest, hold, seat))


def _kept(
    contest: Contest, prize: Prize, what: Literal["loot", "marked", "figures"], figures: list[Piece]
) -> Iterator[ev.Kept]:
    for seat, count in Counter(figure.seat for figure in figures if figure.where == "street").items():
        if contest.layout.plays(seat, prize.role):
            yield ev.Kept(seat, what, count, count * worth(contest, prize, seat))


def _settled(layout: Layout, objective: Escape | TakeDown) -> list[ev.MissionEvent]:
    return [ev.Settled(layout.mission.objectives.index(objective))] if objective.final else []
