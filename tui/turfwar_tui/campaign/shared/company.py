"""The other people in a shared campaign: where each is, and what they last said."""

from turfwar_rules.campaign.state import Scene
from turfwar_rules.host.chat import Remark
from turfwar_rules.host.live_table import LiveTable
from turfwar_rules.host.membership import Membership
from turfwar_rules.host.places import Visitor
from turfwar_tui.campaign.naming import badge, ink
from turfwar_tui.campaign.shared.server import Server
from turfwar_tui.drawing.lines import Line, Span, joined, width_of
from turfwar_tui.play.story import speech


def roll_call(server: Server, live: Membership, width: int) -> Line:
    """In a crowd, only those who are here are marked, and the names are cut short."""
    scene, here = live.scene, server.lobby.directory.here()
    others = {seat: here.get(owner) for seat, owner in live.owners.items() if seat not in live.seats}

    def named(seat: int, letters: int | None = None) -> list[Span]:
        return [badge(scene, seat), Span(f" {scene.setup.bosses[seat].name[:letters]}", ink(seat))]

    full = joined(([*named(seat), _whereabouts(others[seat]), _duty(scene, seat)] for seat in others), "   ")
    if width_of(full) <= width:
        return full
    return joined(([*named(seat, 7), Span(" here" if others[seat] else "", "good")] for seat in others), " ")


def _whereabouts(visitor: Visitor | None) -> Span:
    if visitor is None:
        return Span(" is away", "dim")
    is_playing = isinstance(visitor.place, LiveTable) and visitor.place.seats_of(visitor)
    return Span(" is at a table", "warn") if is_playing else Span(" is here", "good")


def _duty(scene: Scene, seat: int) -> Span:
    return Span(", order in" if scene.phase == "dusk" and seat not in scene.waiting else "", "dim")


class LastWord:
    """The latest that a campaign's members have said in the lobby. It is shown for one night."""

    def __init__(self, server: Server, live: Membership) -> None:
        self._server, self._live = server, live
        self._shown: tuple[Remark | None, int] = None, 0

    def line(self) -> Line:
        lobby, tonight = self._server.lobby, len(self._live.scene.nights)
        muted = lobby.moderation.ignored_by(self._server.visitor.person.owner)
        seats = {owner: seat for seat, owner in self._live.owners.items() if owner not in muted}
        said = next((each for each in reversed(lobby.chat.remarks) if each.owner in seats), None)
        if said is not self._shown[0]:
            self._shown = said, tonight
        if said is None or self._shown[1] != tonight:
            return ""
        return speech(Span(said.speaker, f"bold {ink(seats[said.owner])}"), said.text)
