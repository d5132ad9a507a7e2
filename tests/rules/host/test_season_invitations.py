"""Seats in a shared campaign that are kept for chosen members."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.rules.host.test_accounts import accounts_of, key
from tests.rules.host.test_club_seasons import GANGS, PLAN, gather, owner
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.host.admin import Ban, Remove

INVITES = "ana invites you to a campaign"


def invite(club, name, number=1, by="ana"):
    club.lobby.seasons.invitations.send(owner(club, by), number, owner(club, name))


def join(club, name):
    club.lobby.seasons.join(owner(club, name), 1, GANGS[1])


def listing(club):
    return club.lobby.seasons.of(owner(club, "ana")).sound[0]


async def test_an_invitation_outlasts_a_kill_and_keeps_its_seat_from_others(open_club):
    club = open_club()
    gather(club, ["ana"], gangs=3)
    invite(club, "bo")
    await club.kill()
    club = open_club()
    assert club.needs("bo") == [INVITES]
    join(club, "cy")
    assert club.lobby.seasons.open_to(owner(club, "dee")) == []
    with pytest.raises(BadRequest, match="kept for those whom ana invites"):
        join(club, "dee")
    join(club, "bo")
    assert club.needs("bo") == ["Campaign, night 1: give your order"]


async def test_one_by_invitation_is_closed_to_others_and_each_refusal_is_reported(club):
    club.lobby.seasons.open(owner(club, "ana"), replace(PLAN, gangs=4), GANGS[0], public=False)
    assert club.lobby.seasons.open_to(owner(club, "bo")) == []
    for name in ("bo", "cy"):
        invite(club, name)
        club.lobby.seasons.invitations.decline(owner(club, name), 1)
    assert club.needs("ana") == [f"{name} has declined to join your campaign." for name in ("cy", "bo")]
    with pytest.raises(BadRequest, match="kept for those"):
        join(club, "bo")


async def test_a_bad_invitation_is_refused_and_a_muted_sender_is_not_heard(open_club):
    club = open_club(challenges=1)
    gather(club, ["ana", "bo"], gangs=4)
    invite(club, "busy", gather(club, ["zed"]), by="zed")
    deaf = club.arrive("deaf")
    club.lobby.moderation.mute(deaf, owner(club, "ana"))
    club.lobby.moderation.mute(club.arrive("ana"), owner(club, "foe"))
    invite(club, "deaf")
    assert (deaf.news, club.needs("deaf")) == ([], [])
    refusals = {"bo": "has a seat", "deaf": "has a seat", "foe": "You have muted", "busy": "1 invitation to"}
    for name, refusal in refusals.items():
        with pytest.raises(BadRequest, match=refusal):
            invite(club, name)
    with pytest.raises(BadRequest, match="Only ana"):
        invite(club, "cy", by="bo")
    invite(club, "cy")
    with pytest.raises(BadRequest, match="Every seat"):
        invite(club, "dee")


ENDS = {
    "withdrawn": lambda club: club.lobby.seasons.invitations.withdraw(
        owner(club, "ana"), 1, owner(club, "cy")
    ),
    "started": lambda club: club.lobby.seasons.start(owner(club, "ana"), 1),
    "banned": lambda club: Ban("cy").carry_out(accounts_of(club)),
    "deleted": lambda club: Remove("cy").carry_out(accounts_of(club)),
    "linked": lambda club: accounts_of(club).link(owner(club, "bo"), key("cy")),
}


@pytest.mark.parametrize("end", ENDS.values(), ids=ENDS)
async def test_no_seat_is_kept_for_somebody_who_cannot_take_it(club, end):
    gather(club, ["ana", "bo"], gangs=3)
    invite(club, "cy")
    assert list(listing(club).invited.values()) == ["cy"]
    end(club)
    assert listing(club).invited == {}


async def test_stored_invitations_and_the_names_in_stored_news_open_whole(open_club, tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as db:
        db.executescript((Path(__file__).parents[2] / "fixtures/v2/invitations.sql").read_text())
    club = open_club()
    Remove("cy").carry_out(accounts_of(club))
    assert club.needs("ana") == ["Former member has declined to join your campaign."]
    assert (club.needs("bo"), listing(club).public) == ([INVITES], False)
