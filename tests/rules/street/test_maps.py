import pytest

from turfwar_rules.core.errors import FileError
from turfwar_rules.core.files import convert
from turfwar_rules.street.maps import StreetMap


def read(**changes):
    document = {"game": "wild", "name": "Lane", "gangs": 2, "figures": 4, "plan": "..#\n..."}
    return convert(document | changes, StreetMap, "lane.toml")


def test_a_plan_may_be_indented_and_have_blank_lines():
    street = read(plan="\n   ..#  \n\n\t#..\n")
    assert (street.grid.width, street.grid.height) == (3, 2)
    assert street.cells("#") == 1 << street.grid.cell(2, 0) | 1 << street.grid.cell(0, 1)


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"plan": " \n"}, "the plan is empty"),
        ({"plan": "...\n..\n..."}, "plan row 2 has 2 cells, but row 1 has 3"),
        ({"plan": "." * 97}, "the plan is 97x1, and the limit is 96x96"),
        ({"gangs": 7}, "gangs: Expected int <= 6"),
        ({"signs": [{"x": -1, "y": 0, "text": "BAR"}]}, "signs #1, x: Expected int >= 0"),
        ({"colour": "red"}, "unknown field colour"),
    ],
)
def test_a_malformed_map_names_the_file_the_place_and_the_cause(changes, error):
    with pytest.raises(FileError, match=f"^lane.toml: .*{error}"):
        read(**changes)


def test_overcrowding_gives_every_reason():
    assert read().overcrowding(2, 4) == []
    assert read().overcrowding(3, 5) == ["Lane holds 2 gangs, not 3.", "Lane holds 4 figures, not 5."]
