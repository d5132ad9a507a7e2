"""Two opinions of each choice: from playing the mission on, and from `hard`'s rougher exchange of blows.

Either way of playing has its own lapses, and a search will pick whatever choice happens to avoid them.
The two seldom lapse together.
"""

from collections.abc import Iterator
from random import Random

from turfwar_rules.bots.mean.expert.futures import Future, futures
from turfwar_rules.bots.mean.expert.lines import Line
from turfwar_rules.bots.mean.expert.playout import Ending, Playouts
from turfwar_rules.bots.mean.luck import Fortune, Luck
from turfwar_rules.bots.mean.replies import Lineup, Replies
from turfwar_rules.mean.state import Scene

SECOND = 0.7
"""The share of the blows that is taken from `hard`'s playouts."""


class Opinions:
    def __init__(self, scene: Scene, seat: int) -> None:
        self._scene, self._playouts, self._replies = scene, Playouts(scene, seat), Replies(scene)

    def dice(self, rng: Random) -> Iterator[tuple[Future, Luck]]:
        fortune = Fortune(self._scene, rng)
        for future in futures(self._scene, self._playouts.turns, rng):
            yield future, fortune.roll()

    def of(self, line: Line | None, lineup: Lineup, dice: tuple[Future, Luck]) -> Ending:
        future, luck = dice
        chance, blows = self._playouts.play(line, lineup, future)
        second = self._replies.play(line.plan if line else None, lineup, luck)
        return Ending(chance, (1 - SECOND) * blows + SECOND * second)
