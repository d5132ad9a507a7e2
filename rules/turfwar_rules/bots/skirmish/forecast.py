"""The points that each seat can expect from a mission's objectives, going by where everyone stands."""

from collections.abc import Sequence

from turfwar_rules.bots.skirmish.fighters import Fighter
from turfwar_rules.street.missions import scoring
from turfwar_rules.street.missions.parts import Escape, Grab, Hold, Prize, Survive, Tag, TakeDown
from turfwar_rules.street.missions.progress import Contest, Loot
from turfwar_rules.street.terrain import FAR, Terrain, walk_from

ON_THE_WAY = 0.6
"""What a figure that could yet get to a place this turn counts for, beside one that is there."""
FADE = 0.6
"""How much of an advantage lasts from one turn to the next."""


def _in_time(spare: float) -> float:
    """The chance of finishing a journey, with so many strides to spare."""
    return 0.5 + 0.5 * spare / (0.6 + abs(spare))


def _shares(claims: Sequence[float], nobody: float) -> list[float]:
    total = sum(claims) + nobody
    return [claim / total for claim in claims]


class Forecast:
    """Each list is in points, by seat."""

    def __init__(self, contest: Contest, terrain: Terrain, fighters: Sequence[Fighter]) -> None:
        self._contest, self._terrain, self._fighters = contest, terrain, fighters
        self._seats = seats = len(contest.scores)
        self._later = contest.turns - contest.turn
        self.income = [0.0] * seats
        """As this turn ends."""
        self.ground = [0.0] * seats
        """From holding places in later turns."""
        self.keeping = [0.0] * seats
        """In later turns, from what it already has: loot, walls and survivors."""
        self.errands = [0.0] * seats
        """From bringing loot in, and from getting away."""
        self.pickings = [0.0] * seats
        """From loot and walls that it has yet to reach."""
        self.pot = 0.0
        """Roughly what is still to be won, by anyone."""
        self.variance = 0.0
        for index, objective in enumerate(contest.layout.mission.objectives):
            match objective:
                case Hold():
                    self._hold(objective)
                case Grab():
                    for loot in contest.progress.loot:
                        if loot.objective == index:
                            (self._fetch if objective.to else self._keep)(objective, loot)
                case Escape():
                    self._escape(objective)
                case Tag():
                    self._tag(objective)
                case Survive():
                    self._survive(objective)
                case TakeDown():
                    self._take_down(objective)

    def _at_stake(self, points: float, doubt: float = 1.0) -> None:
        self.pot += points * doubt
        self.variance += points * points * doubt

    def _trips(self, cells: int) -> list[float]:
        """How many strides each fighter is from these cells."""
        walk = walk_from(self._terrain, cells)
        costs = walk.costs
        return [
            (costs.get(each.cell, FAR) if each.cell >= 0 else walk.to(each.starts) + 1) / each.stride
            for each in self._fighters
        ]

    def _schedule(self, prize: Prize) -> tuple[float, list[tuple[int, float]]]:
        """What it scores as this turn ends, and each later turn with what it scores then."""
        contest, first = self._contest, scoring.first_turn(self._contest, prize)
        points = prize.points + prize.comeback / 3
        later = range(max(first, contest.turn + 1), contest.turns + 1)
        now = scoring.worth(contest, prize) if contest.turn >= first else 0
        return now, [(turn, points + prize.rise * (turn - first)) for turn in later]

    def _lasting(self, later: Sequence[tuple[int, float]]) -> float:
        return sum([points * FADE ** (turn - self._contest.turn - 1) for turn, points in later])

    def _hold(self, hold: Hold) -> None:
        contest = self._contest
        now, later = self._schedule(hold)
        for place in scoring.live_places(contest, hold) if now else []:
            crowd, movers = [0.0] * self._seats, 0.0
            for each, trip in zip(self._fighters, self._trips(place.mask), strict=True):
                if not trip:
                    crowd[each.seat] += 1
                elif each.moves:
                    chance = ON_THE_WAY * _in_time(4 * (each.moves - trip))
                    crowd[each.seat] += chance
                    movers += chance
            sharpness = 3 if movers > 0.3 else 8
            for seat, share in enumerate(_shares([count**sharpness for count in crowd], 0.05)):
                if contest.layout.plays(seat, hold.role):
                    self.income[seat] += share * scoring.worth(contest, hold, seat)
            self._at_stake(now, min(0.6, 0.05 + movers / 3))
        if not later:
            return
        turn = later[0][0]
        places = scoring.live_places(contest._replace(turn=turn), hold)
        points = self._lasting(later[: hold.moves_every or None])
        for place in places:
            crowd = [0.0] * self._seats
            for each, trip in zip(self._fighters, self._trips(place.mask), strict=True):
                spare = each.moves + turn - contest.turn - trip
                crowd[each.seat] += _in_time(2 * spare - 1) * (1 - each.damage / 2) / (1 + min(trip, 3) / 4)
            for seat, share in enumerate(_shares([count * count for count in crowd], 0.2)):
                if contest.layout.plays(seat, hold.role):
                    self.ground[seat] += share * points
        total = sum([points for _, points in later])
        self.pot += total * len(places)
        self.variance += total * total * len(places) / len(later) ** 0.5

    def _race(self, cells: int, onward: float, able: Sequence[bool]) -> list[float]:
        """Each seat's chance of being first to some cells, in time to go `onward` half-inches from there."""
        best, chances = [0.0] * self._seats, [0.0] * self._seats
        for each, trip, can in zip(self._fighters, self._trips(cells), able, strict=True):
            if can:
                wait = max(0.0, trip - 0.8 * each.moves) + trip / 4
                claim = 1 / (0.5 + wait) ** 2
                if claim > best[each.seat]:
                    best[each.seat] = claim
                    chances[each.seat] = _in_time(
                        2 * (each.moves + self._later - trip - onward / each.stride)
                    )
        return [share * chance for share, chance in zip(_shares(best, 0.3), chances, strict=True)]

    def _able_to_carry(self, grab: Grab) -> list[bool]:
        contest = self._contest
        laden = {loot.carrier for loot in contest.progress.loot}
        return [
            each.piece.id not in laden and contest.layout.plays(each.seat, grab.role)
            for each in self._fighters
        ]

    def _arrival(self, figure: int, cells: int) -> float:
        """The chance that a figure gets to some cells before the game ends, and unmolested."""
        each = next(each for each in self._fighters if each.piece.id == figure)
        walk = walk_from(self._terrain, cells)
        trip = (walk.costs.get(each.cell, FAR) if each.cell >= 0 else walk.to(each.starts)) / each.stride
        spare = each.moves + self._later - trip
        return _in_time(2 * spare) / (1 + trip * (0.15 + each.damage / 3)) if spare + trip else 0.0

    def _fetch(self, grab: Grab, loot: Loot) -> None:
        contest, layout = self._contest, self._contest.layout
        points = scoring.worth(contest, grab)
        if loot.carrier is not None:
            seat = contest.figures[loot.carrier].seat
            chance = self._arrival(loot.carrier, layout.cells(grab.to, seat))
            self.errands[seat] += chance * scoring.worth(contest, grab, seat)
            self._at_stake(points, 0.05 + 2 * chance * (1 - chance))
        elif loot.cell is not None or (grab.returns and self._later):
            cell = loot.origin if loot.cell is None else loot.cell
            onward = walk_from(self._terrain, layout.cells(grab.to)).costs.get(cell, FAR)
            chances = self._race(1 << cell, onward, self._able_to_carry(grab))
            for seat, chance in enumerate(chances):
                self.pickings[seat] += chance * points
            self._at_stake(points, sum(chances))
        if grab.returns:
            self._at_stake(points, max(0, self._later - 1) / 3)

    def _keep(self, grab: Grab, loot: Loot) -> None:
        contest = self._contest
        now, later = self._schedule(grab)
        if loot.carrier is not None:
            seat = contest.figures[loot.carrier].seat
            self.income[seat] += scoring.worth(contest, grab, seat) if now else 0
            self.keeping[seat] += self._lasting(later)
        elif loot.cell is not None:
            for seat, chance in enumerate(self._race(1 << loot.cell, 0, self._able_to_carry(grab))):
                self.pickings[seat] += chance * (now + self._lasting(later))
        self._each_turn(now, later)

    def _each_turn(self, now: float, later: Sequence[tuple[int, float]]) -> None:
        to_act = sum([each.to_act for each in self._fighters]) / max(1, len(self._fighters))
        self._at_stake(now, to_act / 2)
        if later:
            total = sum([points for _, points in later])
            self.pot += total
            self.variance += total * total / len(later) ** 0.5

    def _escape(self, escape: Escape) -> None:
        contest = self._contest
        for each in self._fighters:
            if contest.layout.plays(each.seat, escape.role) and scoring.is_meant(
                contest, each.piece, escape.who
            ):
                points = scoring.escape_points(contest, escape, each.piece)
                chance = self._arrival(each.piece.id, contest.layout.cells(escape.to, each.seat))
                self.errands[each.seat] += chance * points
                self._at_stake(points, 0.02 + 2 * chance * (1 - chance))

    def _tag(self, tag: Tag) -> None:
        contest = self._contest
        lasting = tag.each_turn * sum([FADE**ahead for ahead in range(self._later)])
        for wall in contest.layout.at(["walls"]):
            owner = contest.progress.tagger(wall.spot)
            if owner is not None:
                self.income[owner] += tag.each_turn
                self.keeping[owner] += lasting
            able = [
                each.seat != owner and contest.layout.plays(each.seat, tag.role) for each in self._fighters
            ]
            points = (tag.points + tag.each_turn + lasting) * (1 if owner is None else 2)
            chances = self._race(wall.mask, 0, able)
            for seat, chance in enumerate(chances):
                self.pickings[seat] += chance * points
            self._at_stake(
                points if owner is None else points - lasting, min(1, sum(chances) + self._later / 8)
            )

    def _take_down(self, hit: TakeDown) -> None:
        points, time = scoring.worth(self._contest, hit), self._later + 0.3
        for _ in self._contest.progress.marked:
            self._at_stake(points, time / (time + 1))
            if hit.passes:
                self._at_stake(points + hit.comeback + hit.rise * self._later / 2, self._later / 3)

    def _survive(self, survive: Survive) -> None:
        contest = self._contest
        now, later = self._schedule(survive)
        for each in self._fighters:
            if contest.layout.plays(each.seat, survive.role) and scoring.is_meant(
                contest, each.piece, survive.who
            ):
                self.income[each.seat] += now
                self.keeping[each.seat] += self._lasting(later)
                self._each_turn(now, later)
