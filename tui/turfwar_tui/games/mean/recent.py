"""The rolls that stay on show after their update has passed."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from turfwar_rules.mean import events as ev


class Recent(NamedTuple):
    initiative: ev.InitiativeRolled = ev.InitiativeRolled((), ())
    morale: Sequence[ev.MoraleRolled] = ()
    """The tests that nobody has acted since."""


def recent(events_of: Callable[[int], Sequence[ev.Event]], step: int) -> Recent:
    """Looks back from a step, as far as the start of its turn."""
    tests: list[ev.MoraleRolled] = []
    acted = False
    for events in map(events_of, range(step, -1, -1)):
        tests += [event for event in events if isinstance(event, ev.MoraleRolled) and not acted]
        acted = acted or any(isinstance(event, ev.Acted) for event in events)
        if rolled := [event for event in events if isinstance(event, ev.InitiativeRolled)]:
            return Recent(rolled[-1], tests)
    return Recent()
