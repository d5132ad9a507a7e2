"""The members, with when each was last seen, and the way to challenge one."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from turfwar_rules import catalog
from turfwar_rules.host import wording
from turfwar_rules.host.live_table import LiveTable
from turfwar_rules.host.members import LONGEST_NAME
from turfwar_rules.host.places import Person, Visitor
from turfwar_rules.storage.directory import Member
from turfwar_rules.storage.ratings import Rating
from turfwar_tui.club.app import ClubApp
from turfwar_tui.club.archive import ArchivePage
from turfwar_tui.club.company import mute_option
from turfwar_tui.club.list_page import PAGE, About, ListPage, game_name, remark
from turfwar_tui.club.new_table import challenge
from turfwar_tui.drawing.lines import Line, Span, fit, joined, spans
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.dialogs import AskText, Choice, Option
from turfwar_tui.widgets.menu import Item

_SEEN_COLUMN = 20


def _ratings_line(member: Member, ratings: dict[tuple[str, str], Rating]) -> Line:
    own = ((game.id, ratings.get((member.owner, game.id))) for game in catalog.GAMES)
    return joined(([game_name(game), f" {rating}"] for game, rating in own if rating), " ")


def _doing(visitor: Visitor) -> str:
    place = visitor.place
    if isinstance(place, LiveTable):
        return "playing" if place.seats_of(visitor) else "watching"
    return "waiting at a table" if place else "here now"


class Errand(NamedTuple):
    """What a member is being chosen for."""

    verb: str
    noun: str
    run: Callable[[Person], object]


def to_challenge(app: ClubApp) -> Errand:
    return Errand("challenge", "a challenge", partial(challenge, app))


class MembersPage(ListPage):
    def __init__(self, errand: Errand | None = None) -> None:
        super().__init__(f"{errand.verb.capitalize()} whom?" if errand else "Members")
        self._errand = errand
        self._sought = ""

    def page_controls(self) -> list[Control]:
        ask = partial(AskText, "Part of a name", self._seek, self._sought, LONGEST_NAME)
        return [Control("search", "find a name", lambda: self.app.push_screen(ask()))]

    def list_rows(self) -> list[Item]:
        here = self.lobby.directory.here()
        members = self.lobby.directory.members(self.wanted + 1, self._sought)
        ratings = self.lobby.ratings.of([member.owner for member in members])
        rows = [
            self._row(member, here.get(member.owner), _ratings_line(member, ratings))
            for member in members[: self.wanted]
            if member.owner != self.owner or not self._errand
        ]
        rows += self.more(len(members))
        nobody = f'No name has "{self._sought}" in it.' if self._sought else "Nobody else has come yet."
        return rows or [remark(nobody)]

    def _seek(self, letters: str) -> None:
        self._sought, self.wanted, self.rows, self.menu.index = letters, PAGE, [], 0

    def _row(self, member: Member, visitor: Visitor | None, ratings: Line) -> Item:
        muted = member.owner in self.lobby.moderation.ignored_by(self.owner)
        label: Line = [
            member.name,
            Span(" guest" if member.guest else "", "dim"),
            Span(" muted" if muted else "", "warn"),
        ]
        seen = Span(_doing(visitor), "good") if visitor else Span(self._last_seen(member), "dim")
        value = [*fit([seen], _SEEN_COLUMN), *spans(ratings)]
        if member.owner == self.owner:
            return Item(
                [Span(member.name, "bold")], value=[*fit([Span("you", "dim")], _SEEN_COLUMN), *spans(ratings)]
            )
        person = Person(member.owner, member.name)
        verb, noun, run = self._errand or to_challenge(self.app)
        start = partial(run, person)
        about = f"{member.name} hears of {noun} {'at once' if visitor else 'on connecting'}."
        if self._errand:
            return Item(label, start, value=value, about=About(member.owner, verb, about))
        choices: list[Option] = [
            ("Challenge", start),
            ("Their finished games", lambda: self.app.push_screen(ArchivePage(person))),
            mute_option(self.app, member.owner),
        ]
        return Item(
            label,
            lambda: self.app.push_screen(Choice(member.name, choices)),
            value=value,
            about=About(member.owner, "challenge, games or mute", about),
        )

    def _last_seen(self, member: Member) -> str:
        return (
            f"seen {wording.ago(self.lobby.clock.now() - member.seen)}" if member.seen else "not seen lately"
        )
