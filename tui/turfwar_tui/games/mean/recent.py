"""The initiative roll, which stays on show after its update has passed."""

from collections.abc import Callable, Sequence

from turfwar_rules.mean import events as ev


def initiative(
    events_of: Callable[[int], Sequence[ev.Event]], step: int, order: tuple[int, ...]
) -> ev.InitiativeRolled:
    """Looks back from a step, as far as the start of its turn. A puzzle has no roll, but only its `order`."""
    for events in map(events_of, range(step, -1, -1)):
        if rolled := [event for event in events if isinstance(event, ev.InitiativeRolled)]:
            return rolled[-1]
    return ev.InitiativeRolled((), order)
