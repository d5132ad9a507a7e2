"""A member's shared campaigns, and those that they could join."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from textual.widget import Widget

from turfwar_rules import catalog
from turfwar_rules.core.text import counted
from turfwar_rules.host import season_news, wording
from turfwar_rules.host.club_seasons import ClubSeasons
from turfwar_rules.host.places import Person
from turfwar_rules.storage.shared_seasons import Listing
from turfwar_themes import stylesheet
from turfwar_tui.campaign.campaigns import progress_of
from turfwar_tui.campaign.shared.new_campaign import NewSharedCampaign
from turfwar_tui.campaign.shared.server import server_of
from turfwar_tui.campaign.stage import indented
from turfwar_tui.campaign.standings import rep_bars
from turfwar_tui.drawing.lines import Line, Span, fit, paragraphs
from turfwar_tui.drawing.look import side
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.dialogs import Choice, Option, confirm
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.menu import Item, Menu
from turfwar_tui.widgets.panel import Panel

_ABOUT = (
    "Two to six members and bots in one city. Orders are secret and due by a deadline, "
    "and the night goes on without whoever misses it."
)


class SharedCampaigns(Page):
    DEFAULT_CSS = stylesheet("campaign")

    def __init__(self) -> None:
        super().__init__()
        self._owner = self.app.profile.owner
        self._look_up()
        self.menu = Menu(self._items, id="seasons")

    @property
    def _seasons(self) -> ClubSeasons:
        return server_of(self.app).lobby.seasons

    def _look_up(self) -> None:
        self._own, self._open = self._seasons.of(self._owner), self._seasons.open_to(self._owner)
        self._inviting = self._seasons.invitations.to(self._owner)

    def catch_up(self) -> None:
        """The cursor stays with its campaign, wherever that moves to."""
        before = item.about if (item := self.menu.current) else None
        self._look_up()
        if isinstance(before, Listing):
            numbers = [each.about.id if isinstance(each.about, Listing) else None for each in self._items()]
            self.menu.index = numbers.index(before.id) if before.id in numbers else 0
        self.redraw()

    def on_screen_resume(self) -> None:
        self.catch_up()

    def widgets(self) -> Iterable[Widget]:
        yield self.menu
        yield Panel(self._draw_about, id="about", ground="panel")

    def heading(self) -> tuple[Line, Line]:
        return [Span("Shared campaigns", "bold accent"), "  One city for the club"], ""

    # The list.

    def _items(self) -> list[Item]:
        own = self._own.sound
        items = [*map(self._item, self._inviting), *(self._item(each) for each in own if not each.finished)]
        items.append(Item([Span("Open a campaign", "good")], self._new))
        sections = {
            "Open to join": [self._item(each) for each in self._open],
            "Finished seasons": [self._item(each) for each in own if each.finished],
            "Damaged": [
                Item(str(error), partial(self.app.tell, "It cannot be opened", str(error)), about=number)
                for number, error in self._own.damaged.items()
            ],
        }
        for title, rows in sections.items():
            items += [Item(""), Item([Span(title, "accent")]), *rows] if rows else []
        return items

    def _item(self, listing: Listing) -> Item:
        seats, plan = listing.seats_of(self._owner), listing.plan
        name = listing.members[seats[0]].gang if seats else f"With {listing.members[0].name}"
        if listing.standing:
            news = progress_of(listing.standing, seats[0])
        elif self._owner in listing.invited:
            news = Span("you are invited", "bold warn")
        else:
            news = Span(f"{len(listing.members)} of {plan.gangs} seats taken")
        game = fit([Span(catalog.listing(plan.game).title, "dim")], 21)
        return Item([Span(name, "bold")], partial(self._choose, listing), value=[*game, news], about=listing)

    def controls(self) -> list[Control]:
        about = item.about if (item := self.menu.current) else None
        controls = [
            *self.menu.controls(self._verb(about)),
            Control("new_campaign", "new campaign", self._new),
        ]
        if isinstance(about, Listing) and about in self._inviting:
            controls.append(Control("abandon", "decline", partial(self._decline, about.id)))
        elif about and about not in self._open:
            controls.append(Control("abandon", "leave it", partial(self._offer_to_leave, about)))
        return [*controls, *super().controls()]

    def _verb(self, about: object) -> str:
        if not isinstance(about, Listing) or about.season is not None:
            return "open"
        if not about.seats_of(self._owner):
            return "join"
        return "invite or start" if about.members[0].owner == self._owner else "when it starts"

    # Choosing.

    def _new(self) -> None:
        self.app.push_screen(NewSharedCampaign())

    def _choose(self, listing: Listing) -> None:
        if listing.season is not None:
            self.app.open_campaign(listing.season)
        elif listing.members[0].owner == self._owner:
            self.app.push_screen(Choice("Your campaign", self._ways_to_gather(listing)))
        elif listing.seats_of(self._owner):
            self.app.tell("It has yet to start", f"{self._when_it_starts(listing)} The lobby will tell you.")
        else:
            gangs = self.app.profile.library.gangs(catalog.load(listing.plan.game))
            taken = {member.gang for member in listing.members}
            choices: list[Option] = [
                ([Span(gang.name)], partial(self._join, listing.id, gang))
                for gang in sorted(gangs, key=lambda gang: gang.name in taken)
            ]
            self.app.push_screen(Choice("Which gang do you bring?", choices))

    def _ways_to_gather(self, listing: Listing) -> list[Option]:
        invitations, number = self._seasons.invitations, listing.id

        def invite(person: Person) -> None:
            invitations.send(self._owner, number, person.owner)
            self.app.pop_screen()

        def start() -> None:
            self._seasons.start(self._owner, number)
            self._enter_if_started(number)

        ways: list[Option] = []
        if listing.free:
            choose = partial(server_of(self.app).choose_member, "invite", "an invitation", invite)
            ways.append(("Invite a member", choose))
        if len(listing.members) > 1:
            rivals = counted(listing.plan.gangs - len(listing.members), "rival")
            ways.append((f"Start it now, with {rivals}", start))
        ways += [
            (f"Withdraw {name}'s invitation", partial(invitations.withdraw, self._owner, number, owner))
            for owner, name in listing.invited.items()
        ]
        return [*ways, ("Go on waiting", lambda: None)]

    def _decline(self, number: int) -> None:
        self._seasons.invitations.decline(self._owner, number)
        self.catch_up()

    def _join(self, number: int, gang: Any) -> None:
        self._seasons.join(self._owner, number, gang)
        self._enter_if_started(number)

    def _enter_if_started(self, number: int) -> None:
        self.catch_up()
        for listing in self._own.sound:
            if listing.id == number and listing.season is not None:
                self.app.open_campaign(listing.season)

    def _offer_to_leave(self, about: Listing | int) -> None:
        def leave() -> None:
            self._seasons.leave(self._owner, about.id if isinstance(about, Listing) else about)
            self.catch_up()

        if isinstance(about, Listing) and about.season is None:
            leave()
            return
        is_over = isinstance(about, Listing) and about.finished
        words = "It goes from your list." if is_over else "A bot runs your gang for the rest of the season."
        body = [f"{words} You cannot come back."]
        self.app.push_screen(confirm("Leave this campaign?", "Yes, leave it", leave, body))

    # The panel below.

    def _draw_about(self, width: int, height: int) -> list[Line]:
        listing = item.about if (item := self.menu.current) else None
        if not isinstance(listing, Listing):
            return ["", *indented(paragraphs([[Span(_ABOUT, "dim")]], width - 6), 3)]
        terms = indented(paragraphs([self._terms(listing)], width - 6), 3)
        if listing.standing:
            return [*terms, *rep_bars(listing.standing, width, self.look.marks)]
        members: list[Line] = [
            ["   ", *fit([Span(member.gang, side(seat))], 26), Span(member.name)]
            for seat, member in enumerate(listing.members)
        ]
        invited: list[Line] = [
            ["   ", *fit([Span("invited", "dim")], 26), name] for name in listing.invited.values()
        ]
        unclaimed = "free" if listing.public else "to invite"
        free: list[Line] = [["   ", Span(f"{unclaimed}, or a rival's", "dim")]] * listing.free
        return [*terms, *members, *invited, *free]

    def _terms(self, listing: Listing) -> str:
        words = season_news.terms(listing.plan)
        if listing.season is not None:
            return f"{words} With {', '.join(member.name for member in listing.members)}."
        return f"{words} {'' if listing.public else 'By invitation. '}{self._when_it_starts(listing)}"

    def _when_it_starts(self, listing: Listing) -> str:
        left, first = wording.span(self._seasons.time_left(listing.id) or 0), listing.members[0]
        says = "you say" if first.owner == self._owner else f"{first.name} says"
        return f"It starts when it is full, when {says}, or in {left}."
