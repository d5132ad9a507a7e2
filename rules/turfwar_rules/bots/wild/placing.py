"""Setting up: together, facing the enemy, and just out of its reach."""

from itertools import islice
from random import Random

from turfwar_rules.bots.wild import ground
from turfwar_rules.bots.wild.goals import Goals
from turfwar_rules.bots.wild.heat import Heat
from turfwar_rules.street.grid import INCH, cells_of
from turfwar_rules.wild import movement
from turfwar_rules.wild.state import Scene

EXPOSED = 4.0
"""The cost of each enemy that can charge the cell."""
STRAGGLING = 0.5
"""The cost of each inch from the nearest friend."""
HANGING_BACK = 0.25
"""The cost of each inch from the nearest enemy."""
HUDDLING = 1.0
"""The cost of touching a friend, where a throw at either can stray."""
FAR = 24


def placement(scene: Scene, rng: Random) -> int:
    board, figure = scene.setup.board, scene.figures[scene.queue[0]]
    grid, cells = board.grid, movement.setup_cells(scene, figure)
    own, enemy = scene.sides(figure.seat)
    heat = Heat()
    heat.add(board.stops, EXPOSED)
    heat.add(grid.touching(own, board.walls), HUDDLING)
    for other in scene.on_street(enemy):
        heat.add(ground.charge(board, other, other.cell), EXPOSED)
    for sources, cost in ((own, STRAGGLING), (enemy, HANGING_BACK)):
        for near in islice(ground.spread(board, sources), FAR):
            heat.add(cells & ~near, cost)
    Goals(scene, figure).reward(heat, cells)
    if not own and not scene.setup.has_starts:
        # A gang's first figure leaves the middle empty, so that the others have a side of their own.
        middle = grid.cell(grid.width // 2, grid.height // 2)
        radius = INCH * max(grid.width, grid.height) // 4
        heat.add(grid.within(middle, radius) | cells & ~grid.within(middle, radius + 2 * INCH), EXPOSED)
    return rng.choice(list(cells_of(heat.coolest(cells)[0])))
