"""A season of Mean Streets."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from turfwar_rules.analysis.debrief.mean import likelihood
from turfwar_rules.campaign.fights import Edge
from turfwar_rules.campaign.games.shared import Common, Crew, Fall, Ground, Tables, figure_ids, veteran_cost
from turfwar_rules.campaign.gangs import PROMOTION, Fighter, Gang
from turfwar_rules.core.dice import Dice
from turfwar_rules.core.files import load_data
from turfwar_rules.core.game import AnyKit
from turfwar_rules.mean import events as ev
from turfwar_rules.mean import gang as lists
from turfwar_rules.mean.cards import Card, RankCard, WeaponCard, ranks, traits, weapons
from turfwar_rules.mean.game import MISSIONS
from turfwar_rules.mean.setup import Setup, Veteran
from turfwar_rules.mean.state import Scene
from turfwar_rules.mean.traits import Edge as RollEdge
from turfwar_rules.mean.traits import TraitCard
from turfwar_rules.street.grid import holds

_NEXT_RANK = {"Wimp": "Punk", "Punk": "Warchief"}
_PROMOTION_DISCOUNT = 2
_WEAPON_PRICE = 3


class _Data(Struct, forbid_unknown_fields=True):
    tables: Tables
    scars: tuple[TraitCard, ...]
    edges: dict[Edge, TraitCard]


class MeanRules(Common, frozen=True, dict=True, tag="mean"):
    game: ClassVar[str] = "mean"
    arms_fighters: ClassVar[bool] = True

    cards: tuple[Card, ...]
    scars: tuple[TraitCard, ...]
    edges: dict[Edge, TraitCard]

    @classmethod
    def of(cls, kit: AnyKit) -> "MeanRules":
        data = load_data("turfwar_rules.campaign", "mean.toml", _Data)
        return cls(data.tables, MISSIONS, kit.cards, data.scars, data.edges)

    @cached_property
    def _ranks(self) -> dict[str, RankCard]:
        return {card.name: card for card in ranks(self.cards)}

    @cached_property
    def _weapons(self) -> dict[str, WeaponCard]:
        return {card.name: card for card in weapons(self.cards)}

    @cached_property
    def _traits(self) -> dict[str, TraitCard]:
        of_weapons = [card.trait for card in weapons(self.cards) if card.trait]
        by_name = {card.name: card for card in (*of_weapons, *self.scars, *traits(self.cards))}
        return {**by_name, **{str(edge): card for edge, card in self.edges.items()}}

    def enlist(self, gang_list: lists.Gang) -> tuple[list[Fighter], tuple[str, ...]]:
        fighters = []
        for member in gang_list.figures:
            rank, weapon = lists.cards_of(member, self.cards)
            assert rank
            assert weapon
            bought = lists.traits_of(member, self.cards)
            skills = tuple(card.name for card in bought if card.cost >= 0)
            flaws = tuple(card.name for card in bought if card.cost < 0)
            fighters.append(Fighter(0, member.name, rank.name, weapon.name, traits=skills, scars=flaws))
        return sorted(fighters, key=lambda fighter: fighter.card != "Boss"), ()

    # A fighter's card.

    def cost(self, fighter: Fighter) -> int:
        base = self._ranks[fighter.card].cost - _PROMOTION_DISCOUNT * fighter.promotions
        base += self._weapons[fighter.weapon].cost
        return veteran_cost(base, map(self.trait_cost, fighter.traits), map(self.trait_cost, fighter.scars))

    def rank(self, fighter: Fighter) -> str:
        return fighter.card

    def stats(self, fighter: Fighter) -> tuple[tuple[str, int], ...]:
        rank = self._ranks[fighter.card]
        return ("rating", rank.combat_rating), ("morale", rank.morale)

    def printed_traits(self, fighter: Fighter) -> tuple[str, ...]:
        trait = self._weapons[fighter.weapon].trait
        return (trait.name,) if trait else ()

    def describe(self, name: str) -> str:
        return self._weapons[name].ability if name in self._weapons else self._traits[name].text

    def describe_choice(self, fighter: Fighter, choice: str) -> str:
        if choice != PROMOTION:
            return self.describe(choice)
        rank = self._ranks[_NEXT_RANK[fighter.card]]
        leads = ", and commands others" if rank.command_in_sight else ""
        return f"It becomes a {rank.name}, with a Combat Rating of {rank.combat_rating}{leads}."

    # Growing.

    def learnable(self, fighter: Fighter) -> list[str]:
        """Of two traits with the same part only the first would count, unless they are modifiers."""
        known = [self._traits[name] for name in (*fighter.traits, *fighter.scars)]
        taken = {type(part) for card in known for part in card.parts} - {RollEdge}
        return [
            card.name
            for card in traits(self.cards)
            if card.cost > 0
            and fighter.card in card.ranks
            and card not in known
            and not all(type(part) in taken for part in card.parts)
        ]

    def trait_cost(self, name: str) -> int:
        return self._traits[name].cost

    def scar_names(self) -> list[str]:
        return [scar.name for scar in self.scars]

    def promoted(self, fighter: Fighter) -> Fighter | None:
        if fighter.card not in _NEXT_RANK:
            return None
        return replace(fighter, card=_NEXT_RANK[fighter.card], promotions=fighter.promotions + 1)

    def as_leader(self, fighter: Fighter) -> Fighter:
        return replace(fighter, card="Boss", promotions=fighter.promotions + 1)

    # New faces and wares.

    def recruit(self, gang: Gang, dice: Dice, *, choice: bool) -> Fighter:
        rank = dice.pick(("Punk", "Warchief") if choice else ("Punk", "Punk", "Wimp"))
        return Fighter(0, "", rank, dice.pick(list(self._weapons)))

    def hanger_on(self, gang: Gang) -> Fighter:
        return Fighter(0, "", "Wimp", "Club")

    def locals(self, points: int, dice: Dice) -> list[Fighter]:
        crew = [Fighter(0, "", "Warchief", dice.pick(list(self._weapons)))]
        for rank in ("Punk", "Punk", "Punk", "Punk", "Punk", "Wimp", "Wimp"):
            fighter = Fighter(0, "", rank, dice.pick(list(self._weapons)))
            if sum(map(self.cost, (*crew, fighter))) <= points:
                crew.append(fighter)
        return crew

    def wares(self, dice: Dice) -> tuple[str, ...]:
        return tuple(self._weapons)

    def ware_price(self, name: str) -> int:
        return 0 if name == "Fists" else _WEAPON_PRICE + self._weapons[name].cost

    # A fight.

    def in_order(self, crew: Sequence[Fighter]) -> list[Fighter]:
        return list(crew)

    def game_setup(self, crews: Sequence[Crew], ground: Ground) -> Setup:
        ids = figure_ids(crews)
        gangs = tuple(map(_as_list, crews))
        veterans = tuple(self._veteran(crew, fighter, ids) for crew in crews for fighter in crew.fighters)
        cards: tuple[Card, ...] = (*self._ranks.values(), *self._weapons.values())
        # An acting Boss is listed at the full price, and a veteran at none of its discounts.
        listed = [sum(lists.cost(member, cards) for member in gang.figures) for gang in gangs]
        return Setup(
            gangs=gangs,
            cards=cards,
            map=ground.street,
            turns=ground.turns,
            points=max(*listed, *(crew.points for crew in crews)),
            mission=ground.layout.mission.id,
            knockback=True,
            shift=ground.layout.shift,
            traits=True,
            layout=ground.layout,
            veterans=veterans,
        )

    def _veteran(self, crew: Crew, fighter: Fighter, ids: dict[int | None, int]) -> Veteran:
        cards = tuple(self._traits[name] for name in (*fighter.scars, *fighter.traits, *crew.edges))
        acting = None
        if fighter == crew.fighters[0] and fighter.card != "Boss":
            own = self._ranks[fighter.card]
            acting = replace(self._ranks["Boss"], cost=own.cost, combat_rating=own.combat_rating)
        return Veteran(ids[fighter.id], cards, acting, ids.get(fighter.grudge))

    def falls(self, events: Sequence[Any]) -> Iterator[Fall]:
        chance = None
        for event in events:
            if isinstance(event, ev.AttackRolled):
                chance = likelihood(event)
            elif isinstance(event, ev.TakenOut):
                yield Fall(event.figure, event.by, chance)

    def engaged(self, state: Scene, seat: int) -> list[int]:
        board, enemies = state.setup.board, state.enemies(seat)
        return [
            figure.id
            for figure in state.gang(seat)
            if any(holds(board.contact(figure.cell, state.opened), enemy.cell) for enemy in enemies)
        ]


def _as_list(crew: Crew) -> lists.Gang:
    leader, *others = crew.fighters
    members = [lists.Member(fighter.name, fighter.card, fighter.weapon) for fighter in others]
    boss = lists.Member(leader.name, "Boss", leader.weapon)
    return lists.Gang(name=crew.name, points=crew.points, figures=(boss, *members))
