"""An app with a saved season that has come as far as a test needs."""

from tests.rules.campaign.seasons import ONE_HUMAN, play_until, season
from tests.tui.driving import make_app
from turfwar_rules.storage import seasons


def app_at(folder, night, phase, game="mean", kinds=ONE_HUMAN, seed=1, nights=8, **display):
    """At the home screen, where Enter continues the season."""
    app = make_app(folder, **display)
    played = play_until(season(game, kinds, seed, nights), night, phase)
    seasons.adopt(app.profile.store, played, app.profile.owner)
    return app
