"""An app with a saved season that has come as far as a test needs."""

from contextlib import asynccontextmanager

from tests.rules.campaign.seasons import ONE_HUMAN, play_until, season
from tests.tui.driving import make_app, running
from turfwar_rules.storage import seasons

DUEL = ("human", "easy")


def app_with(folder, played, **display):
    app = make_app(folder, **display)
    seasons.adopt(app.profile.store, played, app.profile.owner)
    return app


def app_at(folder, night, phase, game="mean", kinds=ONE_HUMAN, seed=1, nights=8, **display):
    """At the home screen, where Enter continues the season."""
    return app_with(folder, play_until(season(game, kinds, seed, nights), night, phase), **display)


@asynccontextmanager
async def opened(app, size=(80, 24)):
    """On the page of the first season."""
    async with running(app, size) as user:
        app.open_campaign(1)
        await user.settle()
        yield user


def scene_of(user):
    return user.app.page_under_games.live.scene
