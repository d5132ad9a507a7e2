"""A greedy policy: the best attack within reach, else the cell nearest an enemy."""

from random import Random

from turfwar_rules.mean import combat, control
from turfwar_rules.mean import commands as do
from turfwar_rules.mean.referee import legal
from turfwar_rules.mean.state import View


def normal(view: View, rng: Random) -> do.Command:
    scene, commands = view.scene, legal(view)
    if scene.pool:
        return control.sensible_assignment(scene)[0]
    if scene.perks or scene.activated is None:
        return commands[0]
    figure, grid = scene.active, scene.setup.board.grid
    if attacks := combat.open_attacks(scene, figure.actions - 1):
        best = max(attacks, key=lambda attack: attack.odds.attacker_wins.any)
        return (do.Melee if best.kind == "melee" else do.Missile)(best.defender, figure.actions - 1)
    moves = [command for command in commands if isinstance(command, do.Move)]
    enemies = scene.enemies(figure.seat)
    if moves and enemies and not figure.prone:
        return min(moves, key=lambda move: min(grid.distance(move.cell, enemy.cell) for enemy in enemies))
    return commands[0]
