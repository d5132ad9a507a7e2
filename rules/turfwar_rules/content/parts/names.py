"""Names to suggest."""

from collections.abc import Iterable
from functools import cache
from itertools import count
from random import Random

from turfwar_rules.core.files import load_data
from turfwar_rules.core.text import MAX_NAME, fold


@cache
def _words() -> dict[str, list[str]]:
    return load_data("turfwar_rules.content.parts", "names.toml", dict[str, list[str]])


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name itself, or else "Name 2", "Name 3" and so on."""
    folded = set(map(fold, taken))
    names = (f"{name[: MAX_NAME - len(f' {n}')].rstrip()} {n}" if n > 1 else name for n in count(1))
    return next(name for name in names if fold(name) not in folded)


def _unused(names: list[str], taken: Iterable[str], rng: Random) -> str:
    folded = set(map(fold, taken))
    return free_name(rng.choice([name for name in names if name.lower() not in folded] or names), folded)


def figure_name(taken: Iterable[str], rng: Random) -> str:
    return _unused(_words()["figures"], taken, rng)


def gang_name(taken: Iterable[str], rng: Random) -> str:
    return _unused([f"{turf} {pack}" for turf in _words()["turfs"] for pack in _words()["packs"]], taken, rng)
