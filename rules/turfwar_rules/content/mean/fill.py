"""Adding to a Mean Streets list, and cutting one down."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from turfwar_rules.content.parts.cards import Cards
from turfwar_rules.content.parts.names import figure_name
from turfwar_rules.core.text import fold
from turfwar_rules.mean.cards import ranks, weapons
from turfwar_rules.mean.gang import Gang, Member, cost
from turfwar_rules.street.maps import MAX_GANG_FIGURES


def completions(gang: Gang, cards: Cards, rng: Random) -> Iterator[Gang]:
    while True:
        yield _completed(gang, cards, rng)


def _completed(gang: Gang, cards: Cards, rng: Random) -> Gang:
    figures = list(gang.figures)
    left = gang.points - sum(cost(member, cards) for member in figures)
    led = any(fold(member.rank) == "boss" for member in figures)
    while len(figures) < MAX_GANG_FIGURES:
        choices = [
            (rank, weapon)
            for rank in ranks(cards)
            for weapon in weapons(cards)
            if (rank.name == "Boss") != led and rank.cost + weapon.cost <= left
        ]
        if not choices:
            break
        rank, weapon = rng.choice(choices)
        name = figure_name((member.name for member in figures), rng)
        figures.append(Member(name, rank.name.lower(), weapon.name.lower()))
        left, led = left - rank.cost - weapon.cost, True
    return replace(gang, figures=tuple(figures))


def trimmings(gang: Gang, cards: Cards) -> Iterator[Gang]:
    for size in range(len(gang.figures), -1, -1):
        yield replace(gang, figures=gang.figures[:size])
