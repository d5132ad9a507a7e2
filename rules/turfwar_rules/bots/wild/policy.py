"""A greedy policy: the best attack within reach, else the cell nearest an enemy."""

from random import Random

from turfwar_rules.core.game import Decision
from turfwar_rules.wild import combat
from turfwar_rules.wild import commands as do
from turfwar_rules.wild.referee import legal
from turfwar_rules.wild.state import View


def normal(view: View, rng: Random) -> do.Command:
    scene, commands = view.scene, legal(view)
    assert isinstance(scene.pending, Decision)
    if scene.pending.question == "setup":
        return rng.choice(commands)
    enemies = [figure.cell for figure in scene.on_street() if figure.seat != view.viewer]
    if scene.pending.question == "moving" and enemies:
        grid = scene.setup.board.grid

        def gap(command: do.Command) -> int:
            cell = command.cell if isinstance(command, do.Move) else scene.active.cell
            return min(grid.distance(cell, enemy) for enemy in enemies)

        return min(commands, key=gap)
    if scene.pending.question == "attacking" and (attacks := combat.open_attacks(scene)):
        return commands[attacks.index(max(attacks, key=combat.chance))]
    return commands[0]
