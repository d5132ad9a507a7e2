"""The one way to a game's screens. None is loaded until it is asked for."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from turfwar_rules.core.game import AnyKit
from turfwar_rules.street.maps import StreetMap
from turfwar_tui.drawing.lines import Line
from turfwar_tui.drawing.look import Look
from turfwar_tui.play.mode import PlayMode
from turfwar_tui.play.screen import AnyGameScreen
from turfwar_tui.play.tutorial import Lesson
from turfwar_tui.widgets.scenery import Tile, scenery


class GameClient(NamedTuple):
    screen: Callable[[PlayMode], AnyGameScreen]
    lesson: Callable[[], Lesson]
    roster: Callable[[Any, AnyKit, int], Sequence[Line]] | None = None
    """Draws a gang list in a given width, if the game has gangs."""
    kind_of: Callable[[StreetMap, int], str] | None = None
    """Which tile draws a cell, if the game has maps."""


def _wild() -> GameClient:
    from turfwar_tui.games.wild import lesson, roster, screen, terrain

    return GameClient(screen.WildScreen, lesson.lesson, roster.roster, terrain.kind_of)


def _mean() -> GameClient:
    from turfwar_tui.games.mean import lesson, roster, screen, terrain

    return GameClient(screen.MeanScreen, lesson.lesson, roster.roster, terrain.kind_of)


def _streetwar() -> GameClient:
    from turfwar_tui.games.streetwar import lesson, screen

    return GameClient(screen.StreetwarScreen, lesson.lesson)


_LOADERS = {"wild": _wild, "mean": _mean, "streetwar": _streetwar}


def client_of(game: str) -> GameClient:
    return _LOADERS[game]()


def tiles_of(look: Look, street: StreetMap) -> dict[int, Tile]:
    """A map as its game draws it, with nobody on it."""
    kind_of = client_of(street.game).kind_of
    assert kind_of
    return scenery(look, street, partial(kind_of, street))


def screen_for(mode: PlayMode) -> AnyGameScreen:
    return client_of(mode.game.id).screen(mode)
