"""The chances of a draw."""

from math import comb


def at_least(need: int, wanted: int, among: int, drawn: int) -> float:
    """The chance that `drawn` cards, out of `among`, hold `need` or more of the `wanted` ones."""
    drawn = min(drawn, among)
    fewer = sum(
        comb(wanted, hits) * comb(among - wanted, drawn - hits) for hits in range(min(need, drawn + 1))
    )
    return 1 - fewer / comb(among, drawn)
