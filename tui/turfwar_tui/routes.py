"""The screen behind each route. Each is imported late, so that the home screen waits for none of them."""

from turfwar_rules import catalog
from turfwar_tui.screens.app import PageApp, Route
from turfwar_tui.screens.page import Page


def screen_at(route: Route, app: PageApp) -> Page:
    match route:
        case Route.NEW_GAME:
            from turfwar_tui.screens.new_game import NewGame

            return NewGame()
        case Route.CAMPAIGN:
            from turfwar_tui.campaign.campaigns import first_page

            return first_page(app)
        case Route.SHARED_CAMPAIGNS:
            from turfwar_tui.campaign.shared.campaigns import SharedCampaigns

            return SharedCampaigns()
        case Route.LADDER:
            from turfwar_tui.screens.ladder import LadderPage

            return LadderPage()
        case Route.DAILY:
            from turfwar_tui.screens.daily import DailyPage

            return DailyPage()
        case Route.DAILY_BOARD:
            from turfwar_tui.club.standings import DailyBoardPage

            return DailyBoardPage()
        case Route.PUZZLES:
            from turfwar_tui.puzzles.page import PuzzlesPage

            return PuzzlesPage()
        case Route.GANGS:
            from turfwar_tui.builder.gangs import GangsScreen

            return GangsScreen()
        case Route.LESSONS:
            from turfwar_tui.screens.lessons import lesson_menu

            return lesson_menu(app)
        case Route.HISTORY:
            from turfwar_tui.screens.history import History

            return History()
        case Route.RULES:
            from turfwar_tui.screens.help import Help

            return Help(catalog.GAMES[0].id)
        case Route.SETTINGS:
            from turfwar_tui.screens.settings import SettingsPage

            return SettingsPage()
