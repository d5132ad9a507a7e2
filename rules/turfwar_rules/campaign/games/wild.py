"""A season of Wild in the Streets, in which each figure of a character card is a fighter of its own."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from turfwar_rules.campaign.fights import Edge
from turfwar_rules.campaign.games.shared import Common, Crew, Fall, Ground, Tables, figure_ids, veteran_cost
from turfwar_rules.campaign.gangs import PROMOTION, Fighter, Gang
from turfwar_rules.core.dice import Dice
from turfwar_rules.core.files import load_data
from turfwar_rules.core.game import AnyKit
from turfwar_rules.wild import combat, movement
from turfwar_rules.wild import events as ev
from turfwar_rules.wild import gang as lists
from turfwar_rules.wild import traits as tr
from turfwar_rules.wild.cards import Card, Character, EventCard, Personality
from turfwar_rules.wild.effects import Stat
from turfwar_rules.wild.state import Setup, State, built_in_missions

_PROMOTION_COST = 4
_EVENTS_ON_OFFER = 2
_STATS: tuple[Stat, ...] = ("move", "fight", "throw", "dodge")
_MOST_WOUNDS, _MOST_SKILL, _MOST_COST = 6, 10, 500
"""What a card may show."""


class Mark(Struct, frozen=True, forbid_unknown_fields=True):
    """A scar or an edge."""

    name: str
    cost: int
    shifts: dict[Stat, int]

    @property
    def text(self) -> str:
        return ", and ".join(f"{amount:+} to {stat}" for stat, amount in self.shifts.items()) + "."


class _Data(Struct, forbid_unknown_fields=True):
    tables: Tables
    scars: tuple[Mark, ...]
    edges: dict[Edge, Mark]


class WildRules(Common, frozen=True, dict=True, tag="wild"):
    game: ClassVar[str] = "wild"
    arms_fighters: ClassVar[bool] = False

    cards: tuple[Card, ...]
    traits: tuple[tr.Trait, ...]
    scars: tuple[Mark, ...]
    edges: dict[Edge, Mark]

    @classmethod
    def of(cls, kit: AnyKit) -> "WildRules":
        data = load_data("turfwar_rules.campaign", "wild.toml", _Data)
        return cls(data.tables, built_in_missions(), kit.cards, tr.built_in(), data.scars, data.edges)

    @cached_property
    def _figures(self) -> dict[str, Personality | Character]:
        return {card.name: card for card in self.cards if not isinstance(card, EventCard)}

    @cached_property
    def _events(self) -> dict[str, EventCard]:
        return {card.name: card for card in self.cards if isinstance(card, EventCard)}

    @cached_property
    def _traits(self) -> dict[str, tr.Trait]:
        printed = [trait for card in self._figures.values() for trait in card.traits]
        return {trait.name: trait for trait in (*printed, *self.traits)}

    @cached_property
    def _marks(self) -> dict[str, Mark]:
        return {scar.name: scar for scar in self.scars} | {str(key): mark for key, mark in self.edges.items()}

    def enlist(self, gang_list: lists.Gang) -> tuple[list[Fighter], tuple[str, ...]]:
        crew = lists.muster(gang_list, self.cards)
        cards = sorted(crew.cards, key=lambda card: card.name != crew.leader)
        fighters = [_one_of(card) for card in cards for _ in range(card.figures)]
        return fighters, tuple(event.name for event in crew.events)

    # A fighter's card.

    def _card(self, fighter: Fighter) -> Personality | Character:
        """For it alone, with what a promotion has added."""
        card = self._figures[fighter.card]
        card = replace(card, figures=1, cost=max(1, card.cost // card.figures))
        if not fighter.promotions:
            return card
        skill: Stat = "throw" if card.throw > card.fight else "fight"
        better = {
            "cost": card.cost + _PROMOTION_COST,
            "wounds": min(_MOST_WOUNDS, card.wounds + 1),
            skill: min(_MOST_SKILL, getattr(card, skill) + 1),
        }
        return Personality(**asdict(card) | better)

    def _is_personality(self, fighter: Fighter) -> bool:
        return bool(fighter.promotions) or isinstance(self._figures[fighter.card], Personality)

    def cost(self, fighter: Fighter) -> int:
        card = self._figures[fighter.card]
        base = card.cost // card.figures + _PROMOTION_COST * fighter.promotions
        scars = (self._marks[name].cost for name in fighter.scars)
        return veteran_cost(base, map(self.trait_cost, fighter.traits), scars)

    def rank(self, fighter: Fighter) -> str:
        card = self._figures[fighter.card]
        if self._is_personality(fighter):
            return f"{card.faction.capitalize()} personality"
        return card.figure_name or card.name

    def stats(self, fighter: Fighter) -> tuple[tuple[str, int], ...]:
        card, scars = self._card(fighter), [self._marks[name].shifts for name in fighter.scars]
        values = [(stat, getattr(card, stat) + sum(scar.get(stat, 0) for scar in scars)) for stat in _STATS]
        return (*values, ("wounds", card.wounds))

    def printed_traits(self, fighter: Fighter) -> tuple[str, ...]:
        return tuple(trait.name for trait in self._figures[fighter.card].traits)

    def describe(self, name: str) -> str:
        if name in self._events:
            return self._events[name].effect.describe()
        return self._marks[name].text if name in self._marks else self._traits[name].text

    def describe_choice(self, fighter: Fighter, choice: str) -> str:
        if choice != PROMOTION:
            return self.describe(choice)
        card = self._card(fighter)
        skill = "throw" if card.throw > card.fight else "fight"
        return f"It becomes a personality, with a card of its own, one more wound and +1 to {skill}."

    # Growing.

    def learnable(self, fighter: Fighter) -> list[str]:
        card = self._card(fighter)
        known = [*card.traits, *(self._traits[name] for name in fighter.traits)]
        return [trait.name for trait in self.traits if _is_of_use(trait, card, known)]

    def trait_cost(self, name: str) -> int:
        return self._traits[name].cost

    def scar_names(self) -> list[str]:
        return [scar.name for scar in self.scars]

    def promoted(self, fighter: Fighter) -> Fighter | None:
        return None if self._is_personality(fighter) else replace(fighter, promotions=1)

    def as_leader(self, fighter: Fighter) -> Fighter:
        return self.promoted(fighter) or fighter

    # New faces and wares.

    def _faction(self, gang: Gang) -> list[Personality | Character]:
        """The founder's, so that no recruit is ever an ally."""
        faction = self._figures[gang.fighters[0].card].faction
        return [card for card in self._figures.values() if card.faction == faction]

    def recruit(self, gang: Gang, dice: Dice, *, choice: bool) -> Fighter:
        cards, taken = self._faction(gang), {fighter.card for fighter in (*gang.fighters, *gang.recruits)}
        stars = [card for card in cards if isinstance(card, Personality) and card.name not in taken]
        crowd = [card for card in cards if isinstance(card, Character)] or cards
        return _one_of(dice.pick([*stars, *stars, *crowd] if choice else crowd))

    def hanger_on(self, gang: Gang) -> Fighter:
        cheapest = min(self._faction(gang), key=lambda card: card.cost / card.figures)
        return Fighter(0, "", cheapest.name)

    def locals(self, points: int, dice: Dice) -> list[Fighter]:
        crowd = [card for card in self._figures.values() if isinstance(card, Character)]
        faction = dice.pick(crowd).faction
        crowd = [card for card in crowd if card.faction == faction]
        crew = [Fighter(0, "", dice.pick(crowd).name, promotions=1)]
        for card in [dice.pick(crowd) for _ in range(points // 10)]:
            for fighter in [_one_of(card)] * card.figures:
                if sum(map(self.cost, (*crew, fighter))) <= points:
                    crew.append(fighter)
        return crew

    def wares(self, dice: Dice) -> tuple[str, ...]:
        names = list(self._events)
        return tuple(names.pop(dice.roll(len(names)) - 1) for _ in range(_EVENTS_ON_OFFER))

    def ware_price(self, name: str) -> int:
        return self._events[name].cost

    # A fight.

    def _squads(self, crew: Sequence[Fighter]) -> list[list[Fighter]]:
        """The fighters of each card in the deck. Characters make up as few cards as they can."""
        squads: list[list[Fighter]] = []
        filling: dict[str, list[Fighter]] = {}
        for place, fighter in enumerate(crew):
            if place == 0 or self._is_personality(fighter):
                squads.append([fighter])
                continue
            squad = filling.get(fighter.card)
            if squad is None or len(squad) == self._figures[fighter.card].figures:
                squad = filling[fighter.card] = []
                squads.append(squad)
            squad.append(fighter)
        return squads

    def in_order(self, crew: Sequence[Fighter]) -> list[Fighter]:
        return [fighter for squad in self._squads(crew) for fighter in squad]

    def game_setup(self, crews: Sequence[Crew], ground: Ground) -> Setup:
        ids = figure_ids(crews)
        mustered = tuple(self._mustered(crew, ids) for crew in crews)
        points = max(*(crew.points for crew in crews), *(crew.points for crew in mustered))
        return Setup(mustered, ground.street, ground.turns, points, ground.layout.mission.id, ground.layout)

    def _mustered(self, crew: Crew, ids: dict[int | None, int]) -> lists.Crew:
        cards = []
        for squad in self._squads(crew.fighters):
            first, cost = squad[0], min(_MOST_COST, sum(map(self.cost, squad)))
            card = replace(self._card(first), figures=len(squad), cost=cost)
            if first == crew.fighters[0] or self._is_personality(first):
                card = replace(Personality(**asdict(card)), name=first.name, figure_name=None)
            cards.append(card)
        veterans = tuple(self._veteran(crew, number, ids) for number in range(len(crew.fighters)))
        mustered = lists.Crew(crew.name, cards[0].name, tuple(cards), (), veterans=veterans, vetted=True)
        for name in crew.events:
            laden = replace(mustered, events=(*mustered.events, self._events[name]))
            if laden.points <= max(crew.points, mustered.points):
                mustered = laden
        return mustered

    def _veteran(self, crew: Crew, number: int, ids: dict[int | None, int]) -> lists.Veteran:
        fighter = crew.fighters[number]
        # Its card's cost already covers them.
        traits = tuple(replace(self._traits[name], cost=0) for name in fighter.traits)
        marks = [self._marks[name] for name in (*fighter.scars, *crew.edges)]
        shifts = tuple((stat, mark.name, amount) for mark in marks for stat, amount in mark.shifts.items())
        return lists.Veteran(number, fighter.name, traits, shifts, ids.get(fighter.grudge))

    def falls(self, events: Sequence[Any]) -> Iterator[Fall]:
        attack = None
        for event in events:
            if isinstance(event, ev.AttackResolved):
                attack = event.attack if event.wounds else None
            elif isinstance(event, ev.TakenOut):
                chance = combat.chance(attack) if attack and attack.defender == event.figure else None
                yield Fall(event.figure, event.by, chance)

    def engaged(self, state: State, seat: int) -> list[int]:
        standing = [figure for figure in state.scene.gang(seat) if figure.where == "street"]
        return [figure.id for figure in standing if movement.in_contact(state.scene, figure)]


def _one_of(card: Personality | Character) -> Fighter:
    return Fighter(0, card.name if isinstance(card, Personality) else "", card.name)


def _is_of_use(trait: tr.Trait, card: Personality | Character, known: Sequence[tr.Trait]) -> bool:
    power = trait.power
    if isinstance(power, tr.Knack):
        return trait not in known and (power.when != "hurt" or card.wounds > 1)
    if isinstance(power, tr.LongThrow | tr.PointBlank | tr.Scatter) and card.throw < card.fight:
        return False
    return all(type(other.power) is not type(power) for other in known)
