import pytest

from tests.seeding import seed


@pytest.fixture(autouse=True)
def repeatable(monkeypatch):
    seed(monkeypatch.setattr)
