"""Gang lists, and what makes one legal."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from turfwar_rules.core.errors import suggestion
from turfwar_rules.core.game import Problem, Verdict
from turfwar_rules.core.text import Name, find_named
from turfwar_rules.mean.cards import Card, RankCard, WeaponCard, ranks, traits, weapons
from turfwar_rules.mean.traits import TraitCard
from turfwar_rules.street.maps import MAX_GANG_FIGURES

MAX_MEMBERS = 200
MAX_TRAITS = 3
"""For one figure, not counting its weapon's."""


class Member(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One figure of a list. Its rank, weapon and traits are card names, in any letter case."""

    name: Name
    rank: Name
    weapon: Name
    traits: Annotated[tuple[Name, ...], Meta(max_length=20)] = ()


class Gang(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A list as a player writes it. It need not be legal."""

    game: Literal["mean"] = "mean"
    name: Name
    points: Annotated[int, Meta(ge=1, le=10_000)] = 100
    figures: Annotated[tuple[Member, ...], Meta(max_length=MAX_MEMBERS)] = ()


def cards_of(member: Member, cards: Sequence[Card]) -> tuple[RankCard | None, WeaponCard | None]:
    return find_named(member.rank, ranks(cards)), find_named(member.weapon, weapons(cards))


def traits_of(member: Member, cards: Sequence[Card]) -> list[TraitCard]:
    """Those that it bought, as far as the cards know them."""
    return [card for name in member.traits if (card := find_named(name, traits(cards)))]


def without_traits(gang: Gang) -> Gang:
    return replace(gang, figures=tuple(replace(member, traits=()) for member in gang.figures))


def cost(member: Member, cards: Sequence[Card]) -> int:
    return sum(card.cost for card in (*cards_of(member, cards), *traits_of(member, cards)) if card)


def judge(gang: Gang, cards: Sequence[Card], limit: int) -> Verdict:
    """The cost of a gang, and every reason why it is illegal."""
    points = sum(cost(member, cards) for member in gang.figures)
    problems = (
        *_member_problems(gang, cards),
        *_flaw_problems(gang, cards),
        *_size_problems(gang, points, limit),
    )
    return Verdict(points, problems)


def _member_problems(gang: Gang, cards: Sequence[Card]) -> Iterator[Problem]:
    bosses = []
    for member in gang.figures:
        rank, weapon = cards_of(member, cards)
        if rank is None:
            yield _unknown(member, "rank", member.rank, ranks(cards))
        elif rank.name == "Boss":
            bosses.append(member.name)
        if weapon is None:
            yield _unknown(member, "weapon", member.weapon, weapons(cards))
        yield from _trait_problems(member, rank, cards)
    if not bosses:
        yield Problem("gang", "A gang needs exactly 1 Boss, and this has 0: add one, or promote a figure.")
    elif len(bosses) > 1:
        yield Problem(
            "gang",
            f"A gang needs exactly 1 Boss, and this has {len(bosses)} ({', '.join(bosses)}): "
            f"demote or remove {len(bosses) - 1}.",
        )


def _trait_problems(member: Member, rank: RankCard | None, cards: Sequence[Card]) -> Iterator[Problem]:
    for name in member.traits:
        if find_named(name, traits(cards)) is None:
            yield _unknown(member, "trait", name, traits(cards))
    taken = traits_of(member, cards)
    for card in dict.fromkeys(taken):
        if taken.count(card) > 1:
            yield Problem("traits", f"{member.name} has {card.name} more than once: keep one.")
        if rank and rank.name not in card.ranks:
            allowed = f"only for a {' or a '.join(card.ranks)}" if card.ranks else "not for sale"
            yield Problem("traits", f"{member.name} is a {rank.name}, and {card.name} is {allowed}: drop it.")
    if (count := len(member.traits)) > MAX_TRAITS:
        yield Problem(
            "traits",
            f"{member.name} has {count} traits, and may have {MAX_TRAITS}: drop {count - MAX_TRAITS}.",
        )


def _flaw_problems(gang: Gang, cards: Sequence[Card]) -> Iterator[Problem]:
    """Flaws buy no figures, so a legal gang is still legal at a table without traits."""
    balance = sum(card.cost for member in gang.figures for card in traits_of(member, cards))
    if balance < 0:
        yield Problem(
            "traits", f"Flaws can only pay for traits: spend {-balance} more on traits, or drop a flaw."
        )


def _unknown(member: Member, noun: str, given: str, known: Sequence[Card]) -> Problem:
    names = [card.name.lower() for card in known]
    hint = f"{suggestion(given, names)} Choose from: {', '.join(names)}." if names else ""
    return Problem("gang", f'{member.name}: there is no {noun} named "{given}".{hint}')


def _size_problems(gang: Gang, points: int, limit: int) -> Iterator[Problem]:
    if points > limit:
        yield Problem("size", f"The gang costs {points} of {limit} points: drop {points - limit}.")
    if (size := len(gang.figures)) > MAX_GANG_FIGURES:
        excess = size - MAX_GANG_FIGURES
        yield Problem("size", f"The gang has {size} figures, and may have {MAX_GANG_FIGURES}: drop {excess}.")
