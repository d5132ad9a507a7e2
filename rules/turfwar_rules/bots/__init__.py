"""Computer players. A bot is a function from a view to a command, so it cannot see a secret.

Each game has a package here that offers `easy`, `normal`, `hard` and `advise`.
"""

from collections.abc import Callable
from importlib import import_module
from random import Random
from typing import Any, Generic

from msgspec import Struct

from turfwar_rules import catalog
from turfwar_rules.core.errors import BadRequest, suggestion
from turfwar_rules.core.game import CommandT

LEVELS = ("easy", "normal", "hard", "random")

Bot = Callable[[Any, Random], Any]


class Advice(Struct, Generic[CommandT], frozen=True):
    """What `hard` would do, and one line that says so and why."""

    command: CommandT
    reason: str


def bot(game: str, level: str) -> Bot:
    if level not in LEVELS:
        raise BadRequest(
            f'There is no bot "{level}". The bots are: {", ".join(LEVELS)}.{suggestion(level, LEVELS)}'
        )
    legal = catalog.load(game).legal
    if level == "random":
        return lambda view, rng: rng.choice(legal(view))
    policy: Bot = getattr(import_module(f"{__name__}.{game}"), level)
    return policy


def think(game: str, level: str, view: Any, seed: int) -> Any:
    """One decision, in a form that a worker process can be handed."""
    return bot(game, level)(view, Random(seed))


def advise(game: str, view: Any, seed: int) -> Advice[Any]:
    advice: Advice[Any] = import_module(f"{__name__}.{catalog.listing(game).id}").advise(view, Random(seed))
    return advice
