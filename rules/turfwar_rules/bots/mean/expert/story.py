"""One imagined run of play, with a tally of what its attacks were worth by their exact odds."""

from turfwar_rules.bots.mean import perks
from turfwar_rules.bots.mean.expert.futures import Throws
from turfwar_rules.bots.mean.worth import gain
from turfwar_rules.core.dice import ScriptedDice
from turfwar_rules.core.game import Step
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.evolve import evolve
from turfwar_rules.mean.state import Attack, Scene


class Story(Step[Scene, ev.Event]):
    __slots__ = ("_seat", "blows", "weight")

    def __init__(self, scene: Scene, seat: int) -> None:
        super().__init__(scene, evolve, ScriptedDice())
        self._seat = seat
        self.blows = 0.0
        """What `seat` could expect from its attacks, less what it could from those on it, in points."""
        self.weight = 1.0
        """How much an attack counts for now."""

    def fight(self, attack: Attack, throws: Throws) -> None:
        scene = self.state
        if scene.figures[attack.attacker].seat == self._seat:
            self.blows += self.weight * gain(scene, attack)
        elif scene.figures[attack.defender].seat == self._seat:
            self.blows -= self.weight * gain(scene, attack)
        self.dice = ScriptedDice(throws.attack + throws.follow_up)
        perks.fight(self, attack)
