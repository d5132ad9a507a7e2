import pytest

from tests.rules.host.hosting import Club
from tests.rules.storage.owners import columns_without_a_rule
from turfwar_rules.host.limits import Limits


@pytest.fixture
async def open_club(tmp_path):
    """Every club of a test keeps its files in one folder. None may end with a crash or a timer left over."""
    clubs = []

    def start(down_for=None, **limits):
        """With `down_for`, its clock goes on from the last club's, so many seconds later."""
        elapsed = 0.0 if down_for is None else clubs[-1].clock.elapsed + down_for
        clubs.append(Club(tmp_path, Limits(**limits), elapsed))
        return clubs[-1]

    yield start
    for club in clubs:
        await club.close()
        club.clock.advance(club.lobby.limits.grace_seconds)
        assert (club.crashes, club.clock.timers) == ([], [])
    assert columns_without_a_rule(tmp_path) == []


@pytest.fixture
def club(open_club):
    return open_club()
