"""What a game paints over the street: open doors, reach and aim."""

from rich.cells import cell_len

from turfwar_rules.mean import combat
from turfwar_rules.mean.state import Scene
from turfwar_rules.street.grid import cells_of, holds, mask_of
from turfwar_rules.street.sight import between
from turfwar_tui.games.mean.activation import Activation
from turfwar_tui.games.mean.plans import Plan
from turfwar_tui.games.mean.terrain import kind_of
from turfwar_tui.widgets.canvas import Canvas


def signs(canvas: Canvas, scene: Scene) -> None:
    """A sign goes out while anyone stands on it, or their label would be lost among its letters."""
    street = scene.setup.map
    for sign in street.signs:
        spots = (street.grid.offset(0, sign.x + dx, sign.y) for dx in range((cell_len(sign.text) + 1) // 2))
        cells = mask_of(cell for cell in spots if cell is not None)
        for cell in cells_of(cells if scene.on_street(cells) else 0):
            if "neon" in (lit := canvas.tiles[cell]).ink:
                canvas.lay(cell, kind_of(street, cell), lit.ground)


def openings(canvas: Canvas, scene: Scene) -> None:
    for cell in cells_of(scene.opened):
        kind = "open_door" if holds(scene.setup.board.doors, cell) else "open_window"
        canvas.lay(cell, kind)


def reach(canvas: Canvas, turn: Activation) -> None:
    """A band for each action, each fainter and more thinly dotted than the last."""
    planner = turn.planner
    walk = planner.walking.layers[1]
    canvas.shade(walk, "walk", "walk", 26)
    canvas.shade(planner.within(1) & ~walk, "walk", "run", 18, ink="run")
    for actions, strength, density in ((2, 11, 2), (3, 5, 4)):
        band = planner.within(actions) & ~planner.within(actions - 1)
        canvas.shade(band, "walk", "run", strength, ink="road/walk/70", density=density)


def aim(canvas: Canvas, scene: Scene, plan: Plan) -> None:
    """Where a missile would fly, or a loser be knocked back to."""
    if plan.deed == "missile":
        canvas.trace(between(scene.setup.board.grid, plan.path[-1], plan.spot), "bold warn", "aim")
    elif plan.deed == "knockback" and (cell := combat.knockback_cell(scene, scene.perks[0])) is not None:
        canvas.trace([cell], "cursor", "path")
