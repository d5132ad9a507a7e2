"""What a player can point at, each with the commands that it comes to.

Pointing at an enemy is enough to move and attack: the plan picks the path.
"""

from collections.abc import Sequence

from turfwar_rules.analysis.threats.wild import WildThreats
from turfwar_rules.analysis.wild_stakes import promise
from turfwar_rules.street.grid import cells_of, holds
from turfwar_rules.wild import combat, movement
from turfwar_rules.wild import commands as do
from turfwar_rules.wild.referee import legal
from turfwar_rules.wild.state import Scene, View
from turfwar_tui.games.wild import errands
from turfwar_tui.games.wild.mover import Mover, Plan, strike


def plans_for(view: View, question: str) -> list[Plan]:
    """The plans that Tab visits, the most promising first."""
    scene = view.scene
    if question == "moving":
        return Mover(scene).plans(WildThreats(view, scene.active.id))
    if question == "setup":
        return [Plan(cell, (do.Place(cell),)) for cell in _starting_spots(scene)]
    if question == "attacking":
        return _after_moving(scene)
    if question in ("hiding", "transit"):
        return [Plan(cell, (do.Emerge(cell),), purpose=purpose) for cell, purpose in errands.exits(scene)]
    return [Plan(_spot(scene, command), (command,)) for command in legal(view) if command != do.Pass()]


def throws(plans: Sequence[Plan]) -> list[Plan]:
    return [plan for plan in plans if isinstance(plan.commands[-1], do.Throw)]


def hides(plans: Sequence[Plan]) -> list[Plan]:
    """The nearest first."""
    found = (plan for plan in plans if isinstance(plan.commands[-1], do.Hide))
    return sorted(found, key=lambda plan: plan.halves)


def _after_moving(scene: Scene) -> list[Plan]:
    """Finishing has a key of its own, and is a plan too where the first of the others would be a mistake."""
    figure = scene.active
    attacks = sorted(combat.open_attacks(scene), key=lambda attack: -promise(scene, attack))
    needed = scene.progress.carried_by(figure.id) is not None or errands.serves(scene, figure.cell)
    finishes = promise(scene, attacks[0]) < 0 if attacks else needed
    return [
        *([Plan(figure.cell, (do.Pass(),))] if finishes or errands.would_tag(scene) else []),
        *(Plan(scene.figures[attack.defender].cell, (strike(attack),), attack=attack) for attack in attacks),
        *(Plan(place, (do.Hide(place),)) for place in cells_of(movement.hideouts_beside(scene, figure.cell))),
    ]


def plan_at(scene: Scene, question: str, cell: int, *, eager: bool = False) -> Plan | None:
    """What pointing at a cell means, where it is none of the plans that Tab visits.

    If `eager`, a move that opens just one attack, a safe one, and nothing else to do, goes on to make it.
    """
    if question == "setup" and holds(movement.setup_cells(scene, scene.figures[scene.queue[0]]), cell):
        return Plan(cell, (do.Place(cell),))
    if question == "moving":
        mover = Mover(scene)
        if cell == scene.active.cell or holds(mover.routes.cells, cell):
            return mover.move_and_attack(cell) if eager else mover.move(cell)
        if holds(scene.sides(scene.active.seat)[1], cell) and (closer := mover.towards(cell)) is not None:
            return mover.move(closer)._replace(spot=cell)
    return None


def refused_at(scene: Scene, question: str, cell: int) -> do.Command | None:
    """What a cell with no plan would ask for. The referee then says which rule forbids it."""
    figure = next(iter(scene.on_street(1 << cell)), None)
    match question:
        case "setup":
            return do.Place(cell)
        case "moving":
            return do.Move(cell)
        case "hiding" | "transit":
            return do.Emerge(cell)
        case "attacking":
            return do.Throw(figure.id) if figure else do.Hide(cell) if _is_hideout(scene, cell) else None
        case "activating":
            return do.Activate(figure.id) if figure else None
    return do.PlayEvent(figure.id) if figure and question != "events" else None


def _is_hideout(scene: Scene, cell: int) -> bool:
    return holds(scene.setup.board.hideouts, cell)


def _spot(scene: Scene, command: do.Command) -> int | None:
    match command:
        case do.Activate(figure=int(figure)) | do.PlayEvent(target=int(figure)):
            return scene.figures[figure].cell
    return None


def _starting_spots(scene: Scene) -> list[int]:
    """Beside the last friend placed, and then round the edges of the map."""
    figure, grid = scene.figures[scene.queue[0]], scene.setup.board.grid
    cells = movement.setup_cells(scene, figure)
    friends = [other.cell for other in scene.on_street() if other.seat == figure.seat]
    edges = [(1, 3), (5, 3), (3, 1), (3, 5), (3, 3)]
    anchors = [*friends[-1:], *(grid.cell(grid.width * x // 6, grid.height * y // 6) for x, y in edges)]
    return list(dict.fromkeys(next(cells_of(grid.nearest(anchor, cells))) for anchor in anchors))
