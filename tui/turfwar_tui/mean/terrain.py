"""The street as it stands: which tile draws each cell, what the game has changed, and the key to it all."""

from functools import partial

from turfwar_rules.mean.board import LEGEND, ZONES
from turfwar_rules.mean.state import Figure, Scene
from turfwar_rules.street.grid import cells_of, holds
from turfwar_rules.street.maps import StreetMap
from turfwar_tui.lines import Line
from turfwar_tui.look import Look, side
from turfwar_tui.mean.activation import Activation
from turfwar_tui.mean.cast import Cast
from turfwar_tui.widgets.battlefield import Canvas
from turfwar_tui.widgets.legend import figure_row, mark_row, reach_rows, sample_row, terrain_row
from turfwar_tui.widgets.scenery import beside, common_kind, tile

_NOTES = {
    "#": "blocks movement and sight",
    "*": "blocks movement and sight",
    "^": "reached by a ladder; its edge is partial cover",
    "H": "two actions up or down",
    "f": "one action to climb; -1 to attack across",
    "l": "one action to climb; -1 to attack across; partial cover",
} | dict.fromkeys("cdt", "in the way; partial cover")
_OPENINGS = {
    "D": ("one action to open and go through", "+1 to defend; partial cover"),
    "W": ("one action to open and go through", "one action to climb; +2 to defend"),
}


def kind_of(street: StreetMap, cell: int) -> str:
    symbol = street.symbol(cell)
    if symbol in "Wl":
        run = "#*W^" if symbol == "W" else "l"
        across = any((beside(street, cell, dx, 0) or " ") in run for dx in (-1, 1))
        return f"{LEGEND[symbol].replace(' ', '_')}_{'across' if across else 'down'}"
    if symbol in ZONES:
        return "street"
    return "building" if symbol in "#*" else common_kind(street, cell) or LEGEND[symbol]


def describe(cast: Cast, cell: int) -> Line:
    scene = cast.scene
    board, symbol = scene.setup.board, scene.setup.map.symbol(cell)
    if owners := [cast.gang(seat) for seat in scene.seats if holds(scene.setup.home(seat), cell)]:
        return ["Home of ", owners[0], *(word for owner in owners[1:] for word in (" and ", owner))]
    if symbol == "*" and scene.setup.mission == "tagging":
        owner = scene.tagger(cell)
        return "A bare wall, to tag" if owner is None else ["Tagged by ", cast.gang(owner)]
    if symbol in _OPENINGS:
        opened = holds(scene.opened, cell)
        return f"{'Open' if opened else 'Closed'} {board.name(cell)}: {_OPENINGS[symbol][opened]}"
    name = "Street" if symbol in ZONES else "Wall" if symbol == "*" else board.name(cell).capitalize()
    return f"{name}: {_NOTES[symbol]}" if symbol in _NOTES else name


def paint_openings(canvas: Canvas, scene: Scene) -> None:
    for cell in cells_of(scene.opened):
        kind = "open_door" if holds(scene.setup.board.doors, cell) else "open_window"
        canvas.tiles[cell] = tile(canvas.look, kind)


def paint_mission(canvas: Canvas, cast: Cast) -> None:
    scene, setup = cast.scene, cast.scene.setup
    for wall in cells_of(setup.board.tag_walls if setup.mission == "tagging" else 0):
        if (seat := scene.tagger(wall)) is None:
            canvas.tiles[wall] = tile(canvas.look, "bare_wall")
        else:
            canvas.put(
                wall, cast.marks["star"] + cast.letters[seat], f"bold {side(seat)}", f"road/{side(seat)}/30"
            )
    for home in dict.fromkeys(map(setup.home, scene.seats)):
        owners = [seat for seat in scene.seats if setup.home(seat) == home]
        for cell in cells_of(home):
            x, y = setup.board.grid.xy(cell)
            seat = owners[y % len(owners)]
            canvas.shade(1 << cell, side(seat), None, 18)
            if (x + y) % 2 == 0:
                canvas.put(cell, cast.marks["home"][0] + cast.letters[seat], side(seat))


def paint_figure(canvas: Canvas, cast: Cast, figure: Figure, cell: int, *, active: bool) -> None:
    dealt = cast.scene.pool and figure.die
    label = f"{cast.marks['dot']}{figure.actions}" if dealt else cast.token(figure)
    below = cast.pips(figure)[0].text or cast.wounds(figure).text
    canvas.figure(cell, label, figure.seat, active=active, below=below)
    colour, drawn = side(figure.seat), canvas.tiles[cell]
    if figure.prone:
        canvas.tiles[cell] = drawn._replace(ink=f"bold {'underline ' * active}{colour}", ground="road/bad/40")
    elif figure.die and not figure.actions and not active:
        canvas.tiles[cell] = drawn._replace(ink="ink", ground=f"{colour}/background/40")


def paint_reach(canvas: Canvas, turn: Activation) -> None:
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


def legend(look: Look, letter: str) -> list[Line]:
    terrain, marks = partial(terrain_row, look), look.marks
    return [
        figure_row(f"{letter}1"),
        sample_row(f"{letter.lower()}1", "bold side1 on road/bad/40", "A prone figure has a small letter."),
        sample_row(f"{letter}1", "ink on side1/background/40", "A figure that has had its turn."),
        sample_row(f"{marks['dot']}2", "bold ink on side1", "While dice are shared out: two actions."),
        *reach_rows(look),
        mark_row(look, "two_actions", "run", "As far as two actions go."),
        mark_row(look, "three_actions", "run", "As far as three actions go."),
        terrain("building", "A wall."),
        terrain("indoors", "Indoors."),
        terrain("roof", "A roof."),
        terrain("ladder", "A ladder to a roof."),
        terrain("door", "A closed door."),
        terrain("open_door", "An open door."),
        terrain("window_across", "A closed window. It lets sight through."),
        terrain("open_window", "An open window."),
        terrain("fence", "A fence, to climb."),
        terrain("low_wall_across", "A low wall, to climb or shelter behind."),
        terrain("car", "A car. Like a tree or a dumpster, it is partial cover."),
        terrain("bare_wall", "A wall to tag."),
        sample_row(marks["star"] + letter, "bold side1", "A wall with that gang's tag."),
        sample_row(marks["home"][0] + letter, "side1", "That gang's home."),
        "",
        f"Beside a name: {marks['action']} an action left, {marks['spent_action']} one spent, "
        f"{marks['wound']}2 two wounds, {marks['star']} the Boss.",
        "In the log, each die is in brackets, and Combat Rating (CR) comes next: [4]+6-1 = 9.",
    ]
