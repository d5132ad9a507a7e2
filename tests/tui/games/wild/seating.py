"""Sits the app down at a sketch."""

from contextlib import asynccontextmanager

from tests.rules.wild.sketch import Dice
from tests.tui.games.battlefield import at_table
from turfwar_rules.host.names import name_players
from turfwar_rules.table.record import FORMAT, Entry, Header, Record
from turfwar_rules.table.table import Table
from turfwar_rules.table.timeline import Frame
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.game import GAME


class SketchTable(Table):
    """Starts at a sketch. Whichever command next rolls a d10 gets the faces in `loaded`."""

    def __init__(self, sketch):
        scene = sketch.scene
        opening = Entry(0, "start", events=(ev.Asked(*sketch.asked),))
        header = Header(FORMAT, GAME.id, GAME.revision, name_players(["human", "normal"]), scene.setup)
        super().__init__(Record(header, (opening,)), 1)
        self.timeline.frames[0] = Frame(opening, sketch.state)
        self.loaded = ()

    def dice(self):
        return _Loaded(self.loaded)

    def reply(self, *commands):
        for command in commands:
            self.submit(1, command, self.seq)

    @property
    def commands(self):
        """The first seat's."""
        return [frame.entry.command for frame in self.timeline.frames[1:] if frame.entry.seat == 0]


class _Loaded(Dice):
    def _face(self, sides):
        return super()._face(sides) if sides == 10 else 1


@asynccontextmanager
async def seated(folder, sketch, size=(80, 24), **display):
    """Gives the user and the table."""
    table = SketchTable(sketch)
    async with at_table(folder, table, size, **display) as user:
        yield user, table
