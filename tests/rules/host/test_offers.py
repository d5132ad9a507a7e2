"""Challenges and standing offers, between people who are never here together."""

import pytest
from msgspec.structs import replace

from turfwar_rules.content.library import Library
from turfwar_rules.content.streets import Address
from turfwar_rules.core.errors import BadRequest, FileError, Refusal
from turfwar_rules.host.notices import Needed
from turfwar_rules.host.shared_plan import SharedPlan
from turfwar_rules.storage.terms import DAY, days_a_move, live_clock
from turfwar_rules.table.record import HUMAN


@pytest.mark.parametrize("game", ["wild", "mean", "streetwar"])
async def test_a_challenge_outlasts_a_kill_and_starts_without_its_sender(open_club, game):
    first = open_club()
    first.challenge("ana", "bo", game, timing=days_a_move(3), rated=True)
    await first.kill()
    club = open_club(down_for=100 * DAY)
    assert (club.needs("ana"), club.needs("bo")) == ([], ["ana challenges you"])
    assert club.lobby.offers.open_to(club.person("cy").owner, 9) == []
    live = club.accept("bo").place
    assert (live.table.game.id, live.terms.rated, live.terms.timing) == (game, True, days_a_move(3))
    asked, other = live.name_at(live.asked), live.name_at(1 - live.asked)
    assert (club.needs(asked), club.needs(other)) == ([f"Your move v {other}"], [])


async def test_a_declined_challenge_is_reported_and_one_that_is_only_looked_at_stays(club):
    code, bo = club.challenge("ana", "bo"), club.arrive("bo")
    with pytest.raises(BadRequest, match="no seat free"):
        club.lobby.join_by_code(club.arrive("cy"), code)
    club.lobby.sit_down(bo, code)
    bo.place.release(bo, dropped=False)
    assert (club.needs("bo"), club.lobby.waiting_tables) == (["ana challenges you"], {})
    club.lobby.sit_down(bo, code)
    bo.place.withdraw(bo)
    assert (club.needs("ana"), club.needs("bo")) == (["bo has declined the challenge."], [])


async def test_a_muted_members_challenge_is_never_seen(club):
    bo = club.arrive("bo")
    club.lobby.moderation.mute(bo, club.person("ana").owner)
    club.challenge("ana", "bo")
    club.challenge("cy", "bo")
    assert (club.needs("bo"), bo.news) == (["cy challenges you"], [Needed("cy challenges you.")])


async def test_whoever_leaves_an_offer_is_called_from_their_game_with_a_bot(club):
    ana, bo = club.arrive("ana"), club.arrive("bo")
    table = club.open_table(ana, timing=live_clock(5, 3))
    table.agree(ana, True)
    solo = club.plan(ana.person, kinds=(HUMAN, "random")).open("ana")
    club.lobby.start_alone(solo, ana.person.owner).admit(ana)
    ana.notices.clear()
    club.lobby.sit_down(bo, table.code)
    assert ana.notices == []
    bo.place.agree(bo, True)
    assert ana.notices == [Needed("Your game of Experience: Streetwar v bo has begun.", bo.place.id)]
    assert ana.place.table is solo


async def test_a_table_is_as_it_was_left_after_a_kill(open_club):
    first = open_club()
    ana, bo = first.arrive("ana"), first.arrive("bo")
    table = first.open_table(ana, "wild")
    table.amend(ana, "map", lambda: table.plan.choose_map(Address("wild", 7)))
    first.lobby.join(bo, table)
    table.bring(bo, table.plan.kit.gangs[3])
    table.agree(bo, True)
    await first.kill()
    club = open_club(down_for=DAY)
    again = club.arrive("ana").place
    assert (again.code, again.chairs, again.plan.encode()) == (table.code, table.chairs, table.plan.encode())
    assert club.needs("ana") == ["bo is ready to play you"]


async def test_the_cards_that_were_agreed_outlast_an_edit(club):
    ana = club.person("ana")
    packs = Library(club.lobby.folder_of(ana)).packs
    don = next(card for card in Library().cards("wild") if card.name == "Don")
    packs.put_card("wild", replace(don, fight=1))
    plan = SharedPlan(Library(club.lobby.folder_of(ana)), "ana", "wild")
    plan.use_own_cards(True)
    code = club.lobby.offers.post(ana, plan)
    packs.put_card("wild", replace(don, fight=9))
    assert replace(don, fight=1) in club.lobby.offers.table(code).plan.kit.cards


async def test_an_offer_lapses_and_its_opener_is_told(open_club):
    club = open_club(offer_days=1)
    club.challenge("ana", "bo")
    club.clock.advance(DAY)
    assert (club.needs("ana"), club.needs("bo")) == (
        ["ana's table has closed, after 1 day without a game."],
        [],
    )


async def test_offers_and_challenges_are_limited(open_club):
    club = open_club(offers=2, challenges=1)
    club.challenge("ana", "bo")
    for names, refusal in [
        (("ana", "bo"), "bo has yet to answer your last challenge"),
        (("cy", "bo"), "bo has 1 challenge to answer"),
        (("cy", "cy"), "cy has a seat at this table already"),
    ]:
        with pytest.raises(BadRequest, match=refusal):
            club.challenge(*names)
    club.challenge("ana", "cy")
    with pytest.raises(BadRequest, match="You are waiting at 2 tables"):
        club.challenge("ana", "dee")


async def test_a_rated_table_has_the_head_start_and_no_hints_undo_or_bots(club):
    live, _ = club.start_game(timing=live_clock(5, 3), rated=True)
    assert (any(live.table.header.setup.head_start), live.terms.hints) == (True, False)
    live, players = club.start_game("wild", timing=live_clock(5, 3), rated=True)
    mover = players[live.asked]
    mover.move()
    with pytest.raises(Refusal, match="No move can be taken back"):
        mover.seat.undo(live.table.seq)
    with pytest.raises(BadRequest, match="can have no bot"):
        club.open_table(mover, kinds=(HUMAN, HUMAN, "easy"), rated=True)


async def test_a_damaged_plan_is_reported_and_goes_in_time(open_club):
    club = open_club(offer_days=1)
    code = club.challenge("ana", "bo")
    club.lobby.store.write("UPDATE offers SET plan = 'x'")
    with pytest.raises(FileError, match="ana's table: its plan cannot be read"):
        club.lobby.sit_down(club.arrive("bo"), code)
    club.clock.advance(DAY)
    assert club.needs("bo") == []


async def test_an_offer_is_not_shown_to_somebody_whom_its_opener_has_muted(club):
    ana = club.arrive("ana")
    club.lobby.offers.post(ana.person, club.plan(ana.person))
    club.lobby.moderation.mute(ana, club.person("bo").owner)
    assert [len(club.lobby.offers.open_to(club.person(name).owner, 5)) for name in ("bo", "cy")] == [0, 1]
