"""The choices that make a table (game, seats, gangs, map and options) and the menu rows that change them."""

import random
from functools import partial
from typing import Any

from turfwar_rules import catalog
from turfwar_rules.content.gangs.fill import refitted
from turfwar_rules.content.library import default_map, make_setup
from turfwar_rules.core.options import Option, OptionValue
from turfwar_rules.host.names import name_players
from turfwar_rules.street.maps import StreetMap
from turfwar_rules.table.record import HUMAN
from turfwar_rules.table.table import Table
from turfwar_tui.drawing.lines import Span
from turfwar_tui.drawing.look import side
from turfwar_tui.player.profile import Profile
from turfwar_tui.widgets.menu import Item, stepped

KINDS = {
    HUMAN: "A person, at this keyboard.",
    "easy": "A bot that makes mistakes.",
    "normal": "A bot that plays soundly.",
    "hard": "A bot that looks ahead.",
    "random": "A bot that does anything legal.",
}


def quick_fight(profile: Profile, game: str) -> Table:
    """The player against a normal bot, with ready gangs drawn at random."""
    form = TableForm(profile, game)
    if form.kit.gangs:
        form.gangs[:2] = random.sample(form.kit.gangs, 2)
    return form.open()


def shown(value: OptionValue) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


class TableForm:
    def __init__(self, profile: Profile, game: str = catalog.GAMES[0].id) -> None:
        self.profile = profile
        self.kinds = [HUMAN, "normal"]
        self.choose_game(game)

    def choose_game(self, game: str) -> None:
        self.listing, self.game = catalog.listing(game), catalog.load(game)
        self.kit = self.profile.library.kit(self.game)
        self.on_offer = self.profile.library.gangs(self.game)
        most = self.listing.seats[-1]
        ready = self.kit.gangs
        self.gangs: list[Any] = [ready[seat % len(ready)] for seat in range(most)] if ready else []
        """One for every seat that there could be."""
        self.kinds = self.kinds[:most]
        self.street = default_map(self.kit, len(self.kinds))
        self.options = {option.key: option.default for option in self.game.options}

    def setup(self) -> Any:
        seats = len(self.kinds)
        gangs = [*map(self.fielded, self.gangs[:seats])]
        return make_setup(
            self.game, seats, kit=self.kit, gangs=gangs, street=self.street, options=self.options
        )

    def fielded(self, gang: Any) -> Any:
        """A ready gang is trimmed or filled to the points limit. A player's own is left as they built it."""
        return refitted(gang, self.kit.cards, int(self.options["points"])) if gang in self.kit.gangs else gang

    def open(self) -> Table:
        """Raises a Refusal, with every reason, if the table is illegal."""
        return Table.open(self.game, self.setup(), name_players(self.kinds, self.profile.name))

    def items(self) -> list[Item]:
        """Each row's `about` is a sentence, a gang or a map."""
        return self.option_items() + [
            item for seat in range(len(self.kinds)) for item in self.seat_items(seat)
        ]

    def option_items(self) -> list[Item]:
        items = [
            Item("Game", step=self._step_game, value=self.listing.title, about=f"{self.listing.blurb}."),
            Item("Players", step=self._step_seats, value=str(len(self.kinds)), about="How many sides play."),
        ]
        if self.street:
            items.append(Item("Map", step=self._step_map, value=self.street.name, about=self.street))
        items += [
            Item(
                option.label,
                None,
                partial(self._step_option, option),
                shown(self.options[option.key]),
                option.help,
            )
            for option in self.game.options
        ]
        return items

    def seat_items(self, seat: int) -> list[Item]:
        kind, label = self.kinds[seat], [Span(f"Seat {seat + 1}", side(seat))]
        value = kind if kind == HUMAN else f"{kind} bot"
        items = [Item(label, step=partial(self._step_kind, seat), value=value, about=KINDS[kind])]
        if self.gangs:
            gang = self.gangs[seat]
            items.append(Item("  gang", step=partial(self._step_gang, seat), value=gang.name, about=gang))
        return items

    def _step_game(self, by: int) -> None:
        self.choose_game(stepped(catalog.GAMES, self.listing, by).id)

    def _step_seats(self, by: int) -> None:
        seats = stepped(self.listing.seats, len(self.kinds), by)
        chosen = self.street != default_map(self.kit, len(self.kinds))
        self.kinds = [*self.kinds, *["normal"] * seats][:seats]
        if self.street and (self.street.gangs < seats or not chosen):
            self.street = default_map(self.kit, seats)

    def _step_map(self, by: int) -> None:
        fitting: list[StreetMap] = [street for street in self.kit.maps if street.gangs >= len(self.kinds)]
        self.street = stepped(fitting or self.kit.maps, self.street, by)

    def _step_option(self, option: Option, by: int) -> None:
        self.options[option.key] = stepped(option.choices, self.options[option.key], by)

    def _step_kind(self, seat: int, by: int) -> None:
        self.kinds[seat] = stepped(list(KINDS), self.kinds[seat], by)

    def _step_gang(self, seat: int, by: int) -> None:
        self.gangs[seat] = stepped(self.on_offer, self.gangs[seat], by)
