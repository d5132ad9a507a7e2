"""The entries of a Wild in the Streets list, as Turfwar writes them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from turfwar_rules.wild.gang import Gang

ABSENT = "not in the list"


def write_body(gang: Gang, written: Callable[[str], str]) -> Iterator[str]:
    """The leader keeps its place in the list, so that the order reads back too."""
    if gang.leader in gang.cards:
        at = gang.cards.index(gang.leader)
        yield from _runs(gang.cards[:at], written)
        yield f"Leader: {written(gang.leader)}"
        yield from _runs(gang.cards[at + 1 :], written)
    else:
        if gang.leader:
            yield f"Leader: {written(gang.leader)} ({ABSENT})"
        yield from _runs(gang.cards, written)
    if gang.events:
        yield "Events:"
        yield from _runs(gang.events, written)


def _runs(names: Sequence[str], written: Callable[[str], str]) -> Iterator[str]:
    for name, run in groupby(names):
        count = len(list(run))
        yield f"{count}x {written(name)}" if count > 1 else written(name)
