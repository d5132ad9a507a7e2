"""Names for blocks and fighters."""

from collections.abc import Iterable
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from turfwar_rules.campaign.events import Deed
from turfwar_rules.campaign.gangs import Fighter, Gang
from turfwar_rules.content.parts.names import free_name
from turfwar_rules.core.dice import Dice
from turfwar_rules.core.files import load_data
from turfwar_rules.core.text import fold


class Names(Struct, frozen=True, forbid_unknown_fields=True):
    downtown: str
    closed: tuple[str, ...]
    fighters: tuple[str, ...]
    blocks: dict[str, tuple[tuple[str, str], ...]]
    """By colour, each with its district."""
    nicknames: dict[Deed, tuple[str, ...]]


@cache
def names() -> Names:
    return load_data("turfwar_rules.campaign", "names.toml", Names)


class Register:
    """Gives out names that nobody in a season has, so that the paper is never ambiguous."""

    def __init__(self, gangs: Iterable[Gang], dice: Dice) -> None:
        everyone = (fighter for gang in gangs for fighter in (*gang.fighters, *gang.recruits))
        self._taken = {fold(fighter.name) for fighter in everyone}
        self._dice = dice

    def enter(self, fighter: Fighter, number: int) -> Fighter:
        """It keeps its name if it has one, and nobody else does."""
        name = fighter.name
        if not name or fold(name) in self._taken:
            unused = [each for each in names().fighters if each.lower() not in self._taken]
            name = free_name(self._dice.pick(unused or names().fighters), self._taken)
        self._taken.add(fold(name))
        return replace(fighter, id=number, name=name)
