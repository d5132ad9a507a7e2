"""What the instinct needs to know of a figure, worked out once for each state that it is in."""

from itertools import islice

from turfwar_rules.bots.wild import ground
from turfwar_rules.bots.wild.skills import skills
from turfwar_rules.street.grid import INCH, cells_of
from turfwar_rules.wild import combat, movement
from turfwar_rules.wild import traits as tr
from turfwar_rules.wild.board import Board
from turfwar_rules.wild.odds import wound_chance
from turfwar_rules.wild.state import Figure, Where

MOST_LEAD = 50
CHANCE = [wound_chance(lead) for lead in (*range(MOST_LEAD + 1), *range(-MOST_LEAD, 0))]
"""By the attacker's lead, which may be negative."""
MOST_SKILL = 12
"""Skills are capped, so that no lead falls outside the table."""
USUAL_SKILL, USUAL_DODGE = 3, 2
MOST_EXITS = 8


def _capped(skill: int) -> int:
    return max(-MOST_SKILL, min(MOST_SKILL, skill))


class Profile:
    def __init__(self, board: Board, figure: Figure, came_from: Where) -> None:
        self._board = board
        fight, charging, throw, backing = skills(figure, came_from)
        self.fight, self.charging, self.throw = _capped(fight), _capped(charging), _capped(throw)
        self.backing = min(backing, 3)
        self.dodge, self.move = _capped(figure.dodge), figure.move
        self.skill = max(self.charging, self.throw + combat.MOVED.amount)
        self.might: float = (
            CHANCE[self.skill - USUAL_SKILL] * figure.wounds / CHANCE[USUAL_SKILL - self.dodge]
        ) ** 0.5
        """What it is worth in a fight, where the usual figure has about 1."""
        self.range = combat.throw_range(figure)
        self.point_blank = combat.throws_in_contact(figure)
        knacks = [trait.power for trait in figure.traits if isinstance(trait.power, tr.Knack)]
        self.alone = min(4, max([0, *[knack.amount for knack in knacks if knack.when == "alone"]]))
        self.lurks = any(knack.when == "emerging" and knack.amount > 0 for knack in knacks)
        counter = figure.power(tr.Counter)
        self.counter = counter.margin if counter else 0
        shove = figure.power(tr.Shove)
        self.pins = min(4, shove.pinned) if shove else 0
        self.mends = figure.power(tr.Mend) is not None
        self.follows_up = figure.power(tr.FollowUp) is not None
        self._reaches: dict[int, int] = {}

    def reach(self, figure: Figure) -> int:
        """The cells that it can attack in its next activation, whoever is in the way."""
        if cells := self._reaches.get(figure.cell):
            return cells
        board = self._board
        starts = ground.starts(board, figure) & board.floor
        # A walk and a long throw cover about as much ground as a run of their length.
        move = (
            max(self.move, (self.move + self.range // INCH) // 2) if self.throw >= self.fight else self.move
        )
        cells, passable = 0, movement.ground_for(board, figure)
        for start in islice(cells_of(starts), MOST_EXITS):
            cells |= ground.strides_of(board, start, move, passable)[2]
        self._reaches[figure.cell] = cells
        return cells


Seen = tuple[Figure, Profile, int, bool]
"""A figure, its profile, the cells that it can attack, and whether it has yet to act this turn."""


class Profiles:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._known: dict[object, Profile] = {}
        self._latest: dict[int, tuple[Figure, Profile, int]] = {}

    def in_play(self, figures: tuple[Figure, ...]) -> list[tuple[Figure, Profile, int]]:
        """Each with its profile and its reach. Most are as they were when last asked about."""
        found, latest = [], self._latest
        for figure in figures:
            if figure.cell >= 0:
                entry = latest.get(figure.id)
                if not entry or entry[0] is not figure:
                    profile = self.of(figure, figure.where)
                    entry = latest[figure.id] = figure, profile, profile.reach(figure)
                found.append(entry)
        return found

    def of(self, figure: Figure, came_from: Where) -> Profile:
        key = figure.id, figure.wounds, figure.where, came_from, figure.boosts
        profile = self._known.get(key)
        if profile is None:
            profile = self._known[key] = Profile(self._board, figure, came_from)
        return profile
