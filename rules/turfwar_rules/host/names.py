"""What the players at one keyboard are called."""

from collections.abc import Sequence

from msgspec import convert

from turfwar_rules.table.record import HUMAN, Player

_BOT_NAMES = ("Vic", "Roxy", "Sal", "Dee", "Mack", "Lou")


def name_players(kinds: Sequence[str], you: str = "You") -> tuple[Player, ...]:
    """A lone human is `you`, several are numbered, and bots get street names."""
    bots = iter(_BOT_NAMES)

    def name(seat: int, kind: str) -> str:
        if kind != HUMAN:
            return next(bots)
        return you if kinds.count(HUMAN) == 1 else f"Player {seat + 1}"

    return convert(
        [{"name": name(seat, kind), "kind": kind} for seat, kind in enumerate(kinds)], tuple[Player, ...]
    )
