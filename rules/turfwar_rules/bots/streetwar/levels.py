"""A greedy policy: the best combo in the city, else any legal command."""

from random import Random

from turfwar_rules.streetwar import combos
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar.referee import legal
from turfwar_rules.streetwar.state import View


def normal(view: View, rng: Random) -> do.Command:
    commands = legal(view)
    if not view.scene.turn.targets and (ready := combos.available(view.scene)):
        return max(ready, key=lambda combo: combos.points(view.scene, combo))
    return rng.choice(commands)
