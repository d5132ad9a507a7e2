"""A player's campaigns: those under way, and the finished seasons that are kept."""

from collections.abc import Iterable
from functools import partial

from textual.widget import Widget

from turfwar_rules import catalog
from turfwar_rules.storage.season_summaries import SavedSeason, SavedSeasons, Standing, survey_seasons
from turfwar_rules.storage.seasons import discard
from turfwar_rules.table.record import HUMAN
from turfwar_themes import stylesheet
from turfwar_tui.campaign.new_campaign import NewCampaign
from turfwar_tui.campaign.stage import indented
from turfwar_tui.campaign.standings import rep_bars
from turfwar_tui.drawing.lines import Line, Span, fit, paragraphs
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.app import PageApp, Route
from turfwar_tui.screens.dialogs import confirm
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.menu import Item, Menu
from turfwar_tui.widgets.panel import Panel

_PHASES = {"dusk": "the orders", "fights": "the fights", "dawn": "the paper"}
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")


def first_page(app: PageApp) -> Page:
    """A list of nothing is not worth a key."""
    saved = survey_seasons(app.profile.store, app.profile.owner)
    return Campaigns(saved) if saved.seasons or saved.damaged else NewCampaign()


def progress_of(standing: Standing, seat: int) -> Span:
    """How far a season has come, or how a seat finished."""
    if seat in standing.winners:
        return Span("took the city", "good")
    if not standing.finished:
        return Span(f"night {standing.night} of {standing.nights}, {_PHASES.get(standing.phase, '')}")
    reps = enumerate(standing.rep)
    ahead = sum(rep > standing.rep[seat] or other in standing.winners for other, rep in reps)
    return Span(f"came {_PLACES[ahead]}")


class Campaigns(Page):
    DEFAULT_CSS = stylesheet("campaign")

    def __init__(self, saved: SavedSeasons) -> None:
        super().__init__()
        self._saved = saved
        self.menu = Menu(self._items, id="seasons")

    def widgets(self) -> Iterable[Widget]:
        yield self.menu
        yield Panel(self._draw_table, id="about", ground="panel")

    def heading(self) -> tuple[Line, Line]:
        return [Span("Campaigns", "bold accent")], ""

    def controls(self) -> list[Control]:
        controls = [*self.menu.controls("open"), Control("new_campaign", "new campaign", self._new)]
        if (item := self.menu.current) and item.about:
            number = item.about.id if isinstance(item.about, SavedSeason) else item.about
            controls.append(Control("abandon", "delete", partial(self._offer_to_delete, number)))
        return [*controls, *super().controls()]

    def _offer_to_delete(self, number: int) -> None:
        def delete() -> None:
            profile = self.app.profile
            discard(profile.store, number, profile.owner)
            self._saved = survey_seasons(profile.store, profile.owner)

        body = ["This cannot be taken back. The fights that you played to the end stay in History."]
        self.app.push_screen(confirm("Delete this campaign?", "Yes, delete it", delete, body))

    def _new(self) -> None:
        self.app.push_screen(NewCampaign())

    def _items(self) -> list[Item]:
        under_way = [self._item(saved) for saved in self._saved.seasons if not saved.finished]
        finished = [self._item(saved) for saved in self._saved.seasons if saved.finished]
        damaged = [
            Item(
                [Span("Damaged", "bad")],
                partial(self.app.tell, "It cannot be opened", str(error)),
                value=str(error),
                about=number,
            )
            for number, error in self._saved.damaged.items()
        ]
        items = [*under_way, Item([Span("New campaign", "good")], self._new)]
        if self.app.profile.remote:
            items.append(Item("Shared with other members", partial(self.app.open, Route.SHARED_CAMPAIGNS)))
        if finished:
            items += [Item(""), Item([Span("Finished seasons", "accent")]), *finished]
        return [*items, Item(""), *damaged]

    def _item(self, saved: SavedSeason) -> Item:
        seat = saved.kinds.index(HUMAN) if HUMAN in saved.kinds else 0
        news = progress_of(saved, seat)
        game = fit([Span(catalog.listing(saved.game).title, "dim")], 21)
        opening = partial(self.app.open_campaign, saved.id)
        return Item([Span(saved.gangs[seat], "bold")], opening, value=[*game, news], about=saved)

    def _draw_table(self, width: int, height: int) -> list[Line]:
        item = self.menu.current
        saved = item.about if item else None
        if not isinstance(saved, SavedSeason):
            words = "One order a night, and a gang that comes home changed. Most rep takes the city."
            return ["", *indented(paragraphs([[Span(words, "dim")]], width - 6), 3)]
        return ["", *rep_bars(saved, width, self.look.marks)]
