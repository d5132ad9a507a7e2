"""Finding a table, waiting at it, and the limits on both."""

import pytest

from tests.rules.host.hosting import said
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.host.notices import Told


async def test_a_change_of_plan_is_the_openers_alone_and_everyone_must_agree_again(club):
    ana, bo = club.arrive("ana"), club.arrive("bo")
    table = club.open_table(ana, "wild")
    (offer,) = club.lobby.offers.open_to(bo.person.owner, 9)
    club.lobby.sit_down(bo, offer.terms.code)
    assert club.lobby.offers.open_to("cy", 9) == []
    with pytest.raises(BadRequest, match="no seat free"):
        club.lobby.join(club.arrive("cy"), table)
    table.agree(bo, True)
    with pytest.raises(BadRequest, match="Only ana"):
        table.amend(bo, "turns", lambda: table.plan.options.update(turns=4))
    assert table.plan.options["turns"] == 8
    table.amend(ana, "turns", lambda: table.plan.options.update(turns=6))
    table.agree(ana, True)
    assert (ana.place, said(table)[-1]) == (table, "ana has changed turns, so everyone must agree again.")
    table.agree(bo, True)
    assert [*club.lobby.live_tables.values()] == [ana.place] == [bo.place]
    assert (ana.place.table.header.setup, club.lobby.waiting_tables) == (table.plan.setup(), {})
    with pytest.raises(BadRequest, match="has closed"):
        club.lobby.join(bo, table)


async def test_only_the_opener_can_send_somebody_away(club):
    ana, bo = club.arrive("ana"), club.arrive("bo")
    table = club.open_table(ana)
    club.lobby.join(bo, table)
    with pytest.raises(BadRequest, match="Only ana"):
        table.send_away(bo, ana.person.owner)
    table.send_away(ana, bo.person.owner)
    assert (bo.place, table.free, bo.news[-1].title) == (None, [1], "No game")


async def test_a_chair_is_kept_for_the_grace_period_and_no_longer(club):
    ana, bo = club.arrive("ana"), club.arrive("bo")
    table = club.open_table(ana)
    club.lobby.join(bo, table)
    club.drop(bo)
    club.clock.advance(119)
    bo = club.arrive("bo")
    club.clock.advance(1000)
    assert bo.place is table
    club.drop(bo)
    club.clock.advance(120)
    assert (table.free, club.arrive("bo").place) == ([1], None)


async def test_only_its_opener_closes_a_table(club):
    ana, bo = club.arrive("ana"), club.arrive("bo")
    table = club.open_table(ana)
    club.lobby.join(bo, table)
    table.withdraw(bo)
    club.lobby.join(bo, table)
    table.withdraw(ana)
    assert (bo.place, bo.news) == (None, [Told("No game", "ana has closed the table.")])
    assert (club.lobby.waiting_tables, club.lobby.offers.table(table.code)) == ({}, None)


async def test_wrong_codes_are_counted_by_address_and_forgiven_in_time(open_club):
    club = open_club(codes_per_minute=1)
    table = club.open_table(club.arrive("ana"), kinds=["human"] * 3)
    with pytest.raises(BadRequest, match="No table has that code"):
        club.lobby.join_by_code(club.arrive("bo"), "?")
    cy = club.arrive("cy")
    club.clock.advance(59.5)
    with pytest.raises(BadRequest, match="Try again in 1 second"):
        club.lobby.join_by_code(cy, table.code)
    club.lobby.join_by_code(club.arrive("dee", "192.0.2.2"), table.code)
    club.clock.advance(2)
    club.lobby.join_by_code(cy, table.code.lower())
    assert [chair.name for chair in table.chairs.values()] == ["ana", "dee", "cy"]


async def test_talk_goes_to_where_the_speaker_is_at_a_limited_rate(open_club):
    club = open_club(chats_per_minute=1)
    ana = club.arrive("ana")
    club.lobby.say(ana, "anyone?")
    table = club.open_table(ana)
    with pytest.raises(BadRequest, match="Try again in 60 seconds"):
        club.lobby.say(ana, "too soon")
    club.clock.advance(61)
    club.lobby.say(ana, "over here")
    assert (said(club.lobby), said(table)) == (["anyone?"], ["over here"])


async def test_a_player_keeps_only_so_many_unfinished_games(open_club):
    club = open_club(tables=1)
    live, (ana, bo) = club.start_game()
    with pytest.raises(BadRequest, match="You have 1 unfinished game"):
        club.open_table(ana)
    assert ana.place is live
    bo.seat.concede()
    assert club.open_table(ana) is ana.place
