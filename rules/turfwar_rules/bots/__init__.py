"""Computer players. A bot is a function from a view to a command, so it cannot see a secret."""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from typing import Any, NamedTuple

from turfwar_rules import catalog
from turfwar_rules.bots.judgement import Judgement
from turfwar_rules.bots.style import PLAIN, Level, Style
from turfwar_rules.core.errors import BadRequest, suggestion

LEVELS = ("easy", "normal", "hard", "random", "expert")

Bot = Callable[[Any, Random], Any]


class GameBots(NamedTuple):
    levels: Mapping[str, Level]
    judgement: Judgement[Any]


def _wild() -> GameBots:
    from turfwar_rules.bots.wild.blunders import easy
    from turfwar_rules.bots.wild.expert import expert
    from turfwar_rules.bots.wild.judgement import JUDGEMENT
    from turfwar_rules.bots.wild.policy import normal
    from turfwar_rules.bots.wild.search import hard

    return GameBots({"easy": easy, "normal": normal, "hard": hard, "expert": expert}, JUDGEMENT)


def _mean() -> GameBots:
    from turfwar_rules.bots.mean.blunders import easy
    from turfwar_rules.bots.mean.expert.level import expert
    from turfwar_rules.bots.mean.judgement import JUDGEMENT
    from turfwar_rules.bots.mean.policy import normal
    from turfwar_rules.bots.mean.search import hard

    return GameBots({"easy": easy, "normal": normal, "hard": hard, "expert": expert}, JUDGEMENT)


def _streetwar() -> GameBots:
    from turfwar_rules.bots.streetwar.expert.level import expert
    from turfwar_rules.bots.streetwar.judgement import JUDGEMENT
    from turfwar_rules.bots.streetwar.levels import easy, hard, normal

    return GameBots({"easy": easy, "normal": normal, "hard": hard, "expert": expert}, JUDGEMENT)


_LOADERS = {"wild": _wild, "mean": _mean, "streetwar": _streetwar}


def bots_of(game: str) -> GameBots:
    """They are not loaded until they are asked for."""
    return _LOADERS[catalog.listing(game).id]()


def bot(game: str, level: str) -> Bot:
    return styled_bot(game, level, PLAIN)


def styled_bot(game: str, level: str, style: Style) -> Bot:
    if level not in LEVELS:
        raise BadRequest(
            f'There is no bot "{level}". The bots are: {", ".join(LEVELS)}.{suggestion(level, LEVELS)}'
        )
    legal = catalog.load(game).legal
    if level == "random":
        return lambda view, rng: rng.choice(legal(view))
    return partial(bots_of(game).levels[level], style=style)


def think(game: str, level: str, view: Any, seed: int, style: Style = PLAIN) -> Any:
    """One decision, in a form that a worker process can be handed."""
    return styled_bot(game, level, style)(view, Random(seed))
