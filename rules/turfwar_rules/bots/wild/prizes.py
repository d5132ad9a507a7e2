"""What each wound is worth in `hard`'s futures, remembered so that it is quick to ask."""

from turfwar_rules.bots.wild.worth import at_stake, wound_worth
from turfwar_rules.street.missions import scoring
from turfwar_rules.wild.state import AttackKind, Figure, Scene


class Prizes:
    """They hold while the turn, the mission's progress and the leader on points stay the same."""

    def __init__(self, scene: Scene) -> None:
        self._scene, progress = scene, scene.progress
        carriers = [loot.carrier for loot in progress.loot if loot.carrier is not None]
        self.stakes = {
            who: stake
            for who in (*progress.marked, *carriers)
            if (stake := at_stake(scene, scene.figures[who]))
        }
        """What the mission adds to the loss of a figure, for those where it adds anything."""
        self._snatchable = [
            loot.carrier
            for index, loot in enumerate(progress.loot)
            if loot.carrier is not None and scoring.grab_of(scene.contest, index).snatch
        ]
        self._known: dict[tuple[int, int], float] = {}

    def of(self, figure: Figure, kind: AttackKind) -> float:
        """What the figure's next wound is worth. In a fight, that may take its loot too."""
        key = figure.id, figure.wounds
        if (prize := self._known.get(key)) is None:
            prize = self._known[key] = wound_worth(self._scene, figure)
        if figure.id in self._snatchable and kind == "fight":
            return prize + self.stakes.get(figure.id, 0)
        return prize
