"""One league: what the player can do in it, its table, and its fixtures."""

from collections.abc import Callable
from functools import partial

from turfwar_rules import catalog
from turfwar_rules.core.errors import BadRequest, FileError
from turfwar_rules.host import wording
from turfwar_rules.host.leagues import words
from turfwar_rules.host.leagues.club import FEWEST
from turfwar_rules.host.leagues.state import Fixture, League
from turfwar_rules.host.leagues.table import Row, table
from turfwar_rules.host.members import LONGEST_NAME
from turfwar_rules.host.places import Person
from turfwar_rules.storage.leagues import Entrant, Listing
from turfwar_tui.club.app import ClubApp
from turfwar_tui.club.archive import ArchivePage, replay
from turfwar_tui.club.list_page import About, ListPage, game_title, remark, section
from turfwar_tui.club.standings import place_and_name
from turfwar_tui.drawing.lines import Line, Span, joined
from turfwar_tui.screens.dialogs import Choice, Option, confirm
from turfwar_tui.screens.table_form import shown
from turfwar_tui.widgets.menu import Item


def open_league(app: ClubApp, number: int) -> None:
    app.push_screen(LeaguePage(number))


def return_to_league(app: ClubApp, number: int) -> None:
    """From one of its games, however that was opened."""
    app.leave_game()
    if not (isinstance(app.screen, LeaguePage) and app.screen.number == number):
        open_league(app, number)


def _action(label: str, run: Callable[[], object], about: str, style: str = "bold good") -> Item:
    return Item([Span(label, style)], run, about=About(label, "choose", about))


class LeaguePage(ListPage):
    STAYS_UNDER_GAMES = True

    def __init__(self, number: int) -> None:
        super().__init__("League")
        self.number = number
        self._leagues = self.lobby.leagues
        self._progress, self._is_open = "", False

    def heading(self) -> tuple[Line, Line]:
        left, right = super().heading()
        return [*left, f"  {self._progress}"], right

    def catch_up(self) -> None:
        """When the league moves on, the cursor goes to whatever there is to do next."""
        before = self._progress
        super().catch_up()
        # Not at each new entrant, or a key meant for another row would start the league.
        if self._progress != before and not self._is_open:
            self.menu.index = 0
            self.redraw()

    def close(self) -> None:
        """The page has shown all that its news would say."""
        super().close()
        self._leagues.dismiss_news(self.owner, self.number)

    def list_rows(self) -> list[Item]:
        try:
            league = listing, state = self._leagues.league(self.number)
        except BadRequest as error:
            return [remark(str(error))]
        except FileError as error:
            leave = partial(self._leagues.leave, self.owner, self.number)
            return [Item([Span(str(error), "bad")]), _action("Leave it", leave, "", "")]
        self.caption, self._progress = listing.terms.name, words.progress(listing)
        self._is_open = listing.stage == "open"
        rows = [
            Item([game_title(listing.terms.game), Span(f"  {words.FORMATS[listing.terms.format]}", "dim")]),
            *self._actions(league),
        ]
        if listing.stage == "open":
            return [*rows, Item(""), section("Entered"), *map(self._entrant_row, listing.entrants.values())]
        rows += self._table_rows(league) if listing.terms.format == "round-robin" else []
        ahead, behind = range(state.round, len(state.rounds) + 1), range(state.round - 1, 0, -1)
        for number in (*ahead, *behind):
            rows += self._round_rows(league, number)
        return rows + (self._table_rows(league) if listing.terms.format == "knockout" else [])

    # What can be done.

    def _actions(self, league: League) -> list[Item]:
        listing, entry = league.listing, league.listing.entry_of(self.owner)
        rows = self._entry_actions(listing) if listing.stage == "open" else []
        for _, fixture, game in league.state.in_play():
            if entry and entry.id in fixture.sides:
                label = f"Play your game v {listing.name_of(fixture.opponent_of(entry.id))}"
                rows.append(
                    _action(label, partial(self.app.resume, game), self._at_stake(listing, fixture, game))
                )
        rows.append(_action("The terms", partial(self._tell_terms, listing), self._summary(listing), ""))
        if entry:
            about = (
                "Your results stand, and you forfeit the rest." if listing.round else "You can join again."
            )
            rows.append(_action("Leave the league", partial(self._offer_to_leave, about), about, ""))
        return rows

    def _summary(self, listing: Listing) -> str:
        starts = f" {self._when_it_starts(listing)}" if listing.stage == "open" else ""
        return f"A {words.summary(listing)}.{starts}"

    def _when_it_starts(self, listing: Listing) -> str:
        left = wording.roughly(self._leagues.time_left(listing) or 0)
        says = "you say" if listing.organiser.owner == self.owner else f"{listing.organiser.name} says"
        return f"It starts when it is full, when {says}, or in {left}."

    def _entry_actions(self, listing: Listing) -> list[Item]:
        if not listing.entry_of(self.owner):
            return [_action("Join", partial(self._join, listing), self._summary(listing))]
        if listing.organiser.owner == self.owner and len(listing.entrants) >= FEWEST:
            start = partial(self._leagues.start, self.owner, self.number)
            return [_action("Start it now", start, "Nobody can join after that.")]
        return []

    def _join(self, listing: Listing) -> None:
        join = partial(self._leagues.join, self.owner, self.number)
        if not (gangs := self.app.profile.library.gangs(catalog.load(listing.terms.game))):
            join()
            return
        taken = {entrant.gang for entrant in listing.entrants.values()}
        choices: list[Option] = [
            ([Span(gang.name)], partial(join, gang))
            for gang in sorted(gangs, key=lambda gang: gang.name in taken)
        ]
        self.app.push_screen(Choice("Which gang do you bring?", choices, ["It plays all your games."]))

    def _offer_to_leave(self, consequence: str) -> None:
        leave = partial(self._leagues.leave, self.owner, self.number)
        self.app.push_screen(confirm("Leave this league?", "Yes, leave it", leave, [consequence]))

    def _tell_terms(self, listing: Listing) -> None:
        plan, terms = self._leagues.plan(listing), listing.terms
        place = [
            part for part in (plan.mission and plan.mission.title, plan.street and plan.street.name) if part
        ]
        options = [
            f"{option.label.lower()} {shown(plan.options[option.key])}"
            for option in plan.game.options
            if option.key != "mission" and plan.options[option.key] is not False
        ]
        lines = (
            f"A {words.summary(listing)}.",
            f"{', '.join((plan.listing.title, *place, *options))}.",
            words.SCORING[terms.format],
            words.deadline_rule(terms.timing),
        )
        self.app.tell(terms.name, "\n\n".join(lines))

    # Entrants and the table.

    def _entrant_row(self, entrant: Entrant) -> Item:
        label = [Span(entrant.name, "bold" if entrant.owner == self.owner else "")]
        return self._leads_to_games(entrant, label, "")._replace(value=[Span(entrant.gang, "dim")])

    def _leads_to_games(self, entrant: Entrant, label: Line, about: str) -> Item:
        if not entrant.owner:
            return Item(label, lambda: None, about=About(entrant.id, "", about))
        games = partial(ArchivePage, Person(entrant.owner, entrant.name))
        return Item(
            label, lambda: self.app.push_screen(games()), about=About(entrant.id, "their games", about)
        )

    def _table_rows(self, league: League) -> list[Item]:
        titles = f"{'':{LONGEST_NAME + 6}}Played  Won  Drawn  Lost  Margin  Points"
        rows = table(league.state, league.listing.terms.format)
        if league.listing.terms.format == "knockout":
            titles = titles.removesuffix("  Points")
        return [Item(""), remark(titles), *(self._table_row(league, *each) for each in enumerate(rows, 1))]

    def _table_row(self, league: League, place: int, row: Row) -> Item:
        listing, state = league
        entrant, is_knockout = listing.entrants[row.entrant], listing.terms.format == "knockout"
        if row.entrant == listing.champion:
            note = Span("  winner", "bold good")
        elif row.entrant in state.withdrawn:
            note = Span("  left", "dim")
        else:
            note = Span("  out" if is_knockout and not entrant.active else "", "dim")
        margin = f"{row.margin:+}" if row.margin else "0"
        label: Line = [
            *place_and_name(place, entrant.name, own=entrant.owner == self.owner),
            f"{row.played:>6}{row.won:>5}{row.drawn:>7}{row.lost:>6}{margin:>8}",
            Span("" if is_knockout else f"{row.points:>8}", "bold"),
            note,
        ]
        gang = f", with {entrant.gang}" if entrant.gang else ""
        about = f"Seed {state.seeds.index(row.entrant) + 1}{gang}. Games forfeited: {row.forfeits}."
        return self._leads_to_games(entrant, label, about)

    # Fixtures.

    def _round_rows(self, league: League, number: int) -> list[Item]:
        listing, state = league
        title: Line = [Span(words.round_name(listing, number).capitalize(), "bold accent")]
        if number == state.round and (left := self._leagues.time_left(listing)) is not None:
            title = [*title, Span(f"  {wording.roughly(left)} left", "warn")]
        fixtures = (self._fixture_row(listing, number, each) for each in state.rounds[number - 1])
        return [Item(""), Item(title), *fixtures]

    def _fixture_row(self, listing: Listing, number: int, fixture: Fixture) -> Item:
        entrants = [listing.entrants[side] for side in fixture.sides]
        names = ([Span(each.name, "bold" if each.owner == self.owner else "")] for each in entrants)
        label, outcome = joined(names, Span(" v ", "dim")), words.outcome(listing, fixture)
        key, game = (number, fixture.sides), fixture.kept_game
        # A game is deleted with the last of its players' accounts.
        if game is None or not any(each.owner for each in entrants):
            about = About(key, "", f"{words.pairing(listing, fixture)}: {outcome or 'to come'}.")
            return Item(label, lambda: None, value=[Span(outcome, "dim")], about=about)
        if fixture.verdict:
            about = About(key, "replay", f"Game {game}: {outcome}.")
            return Item(label, partial(replay, self.app, game), value=outcome, about=about)
        if any(each.owner == self.owner for each in entrants):
            verb, run = "play", partial(self.app.resume, game)
        else:
            verb, run = "watch", partial(self.lobby.watch, self.visitor, game)
        about = About(key, verb, self._at_stake(listing, fixture, game))
        return Item(
            label,
            run,
            value=[Span("in play" if self._leagues.has_begun(game) else "to be played", "good")],
            about=about,
        )

    def _at_stake(self, listing: Listing, fixture: Fixture, game: int) -> str:
        if listing.terms.timing.pace == "slow":
            slower = listing.name_of(fixture.sides[self._leagues.slower_seat(listing, game)])
            return f"If unfinished at the deadline, it is lost by the slower player: so far, {slower}."
        if self._leagues.has_begun(game):
            return "It has begun, so it is played to its end."
        came = " and ".join(listing.name_of(side) for side in fixture.sides if side in fixture.came)
        return f"Meet at the table by the deadline. Who has come so far: {came or 'nobody'}."
