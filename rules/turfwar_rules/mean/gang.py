"""Gang lists, and what makes one legal."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from turfwar_rules.core.errors import suggestion
from turfwar_rules.core.game import Problem, Verdict
from turfwar_rules.core.text import Name, find_named
from turfwar_rules.mean.cards import Card, RankCard, WeaponCard, ranks, weapons
from turfwar_rules.street.maps import MAX_GANG_FIGURES

MAX_MEMBERS = 200


class Member(Struct, frozen=True, forbid_unknown_fields=True):
    """One figure of a list. Its rank and weapon are card names, in any letter case."""

    name: Name
    rank: Name
    weapon: Name


class Gang(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A list as a player writes it. It need not be legal."""

    game: Literal["mean"] = "mean"
    name: Name
    points: Annotated[int, Meta(ge=1, le=10_000)] = 100
    figures: Annotated[tuple[Member, ...], Meta(max_length=MAX_MEMBERS)] = ()


def cards_of(member: Member, cards: Sequence[Card]) -> tuple[RankCard | None, WeaponCard | None]:
    return find_named(member.rank, ranks(cards)), find_named(member.weapon, weapons(cards))


def cost(member: Member, cards: Sequence[Card]) -> int:
    return sum(card.cost for card in cards_of(member, cards) if card)


def judge(gang: Gang, cards: Sequence[Card], limit: int) -> Verdict:
    """The cost of a gang, and every reason why it is illegal."""
    points = sum(cost(member, cards) for member in gang.figures)
    return Verdict(points, (*_member_problems(gang, cards), *_size_problems(gang, points, limit)))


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
    if not bosses:
        yield Problem("gang", "A gang needs exactly 1 Boss, and this has 0: add one, or promote a figure.")
    elif len(bosses) > 1:
        yield Problem(
            "gang",
            f"A gang needs exactly 1 Boss, and this has {len(bosses)} ({', '.join(bosses)}): "
            f"demote or remove {len(bosses) - 1}.",
        )


def _unknown(member: Member, noun: str, given: str, known: Sequence[Card]) -> Problem:
    names = [card.name.lower() for card in known]
    hint = suggestion(given, names) or f" Choose from: {', '.join(names)}."
    return Problem("gang", f'{member.name}: there is no {noun} named "{given}".{hint}')


def _size_problems(gang: Gang, points: int, limit: int) -> Iterator[Problem]:
    if points > limit:
        yield Problem("size", f"The gang costs {points} of {limit} points: drop {points - limit}.")
    if (size := len(gang.figures)) > MAX_GANG_FIGURES:
        excess = size - MAX_GANG_FIGURES
        yield Problem("size", f"The gang has {size} figures, and may have {MAX_GANG_FIGURES}: drop {excess}.")
