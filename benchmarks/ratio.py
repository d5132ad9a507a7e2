"""What every benchmark reports: a measured figure beside its target."""

from collections.abc import Iterable
from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    least: float = float("-inf")
    most: float = float("inf")
    detail: str = ""

    @property
    def met(self) -> bool:
        return self.least <= self.value <= self.most


def report(figures: Iterable[Figure]) -> bool:
    """Prints each figure as it comes, and says whether all met their targets."""
    met = True
    for figure in figures:
        target = f">= {figure.least:g}" if figure.most == float("inf") else f"<= {figure.most:g}"
        verdict = "ok" if figure.met else "MISSED"
        value = f"{figure.value:.2f} {figure.unit}"
        print(f"{figure.what:<46}{value:>10}  {target:<8}{verdict:<7}{figure.detail}", flush=True)
        met &= figure.met
    return met
