"""Who sits in each seat of a new table, and what they are called."""

from collections.abc import Mapping, Sequence
from random import Random

from msgspec import convert

from turfwar_rules.bots.rivals.roster import Rival, rivals
from turfwar_rules.table.record import HUMAN, Player


def draw_rivals(
    kinds: Sequence[str], rng: Random, named: Mapping[int, Rival] | None = None
) -> dict[int, Rival]:
    """A different rival for each seat whose level has any: one `named`, or else of that level."""
    seats = [seat for seat, kind in enumerate(kinds) if any(rival.level == kind for rival in rivals())]
    drawn = {seat: rival for seat, rival in (named or {}).items() if seat in seats}
    free = [rival for rival in rng.sample(rivals(), len(rivals())) if rival not in drawn.values()]
    for seat in seats:
        if seat not in drawn:
            drawn[seat] = next((rival for rival in free if rival.level == kinds[seat]), free[0])
            free.remove(drawn[seat])
    return drawn


def name_players(
    kinds: Sequence[str], you: str = "You", seated: Mapping[int, Rival] | None = None
) -> tuple[Player, ...]:
    """A lone human is `you`, and several are numbered. A bot that is no rival only borrows a name."""
    seated = seated or {}
    spare = (rival.name for rival in rivals() if rival not in seated.values())

    def player(seat: int, kind: str) -> dict[str, str]:
        if kind == HUMAN:
            return {"name": you if kinds.count(HUMAN) == 1 else f"Player {seat + 1}", "kind": kind}
        if rival := seated.get(seat):
            return {"name": rival.name, "kind": kind, "rival": rival.id}
        return {"name": next(spare), "kind": kind}

    return convert([player(seat, kind) for seat, kind in enumerate(kinds)], tuple[Player, ...])
