"""Everywhere that a figure has a reason to go. How much each reason counts is left to its habits."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from turfwar_rules.bots.mean.errands import ACTIONS_A_TURN, DETOUR
from turfwar_rules.bots.mean.ground import Way, strongholds, way_to
from turfwar_rules.bots.mean.worth import is_wanted, might
from turfwar_rules.mean.board import Board
from turfwar_rules.mean.movement import Surroundings
from turfwar_rules.mean.state import Figure, Scene
from turfwar_rules.street.grid import cells_of, holds
from turfwar_rules.street.missions import scoring
from turfwar_rules.street.missions.lures import Lure, lures, stake

Reason = Literal[
    "post", "spare_post", "shut_post", "next_post", "spare_next_post", "prize", "other_prize",
    "deliver", "escape", "refuge", "hunt", "ward", "enemy",
]  # fmt: skip
REASONS: tuple[Reason, ...] = get_args(Reason)

BLOCK = 3
"""A figure in the street is approached by the block of so many cells a side that it stands in."""
LOST_AT_A_GATE = 1.0
"""A way's length allows for stopping short at a door or a ladder, and may be so much too long."""


class Goal(NamedTuple):
    reason: Reason
    way: Way
    cells: int
    points: float
    time: float
    """The actions that later turns will give for getting there."""


class Offer(NamedTuple):
    """A lure, with what does not change as figures move."""

    lure: Lure
    way: Way
    onward: float
    """The actions that it takes to score, once there."""
    guarded: bool
    """Whether it is loot that the figure can only stand on."""


class Goals:
    """Remembers what the mission offers, so one of these serves one game."""

    def __init__(self) -> None:
        self._offers: dict[Hashable, list[Offer]] = {}
        self._bounties: dict[Hashable, float] = {}

    def offers(self, scene: Scene, figure: Figure) -> list[Offer]:
        if not scene.setup.has_objectives:
            return []
        key = figure.id, scene.turn, scene.progress
        if (offers := self._offers.get(key)) is None:
            places = [lure for lure in lures(scene.contest, figure) if lure.kind != "hunt"]
            offers = self._offers[key] = [_offer(scene, figure, lure) for lure in places]
        return offers

    def bounty(self, scene: Scene, figure: Figure) -> float:
        """What the mission has staked on a marked figure or a carrier."""
        if not is_wanted(scene, figure):
            return 0.0
        key = figure.id, scene.turn, scene.progress
        if (bounty := self._bounties.get(key)) is None:
            rival = (figure.seat + 1) % len(scene.scores)
            bounty = self._bounties[key] = stake(scene.contest, figure, rival)
        return bounty

    def of(self, around: Surroundings) -> list[Goal]:
        """At most one for each reason."""
        scene, figure = around.scene, around.figure
        later = (scene.setup.turns - scene.turn) * ACTIONS_A_TURN
        offers, goals = self.offers(scene, figure), list(self._figures(around, later))
        if (bounty := self.bounty(scene, figure)) and (forts := strongholds(around.board)):
            goals.append(Goal("refuge", way_to(around.board, forts), forts, bounty, ACTIONS_A_TURN))
        if offers:
            goals += _posts(around, offers)
            goals += self._prizes(scene, figure, offers, later)
            for reason in ("deliver", "escape"):
                if ways := [offer for offer in offers if offer.lure.kind == reason]:
                    lure, way, *_ = min(ways, key=lambda offer: offer.way.runs(figure.cell))
                    goals.append(Goal(reason, way, lure.cells, lure.points, later))
        return goals

    def _figures(self, around: Surroundings, later: float) -> Iterator[Goal]:
        scene, figure, board = around.scene, around.figure, around.board
        distance, cell = board.grid.distance, figure.cell
        others = [other for other in scene.figures if other.cell >= 0 and other.id != figure.id]
        wanted = [other for other in others if is_wanted(scene, other)]
        for reason in ("hunt", "ward"):
            if found := [other for other in wanted if (other.seat == figure.seat) == (reason == "ward")]:
                other = min(found, key=lambda other: distance(cell, other.cell))
                way = _way_to_figure(board, other.cell)
                yield Goal(reason, way, 1 << other.cell, self.bounty(scene, other), later)
        if enemies := [other for other in others if other.seat != figure.seat]:
            enemy = min(enemies, key=lambda enemy: distance(cell, enemy.cell) + DETOUR * might(enemy))
            yield Goal("enemy", _way_to_figure(board, enemy.cell), 1 << enemy.cell, 5, later)

    def _prizes(self, scene: Scene, figure: Figure, offers: list[Offer], later: float) -> Iterator[Goal]:
        """Its share of the loot and the walls, when the best placed choose first, and the best other."""
        if not any(offer.lure.kind in ("loot", "tag") for offer in offers):
            return
        claims = [
            (offer.lure.points / (1 + offer.way.runs(each.cell) + offer.onward), each.id, offer)
            for each in scene.gang(figure.seat)
            for offer in self.offers(scene, each)
            if offer.lure.kind in ("loot", "tag")
        ]
        claims.sort(key=lambda claim: -claim[0])
        shares: dict[int, Way] = {}
        for _, claimant, offer in claims:
            if claimant not in shares and offer.way not in shares.values():
                shares[claimant] = offer.way
        found: dict[Reason, Offer] = {}
        for _, claimant, offer in claims:
            if claimant == figure.id:
                found.setdefault("prize" if shares.get(claimant) is offer.way else "other_prize", offer)
        for reason, (lure, way, onward, _) in found.items():
            yield Goal(reason, way, lure.cells, lure.points, later - onward)


def _offer(scene: Scene, figure: Figure, lure: Lure) -> Offer:
    board, contest = scene.setup.board, scene.contest
    onward, guarded = 1.0 if lure.kind == "tag" else 0.0, False
    for index, loot in enumerate(scene.progress.loot if lure.kind == "loot" else ()):
        if loot.cell is not None and holds(lure.cells, loot.cell):
            guarded = not scoring.can_carry(contest, figure, index)
            if home := contest.layout.cells(scoring.grab_of(contest, index).to, figure.seat):
                onward = way_to(board, home).runs(loot.cell)
    return Offer(lure, way_to(board, lure.cells), onward, guarded)


def _posts(around: Surroundings, offers: list[Offer]) -> Iterator[Goal]:
    scene, cell = around.scene, around.figure.cell
    posts = [offer for offer in offers if offer.lure.kind == "hold"]
    posts.sort(key=lambda offer: (offer.lure.opens, offer.way.runs(cell)))
    for index, (lure, way, *_) in enumerate(posts[:2]):
        gates, trip = strongholds(around.board) & lure.cells, way.runs(cell)
        ahead = sum([way.runs(friend) < trip for friend in cells_of(around.occupied & ~around.enemies)])
        spare = lead_on(around, lure.cells) > 0 or ahead > 1 + (around.enemies & lure.cells).bit_count()
        reason: Reason
        if index:
            reason = "spare_next_post" if spare else "next_post"
        elif lure.closes == scene.turn and trip > around.figure.actions + LOST_AT_A_GATE:
            continue
        elif gates and not gates & ~around.enemies and not holds(lure.cells, cell):
            reason = "shut_post"
        else:
            reason = "spare_post" if spare else "post"
        turns = max(lure.opens - scene.turn, min(1, lure.closes - scene.turn))
        yield Goal(reason, way, lure.cells, lure.points, turns * ACTIONS_A_TURN)


def lead_on(around: Surroundings, place: int) -> int:
    """By how many a figure's friends outnumber its enemies on a place."""
    return (around.occupied & place).bit_count() - 2 * (around.enemies & place).bit_count()


@lru_cache(maxsize=8192)
def _way_to_figure(board: Board, cell: int) -> Way:
    """Finding the way to every cell that a figure runs to would cost more than all the rest."""
    if not holds(board.streets, cell):
        return way_to(board, 1 << cell)
    grid = board.grid
    x, y = grid.xy(cell)
    middle = grid.offset(cell, BLOCK // 2 - x % BLOCK, BLOCK // 2 - y % BLOCK)
    return way_to(board, 1 << (middle if middle is not None and holds(board.streets, middle) else cell))
