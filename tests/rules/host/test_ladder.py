from contextlib import closing
from random import Random

import pytest

from tests.rules.table.playing import new_table, play_one, play_until
from turfwar_rules.bots.rivals.roster import rival, rivals
from turfwar_rules.content.library import Library
from turfwar_rules.host.ladder import last_game, plan_fight, rungs
from turfwar_rules.host.names import draw_rivals, name_players
from turfwar_rules.host.plan import TablePlan
from turfwar_rules.storage.games import LOCAL, Store
from turfwar_rules.storage.progress import LADDER, Progress


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "games.sqlite3")) as store:
        yield store


def fight(store, item):
    table = new_table("streetwar")
    store.adopt(table)
    Progress(store, LOCAL).begin(LADDER, item, table.journal.id)
    return table


def open_to(store, game="streetwar"):
    return [rung.rival.id for rung in rungs(Progress(store, LOCAL), game) if rung.open]


def test_only_a_win_opens_the_next_rung_and_only_in_its_own_game(store):
    fight(store, "streetwar/vic").concede(0)
    assert open_to(store) == ["vic"]
    for _ in range(2):
        fight(store, "streetwar/vic").concede(1)
    assert (open_to(store), open_to(store, "wild")) == (["vic", "pip"], ["vic"])
    bottom = rungs(Progress(store, LOCAL), "streetwar")[0]
    assert (bottom.wins, bottom.fights, last_game(Progress(store, LOCAL))) == (2, 3, "streetwar")


def test_a_game_that_was_not_begun_on_the_ladder_counts_for_nothing(store):
    table = plan_fight(Library(), "streetwar", rival("vic"), None, Random(1)).open("You")
    store.adopt(table)
    table.concede(1)
    assert open_to(store) == ["vic"]


def test_a_win_keeps_every_rung_below_it_open_and_unknown_items_are_passed_over(store):
    for item in ("streetwar/sal", "chess/zed"):
        fight(store, item).concede(1)
    assert open_to(store) == ["vic", "pip", "sal", "mack"]
    assert last_game(Progress(store, LOCAL)) == "streetwar"


def test_whoever_had_beaten_the_first_ten_rivals_has_the_experts_still_to_meet(store):
    fight(store, "streetwar/mercy").concede(1)
    *_, beaten, next_up, top = rungs(Progress(store, LOCAL), "streetwar")
    assert (beaten.rival.level, beaten.wins) == ("hard", 1)
    assert [(rung.rival.level, rung.open, rung.wins) for rung in (next_up, top)] == [
        ("expert", True, 0), ("expert", False, 0)
    ]  # fmt: skip


def test_a_fight_is_under_way_from_the_players_first_move(store):
    table = play_until(fight(store, "streetwar/vic"), lambda table: table.pending.seat == 0)
    assert rungs(Progress(store, LOCAL), "streetwar")[0].unfinished is None
    play_one(table)
    assert rungs(Progress(store, LOCAL), "streetwar")[0].unfinished.game == table.journal.id


@pytest.mark.parametrize("game", ["wild", "mean"])
def test_a_rung_is_the_players_gang_against_the_rivals_in_a_mission_that_suits_them(game):
    own = TablePlan(Library(), game).gangs[2]
    for each, has_objectives in ((rival("vic"), False), (rival("dee"), True)):
        plan = plan_fight(Library(), game, each, own, Random(3))
        header = plan.open("You").header
        assert plan.game.skirmish.gang_names(header.setup) == (own.name, each.gang)
        assert (header.players[1], bool(plan.mission.objectives)) == (each.player(), has_objectives)


def test_an_ordinary_table_meets_every_rival_of_its_level():
    met = {draw_rivals(["human", "normal"], Random(seed))[1] for seed in range(60)}
    assert met == {each for each in rivals() if each.level == "normal"}


def test_a_full_table_has_no_two_bots_of_one_name_and_each_keeps_its_level():
    kinds = ["random", "easy", "easy", "easy", "easy", "human"]
    for seed in range(20):
        players = name_players(kinds, seated=draw_rivals(kinds, Random(seed)))
        assert len({player.name for player in players}) == 6
        assert [(each.kind, bool(each.rival)) for each in players] == [
            (kind, kind == "easy") for kind in kinds
        ]
