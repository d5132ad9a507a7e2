"""The menu rows that show and change the plan of a table."""

import random
from functools import partial
from typing import Any

from turfwar_rules import catalog
from turfwar_rules.core.options import Option, OptionValue
from turfwar_rules.host.plan import TablePlan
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
    plan = TablePlan(profile.library, game)
    if plan.kit.gangs:
        plan.gangs[:2] = random.sample(plan.kit.gangs, 2)
    return plan.open(profile.name)


def shown(value: OptionValue) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


class TableForm:
    def __init__(self, profile: Profile, plan: TablePlan | None = None) -> None:
        self.profile = profile
        self.plan = plan or TablePlan(profile.library)
        self._on_offer: dict[str, tuple[Any, ...]] = {}

    @property
    def on_offer(self) -> tuple[Any, ...]:
        """The gangs that the player can bring, read from their files when first needed."""
        game = self.plan.game
        if game.id not in self._on_offer:
            self._on_offer[game.id] = self.profile.library.gangs(game)
        return self._on_offer[game.id]

    def items(self) -> list[Item]:
        """Each row's `about` is a sentence, a gang or a map."""
        return self.option_items() + [
            item for seat in range(len(self.plan.kinds)) for item in self.seat_items(seat)
        ]

    def option_items(self) -> list[Item]:
        listing, seats = self.plan.listing, len(self.plan.kinds)
        items = [
            Item("Game", step=self._step_game, value=listing.title, about=f"{listing.blurb}."),
            Item("Players", step=self._step_seats, value=str(seats), about="How many sides play."),
        ]
        if self.plan.street:
            items.append(
                Item("Map", step=self._step_map, value=self.plan.street.name, about=self.plan.street)
            )
        items += [
            Item(
                option.label,
                None,
                partial(self._step_option, option),
                shown(self.plan.options[option.key]),
                option.help,
            )
            for option in self.plan.game.options
        ]
        return items

    def seat_items(self, seat: int) -> list[Item]:
        kind, label = self.plan.kinds[seat], [Span(f"Seat {seat + 1}", side(seat))]
        value = kind if kind == HUMAN else f"{kind} bot"
        items = [Item(label, step=partial(self._step_kind, seat), value=value, about=KINDS[kind])]
        if self.plan.gangs:
            gang = self.plan.gangs[seat]
            items.append(Item("  gang", step=partial(self._step_gang, seat), value=gang.name, about=gang))
        return items

    def _step_game(self, by: int) -> None:
        self.plan.choose_game(stepped(catalog.GAMES, self.plan.listing, by).id)

    def _step_seats(self, by: int) -> None:
        self.plan.choose_seats(stepped(self.plan.listing.seats, len(self.plan.kinds), by))

    def _step_map(self, by: int) -> None:
        plan = self.plan
        fitting: list[StreetMap] = [street for street in plan.kit.maps if street.gangs >= len(plan.kinds)]
        plan.street = stepped(fitting or plan.kit.maps, plan.street, by)

    def _step_option(self, option: Option, by: int) -> None:
        self.plan.options[option.key] = stepped(option.choices, self.plan.options[option.key], by)

    def _step_kind(self, seat: int, by: int) -> None:
        self.plan.kinds[seat] = stepped(list(KINDS), self.plan.kinds[seat], by)

    def _step_gang(self, seat: int, by: int) -> None:
        self.plan.gangs[seat] = stepped(self.on_offer, self.plan.gangs[seat], by)
