import secrets
from random import Random

import pytest


@pytest.fixture(autouse=True)
def repeatable_games(monkeypatch):
    """A game that is given no seed draws the same one in every run."""
    monkeypatch.setattr(secrets, "randbits", Random(0).getrandbits)
