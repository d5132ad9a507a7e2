"""The rivals, in the order of the ladder."""

from functools import cache
from typing import Annotated

from msgspec import Meta, Struct

from turfwar_rules.bots.style import PLAIN, Style
from turfwar_rules.core.errors import BadRequest, suggestion
from turfwar_rules.core.files import load_data
from turfwar_rules.core.text import Name
from turfwar_rules.table.record import Kind, Player

Lines = Annotated[tuple[str, ...], Meta(min_length=1)]


class Talk(Struct, frozen=True, forbid_unknown_fields=True):
    greeting: Lines
    gloating: Lines
    stung: Lines
    won: Lines
    lost: Lines


class Rival(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    """Records and progress refer to it, so it never changes."""
    name: Name
    gang: Name
    level: Kind
    manner: str
    """The style, in a word or two."""
    about: str
    style: Style
    talk: Talk

    def player(self, level: Kind | None = None) -> Player:
        """Them in a seat, at their own level unless another is given."""
        return Player(self.name, level or self.level, self.id)


class _Roster(Struct):
    rivals: tuple[Rival, ...]


@cache
def rivals() -> tuple[Rival, ...]:
    return load_data("turfwar_rules.bots.rivals", "rivals.toml", _Roster).rivals


def rival(rival_id: str) -> Rival:
    known = {each.id: each for each in rivals()}
    if rival_id not in known:
        raise BadRequest(f'There is no rival "{rival_id}".{suggestion(rival_id, known)}')
    return known[rival_id]


def rival_in(player: Player) -> Rival | None:
    """None for a person, a nameless bot, and a rival whom only a later version knows."""
    return next((each for each in rivals() if each.id == player.rival), None) if player.rival else None


def style_of(player: Player) -> Style:
    return found.style if (found := rival_in(player)) else PLAIN
