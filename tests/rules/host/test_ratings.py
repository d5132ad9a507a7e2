import msgspec
import pytest

from tests.rules.host.hosting import said
from tests.rules.host.test_accounts import accounts_of, key
from turfwar_rules.core.game import Outcome
from turfwar_rules.host.ratings import NEWCOMER, rated
from turfwar_rules.storage.terms import days_a_move
from turfwar_rules.table.record import HUMAN


def arrange(club, *names, game="streetwar", is_rated=True):
    people = [*map(club.person, names)]
    plan = club.plan(people[0], game, [HUMAN] * len(names), days_a_move(3), is_rated)
    table = plan.open_for(dict(enumerate(names)), club.clock.now)
    return club.lobby.games.arrange(table, [each.owner for each in people], plan.terms())


def beat(club, winner, loser, **terms):
    club.lobby.games.forfeit(game := arrange(club, winner, loser, **terms), 1, "player")
    return game


def board(club, game="streetwar", limit=9, asker=""):
    return [
        (each.place, each.name, str(each.rating)) for each in club.lobby.ratings.standings(game, limit, asker)
    ]


async def test_only_a_rated_table_counts_and_only_for_its_own_game(club):
    beat(club, "bo", "ana", is_rated=False)
    live, _ = club.start_game(timing=days_a_move(1), rated=True)
    live.table.concede(1)
    assert (board(club), board(club, "wild")) == ([(1, "ana", "1611?"), (2, "bo", "1389?")], [])
    assert said(live)[-1] == "New ratings: ana 1611 (+111), bo 1389 (-111)."


async def test_a_result_counts_once_through_a_kill_before_or_after_it_is_read(open_club):
    club = open_club()
    beat(club, "ana", "bo")
    club.lobby.store.resume(arrange(club, "cy", "dee")).concede(1)
    assert len(board(club)) == 2
    for _ in range(2):
        await club.kill()
        club = open_club()
        assert [(place, rating) for place, _, rating in board(club)] == [(1, "1611?")] * 2 + [
            (3, "1389?")
        ] * 2


@pytest.mark.parametrize(
    ("winners", "scores", "order"),
    [((2,), (10, 30, 40, 99), [2, 1, 0, 3]), ((0, 2), (40, 30, 40, 0), [0, 2, 1, 3])],
)
async def test_several_sides_are_ranked_by_score_with_whoever_conceded_last(club, winners, scores, order):
    game = arrange(club, "ana", "bo", "cy", "dee")
    for seat in (3, 1, 0):
        club.lobby.games.forfeit(game, seat)
    result = club.lobby.results.of(game)
    saved = msgspec.structs.replace(result.game, conceded=(3,))
    after = rated(
        dict.fromkeys(range(4), NEWCOMER),
        result._replace(game=saved, outcome=Outcome(winners, scores, 1, "")),
    )
    assert sorted(after, key=lambda seat: -after[seat].mu) == order
    assert (after[2].won, after[2].drawn, after[3].lost) == (len(winners) == 1, len(winners) == 2, 1)


async def test_the_provisional_come_last_the_banned_go_and_the_asker_is_always_shown(club):
    for _ in range(5):
        beat(club, "ana", "bo")
    beat(club, "cy", "dee")
    assert [(name, rating[-1] == "?") for _, name, rating in board(club)] == [
        ("ana", False),
        ("bo", False),
        ("cy", True),
        ("dee", True),
    ]
    accounts_of(club).ban(club.person("ana").owner)
    assert [row[:2] for row in board(club, limit=1, asker=club.person("dee").owner)] == [
        (1, "bo"),
        (3, "dee"),
    ]


async def test_a_link_pools_ratings_and_gains_nothing_from_beating_oneself(club):
    beat(club, "ana", "alt")
    beat(club, "alt", "bo", game="wild")
    between = arrange(club, "ana", "alt")
    ana = club.person("ana").owner
    accounts_of(club).link(ana, key("alt"))
    club.lobby.games.forfeit(between, 1)
    ratings = club.lobby.ratings.of([ana])
    assert (str(ratings[ana, "streetwar"]), ratings[ana, "streetwar"][2:]) == ("1500?", (1, 0, 1))
    assert str(ratings[ana, "wild"]) == "1611?"


async def test_deleting_an_account_does_not_dodge_a_loss(club):
    arrange(club, "ana", "bo")
    accounts_of(club).delete(club.person("bo").owner, "")
    assert board(club) == [(1, "ana", "1611?")]
