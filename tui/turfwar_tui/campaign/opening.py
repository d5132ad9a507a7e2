"""The way into a season, whether it is the player's own or one that they share."""

from turfwar_rules.host.live_season import LiveSeason
from turfwar_tui.campaign.own_season import OwnSeasonPage
from turfwar_tui.campaign.season import SeasonPage
from turfwar_tui.screens.app import PageApp


def open_season(app: PageApp, season_id: int) -> None:
    under = app.page_under_games
    if isinstance(under, SeasonPage) and under.live.id == season_id:
        app.leave_game()
    elif not (app.profile.remote and _open_shared(app, season_id)):
        page = OwnSeasonPage(LiveSeason.resume(app.host, season_id, app.profile.owner))
        app.leave_game()
        app.push_screen(page)
        if fight := page.half_played():
            page.play(fight)


def _open_shared(app: PageApp, season_id: int) -> bool:
    """Imported late, since local play has no use for a lobby."""
    from turfwar_tui.campaign.shared.page import SharedSeasonPage
    from turfwar_tui.campaign.shared.server import server_of

    seasons = server_of(app).lobby.seasons
    if not seasons.shares(season_id):
        return False
    page = SharedSeasonPage(seasons.enter(app.profile.owner, season_id))
    app.leave_game()
    app.push_screen(page)
    return True
