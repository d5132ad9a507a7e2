import json

import pytest

from turfwar_rules import catalog
from turfwar_rules.bots import LEVELS
from turfwar_rules.bots.rivals.gangs import gang_of, list_of
from turfwar_rules.bots.rivals.roster import rival, rivals, style_of
from turfwar_rules.bots.style import PLAIN
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.table.record import Player, encode_line


def test_the_ladder_climbs_through_every_level():
    levels = [each.level for each in rivals()]
    assert levels == sorted(levels, key=LEVELS.index)
    assert set(levels) == set(LEVELS) - {"random"}


@pytest.mark.parametrize("field", ["id", "name", "gang", "style"])
def test_no_two_of_a_level_are_alike(field):
    assert len({(each.level, getattr(each, field)) for each in rivals()}) == len(rivals()) >= 8


@pytest.mark.parametrize("game", ["wild", "mean"])
def test_every_gang_is_legal_as_written_and_at_other_limits(game):
    rules = catalog.load(game)
    for each in rivals():
        for points, gang in [(100, list_of(each, game)), *((n, gang_of(each, game, n)) for n in (75, 150))]:
            verdict = rules.skirmish.check_gang(gang, rules.kit(), points)
            assert (gang.name, verdict.problems) == (each.gang, ())


def test_a_record_names_a_rival_only_where_one_sits():
    assert json.loads(encode_line(Player("Vic", "hard"))) == {"name": "Vic", "kind": "hard"}
    assert json.loads(encode_line(rival("sal").player("hard"))) == {
        "name": "Sal",
        "kind": "hard",
        "rival": "sal",
    }


def test_only_a_known_rival_has_a_style():
    assert style_of(rival("vic").player()) != PLAIN
    assert style_of(Player("Vic", "easy")) == style_of(Player("Zed", "easy", "zed")) == PLAIN
    with pytest.raises(BadRequest, match="Did you mean"):
        rival("roxie")
