import gc
import weakref

import pytest

from tests.rules.host.hosting import FakeClock
from turfwar_tui.ssh.collector import FEWEST, LULL_SECONDS, OVERDUE, WANTED, Collector


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def collector(clock):
    collector = Collector(clock)
    with collector.in_charge():
        gc.collect()
        yield collector
    assert gc.isenabled()


def litter(share):
    """Returns a way to tell whether it is still there."""
    knots = [Knot() for _ in range(int(share * FEWEST) + 1000)]
    return weakref.ref(knots[0])


def type_for(seconds, collector, clock):
    for _ in range(int(seconds / LULL_SECONDS * 2)):
        collector.hear_typing()
        clock.advance(LULL_SECONDS / 2)


def test_a_little_garbage_sets_no_timer(collector, clock):
    left = litter(WANTED / 2)
    collector.check()
    assert (clock.timers, left() is None) == ([], False)


def test_more_is_collected_at_once_if_nobody_is_typing(collector, clock):
    left = litter(WANTED)
    collector.check()
    clock.advance(0)
    assert (clock.timers, left()) == ([], None)


def test_it_waits_for_a_lull(collector, clock):
    left = litter(WANTED)
    type_for(5, collector, clock)
    assert left() is not None
    clock.advance(2 * LULL_SECONDS)
    assert left() is None


def test_typing_cannot_put_it_off_for_ever(collector, clock):
    left = litter(OVERDUE)
    type_for(1, collector, clock)
    assert left() is None
