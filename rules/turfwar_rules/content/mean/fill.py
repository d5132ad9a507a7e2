"""Adding to a Mean Streets list, and cutting one down."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from turfwar_rules.content.parts.cards import Cards
from turfwar_rules.content.parts.names import figure_name
from turfwar_rules.core.text import fold
from turfwar_rules.mean.cards import ranks, traits, weapons
from turfwar_rules.mean.gang import MAX_TRAITS, Gang, Member, cost, traits_of, without_traits
from turfwar_rules.mean.traits import TraitCard
from turfwar_rules.street.maps import MAX_GANG_FIGURES


def completions(gang: Gang, cards: Cards, rng: Random) -> Iterator[Gang]:
    while True:
        yield _completed(gang, cards, rng)


def _completed(gang: Gang, cards: Cards, rng: Random) -> Gang:
    figures = list(gang.figures)
    left = gang.points - sum(cost(member, cards) for member in figures)
    # What flaws give back may be spent only on traits.
    owed = max(0, -sum(trait.cost for member in figures for trait in traits_of(member, cards)))
    led = any(fold(member.rank) == "boss" for member in figures)
    while len(figures) < MAX_GANG_FIGURES:
        choices = [
            (rank, weapon)
            for rank in ranks(cards)
            for weapon in weapons(cards)
            if (rank.name == "Boss") != led and rank.cost + weapon.cost <= left - owed
        ]
        if not choices:
            break
        rank, weapon = rng.choice(choices)
        name = figure_name((member.name for member in figures), rng)
        figures.append(Member(name, rank.name.lower(), weapon.name.lower()))
        left, led = left - rank.cost - weapon.cost, True
    # Those whom the player made are changed only if nobody new was hired.
    open_to_traits = range(len(gang.figures), len(figures)) or range(len(figures))
    while offers := [(at, trait) for at in open_to_traits for trait in _may_buy(figures[at], cards, left)]:
        at, trait = rng.choice(offers)
        figures[at] = replace(figures[at], traits=(*figures[at].traits, trait.name.lower()))
        left -= trait.cost
    return replace(gang, figures=tuple(figures))


def _may_buy(member: Member, cards: Cards, left: int) -> list[TraitCard]:
    if len(member.traits) >= MAX_TRAITS:
        return []
    rank, has = member.rank.title(), {name.lower() for name in member.traits}
    return [
        each
        for each in traits(cards)
        if 0 < each.cost <= left and rank in each.ranks and each.name.lower() not in has
    ]


def trimmings(gang: Gang, cards: Cards) -> Iterator[Gang]:
    for size in range(len(gang.figures), -1, -1):
        cut = replace(gang, figures=gang.figures[:size])
        yield cut
        if (plain := without_traits(cut)) != cut:
            yield plain
