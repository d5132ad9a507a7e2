"""Names to suggest."""

from collections.abc import Iterable
from functools import cache
from random import Random

from turfwar_rules.content.gangs.saved import free_name
from turfwar_rules.core.files import load_data
from turfwar_rules.core.text import fold


@cache
def _words() -> dict[str, list[str]]:
    return load_data("turfwar_rules.content.gangs", "names.toml", dict[str, list[str]])


def _unused(names: list[str], taken: Iterable[str], rng: Random) -> str:
    folded = set(map(fold, taken))
    return free_name(rng.choice([name for name in names if name.lower() not in folded] or names), folded)


def figure_name(taken: Iterable[str], rng: Random) -> str:
    return _unused(_words()["figures"], taken, rng)


def gang_name(taken: Iterable[str], rng: Random) -> str:
    return _unused([f"{turf} {pack}" for turf in _words()["turfs"] for pack in _words()["packs"]], taken, rng)
