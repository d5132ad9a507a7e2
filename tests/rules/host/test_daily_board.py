import msgspec
import pytest

from tests.rules.host.hosting import Club
from tests.rules.host.test_accounts import accounts_of, key
from tests.rules.table.playing import new_table
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.core.game import Outcome
from turfwar_rules.host.limits import Limits
from turfwar_rules.storage.progress import DAILY, Progress
from turfwar_rules.storage.terms import DAY


def begin(club, name):
    owner, lobby, table = club.person(name).owner, club.lobby, new_table("streetwar")
    game = lobby.start_alone(table, owner).id
    Progress(lobby.store, owner).begin(DAILY, lobby.daily.today.isoformat(), game, only_first_counts=True)
    return table


def end(club, table, *scores):
    """Stores a move that ends it with these scores."""
    winners = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
    entry = msgspec.structs.replace(table.timeline.entries[0], seq=1, kind="command", seat=0, events=())
    table.journal.append(entry, Outcome(winners, scores, 6, ""))
    club.lobby.results.deliver()


def board(club, limit=9, asker="", day=None):
    daily = club.lobby.daily
    return [
        (each.place, each.name, str(each.score)) for each in daily.standings(day or daily.today, limit, asker)
    ]


async def test_each_server_has_its_own_secret_and_keeps_it(open_club, tmp_path):
    first, other = open_club(), Club(tmp_path / "other", Limits())
    secret = first.lobby.daily.secret
    await first.kill()
    assert open_club().lobby.daily.secret == secret != other.lobby.daily.secret
    await other.close()


async def test_wins_come_first_then_margins_and_practice_changes_nothing(club):
    for name, scores in (("ana", (3, 9)), ("bo", (9, 8)), ("cy", (5, 1)), ("dee", (9, 8)), ("ana", (20, 0))):
        end(club, begin(club, name), *scores)
    begin(club, "eve").concede(0)
    club.lobby.results.deliver()
    assert [(place, score) for place, _, score in board(club)] == [
        (1, "won 5-1"),
        (2, "won 9-8"),
        (2, "won 9-8"),
        (4, "lost 3-9"),
        (5, "conceded"),
    ]
    accounts_of(club).ban(club.person("bo").owner)
    assert board(club, 1, club.person("ana").owner) == [(1, "cy", "won 5-1"), (3, "ana", "lost 3-9")]


async def test_no_record_is_given_out_until_the_day_is_over_and_a_later_finish_is_not_listed(club):
    day, ana = club.lobby.daily.today, club.person("ana").owner
    begin(club, "ana").concede(0)
    late = begin(club, "bo")
    with pytest.raises(BadRequest, match="waits until 00:00 UTC"):
        club.lobby.archive.record(1, ana)
    with pytest.raises(BadRequest, match="no game numbered"):
        club.lobby.archive.record(1, club.person("bo").owner)
    assert club.lobby.archive.public(9) == []
    club.clock.advance(DAY)
    assert club.lobby.archive.record(1, ana).entries[-1].kind == "concede"
    end(club, late, 9, 0)
    assert (board(club, day=day), board(club)) == ([(1, "ana", "conceded")], [])


async def test_a_fight_that_was_rehearsed_in_another_window_is_not_listed(club):
    rehearsal, counted = begin(club, "ana"), begin(club, "ana")
    end(club, rehearsal, 0, 9)
    end(club, counted, 9, 0)
    assert board(club) == []


@pytest.mark.parametrize(("kept", "gone"), [("ana", "alt"), ("alt", "ana")])
async def test_of_two_linked_accounts_the_earlier_fight_stands(club, kept, gone):
    end(club, begin(club, "alt"), 0, 9)
    end(club, begin(club, "ana"), 9, 0)
    accounts_of(club).link(club.person(kept).owner, key(gone))
    assert board(club) == [(1, kept, "lost 0-9")]
