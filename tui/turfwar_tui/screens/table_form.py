"""The menu rows that show and change the plan of a table."""

from enum import Enum, auto
from functools import partial
from random import Random, getrandbits, randrange
from typing import Any

from turfwar_rules import catalog
from turfwar_rules.bots.rivals.roster import rivals
from turfwar_rules.content.streets import STREETS, Address
from turfwar_rules.core.options import Option, OptionValue
from turfwar_rules.host.plan import TablePlan
from turfwar_rules.street.generator.districts import districts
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
    "expert": "A bot that searches whole turns, and weighs your replies.",
    "random": "A bot that does anything legal.",
}


class Topic(Enum):
    """What a row is about, when that is more than a sentence."""

    MISSION = auto()
    MAP = auto()


def quick_fight(profile: Profile, game: str) -> Table:
    """The player against a normal bot, with the gangs, mission and street drawn at random."""
    plan = TablePlan(profile.library, game)
    plan.surprise(Random(getrandbits(64)))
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
        """Each row's `about` is a sentence, a gang or a `Topic`."""
        return self.option_items() + [
            item for seat in range(len(self.plan.kinds)) for item in self.seat_items(seat)
        ]

    def option_items(self) -> list[Item]:
        listing, seats = self.plan.listing, len(self.plan.kinds)
        items = [
            Item("Game", step=self._step_game, value=listing.title, about=f"{listing.blurb}."),
            Item("Players", step=self._step_seats, value=str(seats), about="How many sides play."),
        ]
        if self.plan.game.skirmish:
            items += [*self._mission_items(), *self._map_items()]
        items += [
            Item(
                option.label,
                None,
                partial(self._step_option, option),
                shown(self.plan.options[option.key]),
                option.help,
            )
            for option in self.plan.game.options
            if option.key != "mission"
        ]
        return items

    def _mission_items(self) -> list[Item]:
        plan, mission = self.plan, self.plan.mission
        assert mission
        title = Span(f"{mission.title} !", "bad") if plan.obstacle() else Span(mission.title)
        items = [Item("Mission", step=self._step_mission, value=[title], about=Topic.MISSION)]
        if mission.has_roles:
            defender = "drawn by lot" if plan.defender is None else f"Seat {plan.defender + 1}"
            about = "Who defends. Everyone else attacks, and a rematch passes the role on."
            items.append(Item("  defender", step=self._step_defender, value=defender, about=about))
        return items

    def _map_items(self) -> list[Item]:
        street, address = self.plan.street, self.plan.address
        if address is None:
            return [Item("Map", step=self._step_map, value=street.name if street else "", about=Topic.MAP)]
        return [
            Item("Map", step=self._step_map, value=f"New: {address.part_of_town.title}", about=Topic.MAP),
            Item(
                "  street",
                step=partial(self._step_street, address),
                value=f"no. {address.seed}",
                about=Topic.MAP,
            ),
        ]

    def seat_items(self, seat: int) -> list[Item]:
        kind, label = self.plan.kinds[seat], [Span(f"Seat {seat + 1}", side(seat))]
        value = kind if kind == HUMAN else f"{kind} bot"
        items = [Item(label, step=partial(self._step_kind, seat), value=value, about=KINDS[kind])]
        if any(rival.level == kind for rival in rivals()):
            items.append(self._rival_item(seat))
        if self.plan.gangs:
            gang = self.plan.gangs[seat]
            items.append(Item("  gang", step=partial(self._step_gang, seat), value=gang.name, about=gang))
        return items

    def _rival_item(self, seat: int) -> Item:
        step = partial(self._step_rival, seat)
        if not (rival := self.plan.rivals.get(seat)):
            about = "One of the city's rivals of this level takes the seat. Each has a style of their own."
            return Item("  rival", step=step, value="drawn by lot", about=about)
        about = f"{rival.name} is {rival.manner}, and plays at the level that you set. {rival.about}"
        return Item("  rival", step=step, value=rival.name, about=about)

    def _step_rival(self, seat: int, by: int) -> None:
        named = self.plan.rivals
        own = named.pop(seat, None)
        if rival := stepped([None, *(each for each in rivals() if each not in named.values())], own, by):
            named[seat] = rival

    def _step_game(self, by: int) -> None:
        self.plan.choose_game(stepped(catalog.GAMES, self.plan.listing, by).id)

    def _step_seats(self, by: int) -> None:
        self.plan.choose_seats(stepped(self.plan.listing.seats, len(self.plan.kinds), by))

    def _step_mission(self, by: int) -> None:
        self.plan.choose_mission(stepped(self.plan.kit.missions, self.plan.mission, by))

    def _step_defender(self, by: int) -> None:
        self.plan.defender = stepped([None, *range(len(self.plan.kinds))], self.plan.defender, by)

    def _step_map(self, by: int) -> None:
        """The drawn maps that hold the players, and then a generated one in each district."""
        plan, seats = self.plan, len(self.plan.kinds)
        drawn = [street for street in plan.kit.maps if street.gangs >= seats]
        seed = plan.address.seed if plan.address else randrange(STREETS)
        generated = [Address(plan.game.id, seed, district.id, seats) for district in districts()]
        plan.choose_map(stepped([*drawn, *generated], plan.address or plan.street, by))

    def _step_street(self, address: Address, by: int) -> None:
        self.plan.choose_map(address._replace(seed=(address.seed + by) % STREETS))

    def _step_option(self, option: Option, by: int) -> None:
        self.plan.options[option.key] = stepped(option.choices, self.plan.options[option.key], by)

    def _step_kind(self, seat: int, by: int) -> None:
        self.plan.kinds[seat] = stepped(list(KINDS), self.plan.kinds[seat], by)

    def _step_gang(self, seat: int, by: int) -> None:
        self.plan.gangs[seat] = stepped(self.on_offer, self.plan.gangs[seat], by)
