"""The one list of games. Listing them loads no rules."""

from collections.abc import Callable
from typing import NamedTuple

from turfwar_rules.core.errors import BadRequest, suggestion
from turfwar_rules.core.game import AnyGame


class Listing(NamedTuple):
    id: str
    title: str
    blurb: str
    author: str
    seats: range
    load: Callable[[], AnyGame]


def _wild() -> AnyGame:
    from turfwar_rules.wild.game import GAME

    return GAME


def _mean() -> AnyGame:
    from turfwar_rules.mean.game import GAME

    return GAME


def _streetwar() -> AnyGame:
    from turfwar_rules.streetwar.game import GAME

    return GAME


GAMES = (
    Listing(
        "wild",
        "Wild in the Streets",
        "A skirmish whose turn order is drawn from a deck",
        "Slow Death Games",
        range(2, 7),
        _wild,
    ),
    Listing(
        "mean",
        "Mean Streets",
        "A skirmish of command dice and morale",
        "Mike Demana (First Command Wargames)",
        range(2, 7),
        _mean,
    ),
    Listing(
        "streetwar",
        "Experience: Streetwar",
        "A card game for a city of 5x5 blocks",
        "Nero",
        range(2, 5),
        _streetwar,
    ),
)


def listing(game: str) -> Listing:
    for entry in GAMES:
        if entry.id == game:
            return entry
    ids = [entry.id for entry in GAMES]
    raise BadRequest(f'There is no game "{game}". The games are: {", ".join(ids)}.{suggestion(game, ids)}')


def load(game: str) -> AnyGame:
    """A game's rules, by id."""
    return listing(game).load()
