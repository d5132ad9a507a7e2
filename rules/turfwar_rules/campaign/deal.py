"""Dealing a city from the Streetwar deck, over a plan that puts each combo between two gangs."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from turfwar_rules.campaign.city import LOCALS, Block, City, Turf
from turfwar_rules.campaign.games.shared import Common
from turfwar_rules.campaign.names import names
from turfwar_rules.core.files import load_data
from turfwar_rules.streetwar.cards import Card, Colour
from turfwar_rules.streetwar.city import SIDE, beside, blocks_of

COMBO_VALUE = 2.5
"""What a block of a combo is worth on average, as nearly as its colour's cards allow."""


class Plan(Struct, frozen=True, forbid_unknown_fields=True):
    turf: tuple[str, ...]
    colours: tuple[str, ...]

    @property
    def homes(self) -> list[str]:
        return sorted(symbol for symbol in "".join(self.turf) if symbol.isupper())


@cache
def plans() -> tuple[Plan, ...]:
    return load_data("turfwar_rules.campaign", "cities.toml", dict[str, tuple[Plan, ...]])["plans"]


def deal(deck: Sequence[Card], rules: Common, gangs: int, rng: Random) -> tuple[City, tuple[Turf, ...]]:
    plan = rng.choice([plan for plan in plans() if len(plan.homes) == gangs])
    order = _turned(rng)
    owners, symbols = (["".join(rows)[block] for block in order] for rows in (plan.turf, plan.colours))
    seats = dict(zip(rng.sample(plan.homes, gangs), range(gangs), strict=True))
    turf = [Turf(seats.get(owner.upper(), LOCALS)) for owner in owners]
    cards = _cards(deck, symbols, turf, rng)
    places = {colour: rng.sample(named, len(named)) for colour, named in names().blocks.items()}
    closed = rng.sample(names().closed, owners.count("#"))
    missions: list[str] = []
    city = []
    for block, owner in enumerate(owners):
        street = rng.getrandbits(30)
        if owner == "#":
            city.append(Block(closed.pop(), "closed", "", 0))
        elif owner == "*":
            city.append(Block(names().downtown, "downtown", "shops", street, (rules.tables.downtown,)))
        else:
            card = cards[block]
            name, district = places[card.colour].pop()
            # Dealt from a pack, so that every mission comes up before any comes again.
            missions = missions or rng.sample(rules.block_missions, len(rules.block_missions))
            own = missions.pop()
            both = (own, rng.choice([mission for mission in rules.block_missions if mission != own]))
            dealt = Block(name, "block", district, street, both, card.colour, card.effect, card.value)
            city.append(replace(dealt, kind="home") if owner.isupper() else dealt)
    return tuple(city), tuple(turf)


def _turned(rng: Random) -> list[int]:
    """For each block, its place in a plan that has been turned and mirrored at random."""
    rows, columns = (range(SIDE)[:: rng.choice((1, -1))] for _ in range(2))
    down, across = rng.choice(((SIDE, 1), (1, SIDE)))
    return [row * down + column * across for row in rows for column in columns]


def _cards(deck: Sequence[Card], symbols: list[str], turf: list[Turf], rng: Random) -> dict[int, Card]:
    pile: dict[Colour, list[Card]] = {}
    for card in rng.sample(deck, len(deck)):
        pile.setdefault(card.colour, []).append(card)
    exxtas = pile.pop("exxta")
    dealt = {block: exxtas.pop() for block, symbol in enumerate(symbols) if symbol == "x"}
    digits = sorted({symbol for symbol in symbols if symbol.isdigit()})
    for digit, colour in zip(digits, rng.sample(sorted(pile), len(digits)), strict=True):
        blocks = [block for block, symbol in enumerate(symbols) if symbol == digit]
        dealt |= zip(blocks, _draw_combo(pile[colour], len(blocks)), strict=True)
    # These need not touch, so one more of them anywhere would put a combo within one gang's easy reach.
    scattered = {card.colour for card in dealt.values() if card.effect == "anywhere"}
    for block in (block for block, symbol in enumerate(symbols) if symbol == "?"):
        near = {dealt[other].colour for other in blocks_of(beside(1 << block)) if other in dealt}
        owned = {card.colour for other, card in dealt.items() if turf[other] == turf[block]}
        left = [colour for colour in sorted(pile) if pile[colour] and colour not in scattered]
        apart = [colour for colour in left if colour not in near]
        colour = rng.choice([colour for colour in apart if colour not in owned] or apart or left)
        dealt[block] = pile[colour].pop()
    return dealt


def _draw_combo(cards: list[Card], size: int) -> tuple[Card, ...]:
    """Takes from shuffled cards the first hand that is as near the usual value as any."""
    hand = min(
        combinations(cards, size), key=lambda hand: abs(sum(card.value for card in hand) - COMBO_VALUE * size)
    )
    for card in hand:
        cards.remove(card)
    return hand
