"""Plays on by habit from a choice, and gives the chance of winning that is left."""

from collections.abc import Callable

from turfwar_rules.bots.judgement import shares
from turfwar_rules.bots.mean.expert.futures import Future
from turfwar_rules.bots.mean.expert.habits import Habits, lead_of
from turfwar_rules.bots.mean.expert.instinct import Instinct, Story
from turfwar_rules.bots.mean.expert.prospects import chance
from turfwar_rules.bots.mean.worth import turns_left
from turfwar_rules.core.game import Outcome
from turfwar_rules.mean.state import Scene

Opening = Callable[[Story], None]
"""Makes the choice that is being tried."""

MARGIN = 0.002
"""What a point of lead adds to a chance, so that a game that is all but over is still played sensibly."""


class Playouts:
    def __init__(self, scene: Scene, seat: int, habits: Habits) -> None:
        self._scene, self._seat, self._habits = scene, seat, habits
        self.instinct = Instinct(habits.best)

    def glance(self, opening: Opening, future: Future) -> float:
        """To the end of this phase."""
        story = self._begun(opening, future)
        next(self.instinct.phases(story), None)
        return self._worth(story.state)

    def play(self, opening: Opening, future: Future) -> float:
        """Until every rival has had a phase to reply in."""
        story = self._begun(opening, future)
        replies = len(self._scene.scores) - len(self._scene.gone) - 1
        for scene in self.instinct.phases(story):
            if replies <= 0 and not _is_last_phase(scene):
                break
            replies -= scene.seat != self._seat
        return self._worth(story.state)

    def _begun(self, opening: Opening, future: Future) -> Story:
        story = Story(self._scene, future)
        story.cue_dice()
        opening(story)
        return story

    def _worth(self, scene: Scene) -> float:
        seat = self._seat
        if isinstance(scene.pending, Outcome):
            return shares(scene.pending)[seat] + MARGIN * lead_of(scene, seat)
        return chance(scene, seat, self._habits) + MARGIN * lead_of(scene, seat)


def _is_last_phase(scene: Scene) -> bool:
    return turns_left(scene) == 1 and scene.seat == scene.order[-1]
