"""Sits the app down at a sketch."""

from contextlib import asynccontextmanager

from tests.rules.mean.sketch import Dice
from tests.tui.games.battlefield import at_table, panel, point
from turfwar_rules.host.names import name_players
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.game import GAME
from turfwar_rules.table.record import FORMAT, Entry, Header, Record
from turfwar_rules.table.table import Table
from turfwar_rules.table.timeline import Frame

__all__ = ["SketchTable", "panel", "point", "seated"]


class SketchTable(Table):
    """Starts at a scene. Each command takes its faces from the next of `rolls`, or else from `loaded`."""

    def __init__(self, scene):
        players = name_players(["human", *["normal"] * (len(scene.seats) - 1)])
        initiative = ev.InitiativeRolled(tuple((seat, 6 - seat, 3) for seat in scene.seats), scene.order)
        opening = Entry(0, "start", events=(initiative, ev.Asked(0, scene.pending.question)))
        super().__init__(Record(Header(FORMAT, GAME.id, GAME.revision, players, scene.setup), (opening,)), 1)
        self.timeline.frames[0] = Frame(opening, scene)
        self.loaded, self.rolls = (), []

    def dice(self):
        return Dice(self.rolls.pop(0) if self.rolls else self.loaded)

    @property
    def commands(self):
        return [frame.entry.command for frame in self.timeline.frames[1:]]


@asynccontextmanager
async def seated(folder, sketch, size=(80, 24), **display):
    """Gives the user and the table. No bot plays."""
    table = SketchTable(sketch.scene)
    async with at_table(folder, table, size, **display) as user:
        yield user, table
