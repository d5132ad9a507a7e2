"""Every type of event, of every game, has a fold."""

from importlib import import_module
from typing import get_args

import msgspec
import pytest

from turfwar_rules import catalog
from turfwar_rules.content.library import make_setup


def has_a_fold(game, kind):
    """A fold is looked up by the event's type. Whatever it makes of an empty event, it has been found."""
    try:
        game.evolve(game.initial(make_setup(game, 2)), kind(**dict.fromkeys(kind.__struct_fields__, 0)))
    except Exception as error:
        return not (isinstance(error, KeyError) and error.args == (kind,))
    return True


@pytest.mark.parametrize("game_id", [entry.id for entry in catalog.GAMES])
def test_every_event_can_be_stored_and_folded(game_id):
    class Unheard(msgspec.Struct): ...

    game, module = catalog.load(game_id), import_module(f"turfwar_rules.{game_id}.events")
    defined = {
        kind
        for kind in vars(module).values()
        if isinstance(kind, type) and kind.__module__ == module.__name__ and kind.__struct_config__.tag
    }
    stored = set(get_args(game.event_type))
    assert defined <= stored
    assert [kind for kind in (*stored, Unheard) if not has_a_fold(game, kind)] == [Unheard]
