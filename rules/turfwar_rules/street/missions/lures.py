"""What a mission offers a bot: where a figure is worth having, and who is worth hitting. All in points."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from turfwar_rules.street.missions import scoring
from turfwar_rules.street.missions.parts import Hold, Survive, Tag
from turfwar_rules.street.missions.progress import Contest, Piece


class Lure(NamedTuple):
    kind: Literal["hold", "loot", "deliver", "escape", "tag", "hunt"]
    name: str
    cells: int
    points: int
    """What getting there gains, or denies a rival. For "hold", each turn from `opens` to `closes`."""
    opens: int
    closes: int
    """The first and last turns on which being there counts."""
    wanted: int = 1
    """How many of the gang it takes."""


def lures(contest: Contest, figure: Piece) -> list[Lure]:
    return gang_lures(contest, figure.seat, [figure])[figure.id]


def gang_lures(contest: Contest, seat: int, figures: Iterable[Piece]) -> dict[int, list[Lure]]:
    """For each of several figures of one gang, which is quicker than asking for them one by one."""
    places, targets = list(places_to_hold(contest, seat)), [*_walls(contest, seat), *_quarry(contest, seat)]
    return {
        figure.id: [*places, *_loot(contest, figure), *_ways_out(contest, figure), *targets]
        for figure in figures
    }


def stake(contest: Contest, figure: Piece, by: int) -> int:
    """What the seat `by` gains, or the figure's gang loses, if it is taken out, beyond the usual points."""
    hit = scoring.bounty(contest, figure, by)
    points = scoring.worth(contest, hit, by) if hit else 0
    if (loot := contest.progress.carried_by(figure.id)) is not None:
        points += _loot_worth(contest, loot, figure.seat)
    for survive in scoring.objectives(contest.layout, Survive, figure.seat):
        if scoring.is_meant(contest, figure, survive.who):
            turns = contest.turns + 1 - max(contest.turn, scoring.first_turn(contest, survive))
            points += turns * scoring.worth(contest, survive, figure.seat)
    ways = scoring.escapes(contest, figure)
    return points + max((scoring.escape_points(contest, way, figure) for way in ways), default=0)


def places_to_hold(contest: Contest, seat: int) -> Iterator[Lure]:
    for hold in scoring.objectives(contest.layout, Hold):
        opens = max(contest.turn, scoring.first_turn(contest, hold))
        spells = [(opens, contest.turns)]
        if hold.moves_every:
            moves = opens + hold.moves_every - (opens - scoring.first_turn(contest, hold)) % hold.moves_every
            spells = [(opens, moves - 1), (moves, moves + hold.moves_every - 1)]
        for first, last in spells:
            then = contest._replace(turn=first)
            for place in scoring.live_places(then, hold) if first <= contest.turns else []:
                rivals = [count for other, count in scoring.crowd(contest, place).items() if other != seat]
                points, wanted = scoring.worth(then, hold, seat), max(rivals, default=0) + 1
                yield Lure("hold", place.name, place.mask, points, first, min(last, contest.turns), wanted)


def _loot_worth(contest: Contest, loot: int, seat: int) -> int:
    grab = scoring.grab_of(contest, loot)
    turns = contest.turns + 1 - max(contest.turn, scoring.first_turn(contest, grab))
    return scoring.worth(contest, grab, seat) * (1 if grab.to else turns)


def _loot(contest: Contest, figure: Piece) -> Iterator[Lure]:
    for index, loot in enumerate(contest.progress.loot):
        grab, points = scoring.grab_of(contest, index), _loot_worth(contest, index, figure.seat)
        if loot.carrier == figure.id and grab.to:
            cells = contest.layout.cells(grab.to, figure.seat)
            yield Lure("deliver", grab.name, cells, points, scoring.first_turn(contest, grab), contest.turns)
        elif loot.cell is not None and scoring.can_carry(contest, figure, index):
            yield Lure("loot", grab.name, 1 << loot.cell, points, 1, contest.turns)
        elif loot.cell is not None and not contest.layout.plays(figure.seat, grab.role):
            # Nobody can pick up loot that a guard is standing on.
            yield Lure("loot", grab.name, 1 << loot.cell, points // 2, 1, contest.turns)


def _ways_out(contest: Contest, figure: Piece) -> Iterator[Lure]:
    for escape in scoring.escapes(contest, figure):
        points, opens = scoring.escape_points(contest, escape, figure), scoring.first_turn(contest, escape)
        for place in contest.layout.at(escape.to, figure.seat):
            yield Lure("escape", place.name, place.mask, points, opens, contest.turns)


def _walls(contest: Contest, seat: int) -> Iterator[Lure]:
    for tag in scoring.objectives(contest.layout, Tag, seat):
        points = tag.points + tag.each_turn * (contest.turns + 1 - max(1, contest.turn))
        for wall in scoring.taggable(contest, seat):
            bare = contest.progress.tagger(wall.spot) is None
            yield Lure("tag", wall.name, wall.mask, points if bare else 2 * points, 1, contest.turns)


def _quarry(contest: Contest, seat: int) -> Iterator[Lure]:
    """Enemies that are marked, or carry loot. Their cells are to be reached, not stood on."""
    progress, mark = contest.progress, contest.layout.mission.mark
    names = dict.fromkeys(progress.marked, mark.name) if mark else {}
    for index, loot in enumerate(progress.loot):
        if loot.carrier is not None:
            names[loot.carrier] = scoring.grab_of(contest, index).name
    for quarry, name in names.items():
        enemy = contest.figures[quarry]
        if enemy.seat != seat and enemy.where == "street":
            yield Lure("hunt", name, 1 << enemy.cell, stake(contest, enemy, seat), 1, contest.turns, 2)
