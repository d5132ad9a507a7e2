from contextlib import asynccontextmanager

from tests.rules.content.samples import put
from tests.tui.driving import make_app, running
from turfwar_rules.content.gangs.reading import Reading
from turfwar_tui.builder.gangs import GangsScreen

ODD = "[/b][@click=quit]é東🔥"


def builder_app(folder, *gangs, files=(), **display):
    app = make_app(folder, **display)
    for name, text in dict(files).items():
        put(app.profile.library, name, text)
    for gang in gangs:
        app.profile.library.saved.add(Reading(gang))
    return app


@asynccontextmanager
async def building(app, size=(80, 24)):
    """At the builder's first screen. Three down is the player's first gang."""
    async with running(app, size) as user:
        await app.push_screen(GangsScreen())
        yield user


OPEN_FIRST = ("down", "down", "down", "enter")


def kept(app):
    return [each.gang for each in app.profile.library.saved.gangs()]


async def add(user, *names):
    for name in names:
        await user.type(f"/{name}")
        await user.press("enter")
