"""Phrases that the games' tutors share."""

from collections.abc import Sequence


def in_turn(deeds: Sequence[str]) -> str:
    """Such as "run, fight and hide"."""
    return " and ".join(filter(None, (", ".join(deeds[:-1]), *deeds[-1:])))


def about(number: float, noun: str) -> str:
    """Such as "0.6 wounds", "1 wound" or "12 points"."""
    figure = f"{round(number, 1 if number < 3 else 0):g}"
    return f"{figure} {noun}{'' if figure == '1' else 's'}"


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]
