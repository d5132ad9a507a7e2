import pytest

from tests.rules.host.hosting import said
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.storage.moderation import EVERYONE


def watch(club, live, name):
    watcher = club.arrive(name)
    club.lobby.join(watcher, live)
    return watcher


async def test_mutes_are_limited_and_outlast_a_restart(open_club):
    club = open_club(mutes=1)
    ana, bo, cy = map(club.arrive, ("ana", "bo", "cy"))
    club.lobby.moderation.mute(ana, bo.person.owner)
    for other, why in ((cy, "limit of muted people is 1"), (ana, "yourself")):
        with pytest.raises(BadRequest, match=why):
            club.lobby.moderation.mute(ana, other.person.owner)
    assert bo.news == []
    assert open_club().lobby.moderation.muted_by(ana.person.owner) == {bo.person.owner: "bo"}


async def test_a_silenced_spectator_watches_on_and_only_players_decide(club):
    live, (ana, bo) = club.start_game()
    lobby, cy, dee = club.lobby, watch(club, live, "cy"), watch(club, live, "dee")
    for by, whom, why in ((cy, dee, "holds no seat"), (ana, bo, "playing in this game")):
        with pytest.raises(BadRequest, match=why):
            lobby.moderation.sanction(by, live, whom.person.owner, "silenced")
    lobby.moderation.sanction(ana, live, cy.person.owner, "silenced")
    with pytest.raises(BadRequest, match="not to talk"):
        lobby.say(cy, "boo")
    lobby.say(dee, "shush")
    lobby.moderation.sanction(bo, live, EVERYONE, "silenced")
    with pytest.raises(BadRequest, match="not to talk"):
        lobby.say(dee, "oh")
    lobby.say(ana, "peace")
    assert said(live)[-4:] == ["ana has silenced cy.", "shush", "bo has silenced all spectators.", "peace"]
    assert live.watchers == [cy, dee]


async def test_a_removed_spectator_stays_out_by_any_door_and_of_the_rematch_until_let_in(club):
    live, players = club.start_game()
    lobby, cy, dee = club.lobby, watch(club, live, "cy"), watch(club, live, "dee")
    lobby.moderation.sanction(players[0], live, cy.person.owner, "removed")
    assert (live.watchers, cy.news[-1].title) == ([dee], "You have been asked to leave")
    players[0].seat.concede()
    for player in players:
        live.rematch.offer(player)
    rematch = players[0].place
    for enter in (lambda: lobby.join(cy, rematch), lambda: lobby.join_by_code(cy, rematch.terms.code)):
        with pytest.raises(BadRequest, match="did not watch"):
            enter()
    lobby.moderation.sanction(players[1], rematch, cy.person.owner, "removed", imposed=False)
    lobby.join(cy, rematch)
    lobby.moderation.sanction(players[1], rematch, EVERYONE, "removed")
    assert rematch.present == players
