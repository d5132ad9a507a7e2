from typing import get_args

from turfwar_rules.wild.events import Event
from turfwar_rules.wild.evolve import FOLD_FOR


def test_every_event_type_has_a_fold():
    assert set(FOLD_FOR) == set(get_args(Event))
