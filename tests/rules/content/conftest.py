import pytest

from turfwar_rules.content.library import Library


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path)
