"""Set-up in a place that the mission gives: the cells to try, and how the rest would then stand."""

from random import Random

from msgspec.structs import replace

from turfwar_rules.bots.mean.ground import closest, strongholds
from turfwar_rules.bots.mean.policy import normal
from turfwar_rules.core.game import Decision
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_rules.mean import flow
from turfwar_rules.mean.evolve import evolve
from turfwar_rules.mean.state import Scene, View
from turfwar_rules.street.grid import cells_of, holds, mask_of

WAYS_IN = 4


def cells_to_try(scene: Scene, seat: int, rng: Random) -> list[int]:
    """`normal`'s first. On a gang's own side, far from anything, that is the only one."""
    usual, cells = _usual(scene, seat, rng), flow.deployment_cells(scene, seat)
    if holds(scene.setup.zone(seat), usual):
        return [usual]
    board = scene.setup.board
    ways_in = list(cells_of(cells & strongholds(board)))
    loot = mask_of(loot.cell for loot in scene.progress.loot if loot.cell is not None)
    sides = [next(cells_of(scene.setup.zone(each))) for each in scene.seats]
    tried = [
        usual,
        *rng.sample(ways_in, min(WAYS_IN, len(ways_in))),
        *[closest(board.grid, cell, cells) for cell in (*cells_of(loot), *sides)],
    ]
    return list(dict.fromkeys(tried))


def all_placed(scene: Scene, seat: int, cell: int, rng: Random) -> Scene:
    """As the set-up ends, if the seat's next figure starts on a cell and `normal` places the rest."""
    scene = evolve(scene, ev.Placed(scene.yet_to_deploy()[0].id, cell))
    for each in scene.order[scene.order.index(seat) :]:
        scene = replace(scene, seat=each)
        for figure in scene.yet_to_deploy():
            scene = evolve(scene, ev.Placed(figure.id, _usual(scene, each, rng)))
    return scene


def _usual(scene: Scene, seat: int, rng: Random) -> int:
    command = normal(View(replace(scene, pending=Decision(seat, "deployment")), seat), rng)
    assert isinstance(command, do.Place)
    return command.cell
