"""What a game paints over the street: reach, open doors, the mission and the figures."""

from rich.cells import cell_len

from turfwar_rules.mean import combat
from turfwar_rules.mean.state import Figure, Scene
from turfwar_rules.street.grid import cells_of, holds, mask_of
from turfwar_rules.street.sight import between
from turfwar_tui.drawing.look import side
from turfwar_tui.games.mean.activation import Activation
from turfwar_tui.games.mean.naming import Naming
from turfwar_tui.games.mean.plans import Plan
from turfwar_tui.games.mean.terrain import kind_of
from turfwar_tui.widgets.battlefield import Canvas
from turfwar_tui.widgets.scenery import tile


def signs(canvas: Canvas, scene: Scene) -> None:
    """A sign goes out while anyone stands on it, or their label would be lost among its letters."""
    street = scene.setup.map
    for sign in street.signs:
        spots = (street.grid.offset(0, sign.x + dx, sign.y) for dx in range((cell_len(sign.text) + 1) // 2))
        cells = mask_of(cell for cell in spots if cell is not None)
        for cell in cells_of(cells if scene.on_street(cells) else 0):
            if "neon" in (lit := canvas.tiles[cell]).ink:
                canvas.tiles[cell] = tile(canvas.look, kind_of(street, cell))._replace(ground=lit.ground)


def openings(canvas: Canvas, scene: Scene) -> None:
    for cell in cells_of(scene.opened):
        kind = "open_door" if holds(scene.setup.board.doors, cell) else "open_window"
        canvas.tiles[cell] = tile(canvas.look, kind)


def mission(canvas: Canvas, naming: Naming) -> None:
    scene, setup = naming.scene, naming.scene.setup
    for wall in cells_of(mask_of(wall.spot for wall in setup.staged.at(["walls"]))):
        if (seat := scene.tagger(wall)) is None:
            canvas.tiles[wall] = tile(canvas.look, "bare_wall")
        else:
            canvas.put(
                wall,
                naming.marks["star"] + naming.letters[seat],
                f"bold {side(seat)}",
                f"road/{side(seat)}/30",
            )
    for seat in scene.seats:
        for cell in cells_of(setup.home(seat)):
            x, y = setup.board.grid.xy(cell)
            canvas.shade(1 << cell, side(seat), None, 18)
            if (x + y) % 2 == 0:
                canvas.put(cell, naming.marks["home"][0] + naming.letters[seat], side(seat))


def piece(canvas: Canvas, naming: Naming, figure: Figure, cell: int, *, active: bool) -> None:
    dealt = naming.scene.pool and figure.die
    label = f"{naming.marks['dot']}{figure.actions}" if dealt else naming.token(figure)
    below = naming.pips(figure)[0].text or naming.wounds(figure).text
    canvas.figure(cell, label, figure.seat, active=active, below=below)
    colour, drawn = side(figure.seat), canvas.tiles[cell]
    if figure.prone:
        canvas.tiles[cell] = drawn._replace(ink=f"bold {'underline ' * active}{colour}", ground="road/bad/40")
    elif figure.die and not figure.actions and not active:
        canvas.tiles[cell] = drawn._replace(ink="ink", ground=f"{colour}/background/30")


def reach(canvas: Canvas, turn: Activation) -> None:
    """Dots for one action. Further out is only outlined, or it would cover the map."""
    planner, board = turn.planner, turn.board
    walk = planner.walking.layers[1]
    canvas.shade(walk, "walk", "walk", 22)
    canvas.shade(planner.within(1) & ~walk, "run", "run", 13)
    free = board.floor(turn.scene.opened) & ~turn.around.occupied
    for actions, mark, strength in ((2, "two_actions", 8), (3, "three_actions", 4)):
        reached = planner.within(actions)
        band, beyond = reached & ~planner.within(actions - 1), free & ~reached
        rim = band & (beyond << 1 | beyond >> 1 | beyond << board.grid.stride | beyond >> board.grid.stride)
        canvas.shade(band & ~rim, "run", None, strength)
        canvas.shade(rim, "run", mark, strength)


def aim(canvas: Canvas, scene: Scene, plan: Plan) -> None:
    """Where a missile would fly, or a loser be knocked back to."""
    if plan.deed == "missile":
        canvas.trace(between(scene.setup.board.grid, plan.path[-1], plan.spot), "bold warn", "aim")
    elif plan.deed == "knockback" and (cell := combat.knockback_cell(scene, scene.perks[0])) is not None:
        canvas.trace([cell], "cursor", "path")
