"""Exact chances for the exploding d10."""

from fractions import Fraction
from functools import lru_cache

from turfwar_rules.core.dice import Dice

SIDES = 10


def roll_exploding(dice: Dice) -> tuple[int, ...]:
    """A natural 10 is rolled again and added, without limit."""
    faces = [dice.roll(SIDES)]
    while faces[-1] == SIDES:
        faces.append(dice.roll(SIDES))
    return tuple(faces)


def chance_above(total: int) -> Fraction:
    """The chance that one exploding die comes to more than `total`."""
    if total < 0:
        return Fraction(1)
    tens, rest = divmod(total, SIDES)
    return Fraction(SIDES - rest, SIDES ** (tens + 1))


@lru_cache(maxsize=256)
def exact_wound_chance(lead: int) -> Fraction:
    """The chance that an attack wounds, when its modifiers exceed the defender's by `lead`."""

    def after(tens: int) -> Fraction:
        """The part of that chance in which the defender rolls exactly so many tens."""
        beaten = sum((chance_above(tens * SIDES + face - lead) for face in range(1, SIDES)), Fraction(0))
        return beaten * Fraction(1, SIDES) ** (tens + 1)

    # Once the defender is level, each further ten makes both rolls ten times rarer: a geometric series.
    level = max(0, lead // SIDES + 1)
    return sum(map(after, range(level)), after(level) / (1 - Fraction(1, SIDES * SIDES)))


@lru_cache(maxsize=256)
def hazard_chance(lead: int) -> float:
    """The same for an event's attack, whose die is plain."""
    return float(sum(1 - chance_above(face + lead - 1) for face in range(1, SIDES + 1)) / SIDES)


@lru_cache(maxsize=256)
def wound_chance(lead: int) -> float:
    return float(exact_wound_chance(lead))
