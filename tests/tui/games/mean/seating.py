"""Sits the app down at a sketch."""

from contextlib import asynccontextmanager

from tests.rules.mean.sketch import Dice
from tests.tui.driving import make_app, running
from turfwar_rules.host.names import name_players
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.game import GAME
from turfwar_rules.table.record import FORMAT, Entry, Header, Record
from turfwar_rules.table.table import Table
from turfwar_rules.table.timeline import Frame
from turfwar_tui.play.mode import PlayMode
from turfwar_tui.widgets.scenery import SMALL


class SketchTable(Table):
    """Starts at a scene. Its next roll shows the faces in `loaded`."""

    def __init__(self, scene):
        players = name_players(["human", *["normal"] * (len(scene.seats) - 1)])
        initiative = ev.InitiativeRolled(tuple((seat, 6 - seat, 3) for seat in scene.seats), scene.order)
        opening = Entry(0, "start", events=(initiative, ev.Asked(0, scene.pending.question)))
        super().__init__(Record(Header(FORMAT, GAME.id, GAME.revision, players, scene.setup), (opening,)), 1)
        self.timeline.frames[0] = Frame(opening, scene)
        self.loaded = ()

    def dice(self):
        return Dice(self.loaded)

    @property
    def commands(self):
        return [frame.entry.command for frame in self.timeline.frames[1:]]


@asynccontextmanager
async def seated(folder, sketch, size=(80, 24), **display):
    """Gives the user and the table. No bot plays."""
    table = SketchTable(sketch.scene)
    async with running(make_app(folder, **display), size) as user:
        user.app.sit(PlayMode(table, [0]))
        await user.settle()
        user.screen.field.zoom = SMALL
        user.screen.redraw()
        yield user, table


async def point(user, x, y):
    """Takes the cursor to a cell with the arrow keys."""
    from_x, from_y = user.screen.field.grid.xy(user.screen.cursor)
    across = ["right" if x > from_x else "left"] * abs(x - from_x)
    await user.press(*across, *["down" if y > from_y else "up"] * abs(y - from_y))


def panel(user, name):
    """The words of a panel, with single spaces between them."""
    return " ".join(
        user.screen.query_one(f"#{name}").text.replace(user.app.look.marks["divider"], "").split()
    )


def drawn(user, x, y):
    """The two columns that a cell has on the map."""
    field = user.screen.field
    cell, rows = field.grid.cell(x, y), field.text.split("\n")
    return "".join(
        glyph
        for down, row in enumerate(rows)
        for at, glyph in enumerate(row)
        if field.tap_at(at, down) == cell
    )
