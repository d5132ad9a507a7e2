"""What a mission has put at stake: on each figure's life, and on its being in each place."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from turfwar_rules.bots.wild.expert.weights import Weights
from turfwar_rules.bots.wild.goals import timely_lures
from turfwar_rules.bots.wild.worth import at_stake
from turfwar_rules.street.missions import scoring
from turfwar_rules.street.missions.lures import lures
from turfwar_rules.street.missions.parts import Grab, Tag
from turfwar_rules.wild.state import AttackKind, Figure, Scene


class Goal(NamedTuple):
    kind: Literal["hold", "loot", "deliver", "escape", "tag", "guard", "restock"]
    cells: int
    points: float
    first: int
    last: int
    """The turns in which it counts, with this one as 0."""
    wait: int = 0
    """For loot, how many turns are to pass before any scores."""


class Agenda:
    """All that holds while the turn, the mission's progress and the leader on points stay the same."""

    def __init__(self, scene: Scene, weights: Weights) -> None:
        self._scene, self.weights = scene, weights
        progress, left = scene.progress, scene.setup.turns - scene.turn
        self.carriers = {
            loot.carrier: scoring.grab_of(scene.contest, index)
            for index, loot in enumerate(progress.loot)
            if loot.carrier is not None
        }
        self._special = {*progress.marked, *self.carriers}
        self.stakes = {
            who: stake for who in sorted(self._special) if (stake := at_stake(scene, scene.figures[who]))
        }
        """What the mission adds to the loss of a figure, for those where it adds anything."""
        self._rate = scene.setup.staged.mission.takeouts / 100 + weights.manpower * (left + 0.2) / (
            left + 1.5
        )
        odds = weights.finish if left else weights.last_finish
        self._finish = odds / (1 + odds)
        self._losses: dict[tuple[int, int], float] = {}
        self._goals: dict[int, list[Goal]] = {}

    def loss(self, figure: Figure) -> float:
        """What its next wound would cost its gang."""
        key = figure.id, figure.wounds
        if (loss := self._losses.get(key)) is None:
            loss = self._losses[key] = self._wound(figure, self.weights.self_care)
        return loss

    def _wound(self, figure: Figure, care: float) -> float:
        share = (1 - self._finish) / figure.card.wounds + (self._finish if figure.wounds == 1 else 0)
        return share * (self._rate * figure.worth + care * self.stakes.get(figure.id, 0))

    def prize(self, figure: Figure, kind: AttackKind) -> float:
        """The same to an attacker. A fight may take its loot too."""
        prize = self._wound(figure, self.weights.bounty)
        if kind == "fight" and figure.id in self.carriers and self.carriers[figure.id].snatch:
            return prize + self.weights.snatch * self.stakes.get(figure.id, 0)
        return prize

    def income(self, figure: Figure) -> int:
        """What a carrier scores by being on the street as this turn ends."""
        grab, contest = self.carriers[figure.id], self._scene.contest
        return (
            0 if grab.to or not scoring.is_open(contest, grab) else scoring.worth(contest, grab, figure.seat)
        )

    def goals(self, figure: Figure) -> list[Goal]:
        key = figure.id if figure.id in self._special else ~figure.seat
        if (found := self._goals.get(key)) is None:
            found = self._goals[key] = [*self._lures(figure), *self._posts(figure)]
        return found

    def _lures(self, figure: Figure) -> Iterator[Goal]:
        scene = self._scene
        grabs = scoring.objectives(scene.setup.staged, Grab)
        delivers = any(grab.to for grab in grabs)
        wait = max(
            0, min([scoring.first_turn(scene.contest, grab) for grab in grabs], default=0) - scene.turn
        )
        for lure in timely_lures(scene, figure) if scene.setup.has_objectives else ():
            if lure.kind != "hunt" and lure.cells:
                last = lure.closes - scene.turn - (1 if delivers and lure.kind == "loot" else 0)
                yield Goal(lure.kind, lure.cells, lure.points, max(0, lure.opens - scene.turn), last, wait)

    def _posts(self, figure: Figure) -> Iterator[Goal]:
        """Where there is nothing to take yet: walls to keep, ways out to bar, and loot that will be back."""
        scene, contest = self._scene, self._scene.contest
        left = scene.setup.turns - scene.turn
        for tag in scoring.objectives(contest.layout, Tag, figure.seat):
            for wall in contest.layout.at(["walls"]):
                if scene.progress.tagger(wall.spot) == figure.seat:
                    yield Goal("guard", wall.mask, 2 * tag.points, 0, left)
        for who in scene.progress.marked:
            if (rival := scene.figures[who]).seat != figure.seat:
                for lure in lures(contest, rival):
                    if lure.kind == "escape" and lure.cells:
                        yield Goal("guard", lure.cells, lure.points, max(0, lure.opens - scene.turn), left)
        for index, loot in enumerate(scene.progress.loot):
            grab = scoring.grab_of(contest, index)
            if grab.returns and loot.cell is None and left > 1 and scoring.can_carry(contest, figure, index):
                first, points = 1 if loot.carrier is None else 2, scoring.worth(contest, grab, figure.seat)
                if first < left:
                    yield Goal("restock", 1 << loot.origin, points, first, left - 1)
