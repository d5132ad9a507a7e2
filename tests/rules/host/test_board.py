"""The noticeboard, the news and the list of members."""

import pytest

from tests.rules.host.hosting import EPOCH
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.storage.terms import DAY


def texts(club, reader=""):
    return [post.text for post in club.lobby.board.posts(reader)]


async def test_a_notice_is_new_to_each_other_member_until_they_read_the_board(open_club):
    first = open_club()
    first.lobby.board.post(first.person("ana").owner, "'); DROP TABLE posts; \x1b[2J")
    first.lobby.board.pin("Closed on Monday.")
    await first.kill()
    club = open_club()
    assert texts(club) == ["Closed on Monday.", "'); DROP TABLE posts; [2J"]
    assert (club.needs("ana"), club.needs("bo")) == (
        ["1 new notice on the board"],
        ["2 new notices on the board"],
    )
    club.lobby.board.mark_read(club.person("bo").owner)
    assert club.lobby.inbox.count(club.person("bo").owner) == 0
    cy = club.arrive("cy")
    club.lobby.moderation.mute(cy, club.person("ana").owner)
    assert texts(club, cy.person.owner) == ["Closed on Monday."]


async def test_the_board_is_small_and_its_notices_come_down(open_club):
    club = open_club(posts=1, board=2, post_days=1, chat_length=5)
    board, (ana, bo, cy) = club.lobby.board, (club.person(name).owner for name in ("ana", "bo", "cy"))
    board.post(ana, "a")
    for owner, text, refusal in [
        (ana, "x", "1 notice up"),
        (bo, "x" * 6, "5 characters"),
        (bo, " ", "from 1"),
    ]:
        with pytest.raises(BadRequest, match=refusal):
            board.post(owner, text)
    club.clock.advance(DAY / 2)
    board.post(bo, "b")
    with pytest.raises(BadRequest, match="board is full, at 2 notices"):
        board.post(cy, "c")
    with pytest.raises(BadRequest, match="Only bo"):
        board.take_down(ana, board.posts()[0].id)
    club.clock.advance(DAY / 2)
    board.post(cy, "c")
    board.take_down(bo, board.posts()[1].id)
    board.pin("old")
    board.pin("new")
    assert texts(club) == ["new", "c"]


async def test_only_the_latest_news_is_kept(open_club):
    club = open_club(news=2)
    for key, text in ("a1", "b2", "c3", "b4"):
        club.lobby.inbox.tell(club.person("ana").owner, "test", key, text)
    assert club.needs("ana") == ["4", "3"]


async def test_members_are_listed_by_who_is_here_and_who_was_seen_last(club):
    for name in ("ana", "bo", "100%"):
        visitor = club.arrive(name)
        club.clock.advance(10)
        if name != "ana":
            club.drop(visitor)
    members = club.lobby.directory.members
    assert [(each.name, each.seen - EPOCH) for each in members(9)] == [("ana", 30), ("100%", 30), ("bo", 20)]
    assert [[each.name for each in members(*how)] for how in [(2,), (9, "%"), (9, "B")]] == [
        ["ana", "100%"],
        ["100%"],
        ["bo"],
    ]


async def test_a_change_in_the_lobby_does_not_reach_those_in_a_game(club):
    _, (ana, _) = club.start_game()
    ana.notices.clear()
    cy = club.arrive("cy")
    club.lobby.board.post(cy.person.owner, "Hello")
    club.lobby.say(cy, "Hello")
    club.open_table(cy)
    club.drop(cy)
    assert ana.notices == []
