"""Sits a player at a position drawn as text."""

from contextlib import asynccontextmanager

from tests.rules.streetwar.city import Play
from tests.tui.driving import make_app, running
from turfwar_rules.host.names import name_players
from turfwar_rules.streetwar.game import GAME
from turfwar_rules.table.record import FORMAT, Entry, Header, Record
from turfwar_rules.table.table import Table
from turfwar_tui.play.mode import PlayMode


def table_at(*position, seats="human,normal", **options):
    play = Play(*position, **options)
    header = Header(FORMAT, GAME.id, GAME.revision, name_players(seats.split(",")), play.scene.setup)
    return Table(Record(header, (Entry(0, "start", events=tuple(play.opening)),)), 1)


def sit(app, table):
    """No bot plays, so the other seats move only when a test moves them."""
    humans = [seat for seat, player in enumerate(table.header.players) if player.kind == "human"]
    app.sit(PlayMode(table, humans))


@asynccontextmanager
async def seated(folder, table, size=(80, 24), **display):
    async with running(make_app(folder, **display), size) as user:
        sit(user.app, table)
        await user.settle()
        yield user


async def reads(user, panel):
    """One panel's words, however they were wrapped."""
    await user.settle()
    return " ".join(user.screen.query_one(f"#{panel}").text.split())
