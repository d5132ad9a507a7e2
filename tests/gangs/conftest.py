import pytest

from turfwar_rules.library import Library


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path)
